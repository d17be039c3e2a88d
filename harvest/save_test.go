package harvest_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"os"
	"testing"

	"github.com/facet3d/facet/harvest"
)

// played returns grove(7) in which bush 1 is gone, rock 2 has 1 hit point, and trees 0 and 4 have 26 and 30 seconds to wait.
func played(t testing.TB) *harvest.Manager {
	groups := grove(7)
	m := harvest.NewManager(groups...)
	chop(t, m, groups[1], 1, 1)
	chop(t, m, groups[0], 0, 2)
	chop(t, m, groups[0], 2, 2)
	chop(t, m, groups[0], 4, 2)
	return m
}

func TestSavesOfEveryVersionOpenWhole(t *testing.T) {
	version1, err := os.ReadFile("testdata/version1.save")
	if err != nil {
		t.Fatal(err)
	}
	for _, save := range [][]byte{version1, played(t).Save()} {
		groups := grove(7)
		m, g := harvest.NewManager(groups...), groups[0]
		chop(t, m, g, 1, 2)
		chop(t, m, g, 3, 1)
		if err := m.Restore(save); err != nil {
			t.Fatal(err)
		}
		for i, want := range []int{0, 3, 1, 3, 0, 5, 3} {
			if got := m.HitPoints(harvest.Target{Group: g, Index: i}); got != want {
				t.Errorf("node %d has %d hit points, want %d", i, got, want)
			}
		}
		for _, step := range []struct {
			seconds       float32
			first, second bool
		}{{25.5, false, false}, {1, true, false}, {3, true, false}, {1, true, true}} {
			m.Update(step.seconds)
			if g.Active(0) != step.first || g.Active(4) != step.second || groups[1].Active(1) {
				t.Errorf("after %+v the state is %s", step, stateOf(groups))
			}
		}
	}
}

func TestATruncatedOrCorruptSaveIsAnErrorAndChangesNothing(t *testing.T) {
	save, m := played(t).Save(), harvest.NewManager(grove(7)...)
	before := m.Save()
	for i := range 8 * len(save) {
		flipped := bytes.Clone(save)
		flipped[i/8] ^= 1 << (i % 8)
		if !errors.Is(m.Restore(flipped), harvest.ErrMalformed) || !errors.Is(m.Restore(save[:i/8]), harvest.ErrMalformed) || !bytes.Equal(m.Save(), before) {
			t.Fatalf("bit %d", i)
		}
	}
	if err := harvest.NewManager(grove(8)...).Restore(save); !errors.Is(err, harvest.ErrLayout) {
		t.Errorf("another layout gives %v", err)
	}
}

// FuzzRestore signs what it is given, or nothing would get past the checksum.
func FuzzRestore(f *testing.F) {
	save := played(f).Save()
	f.Add(save[:len(save)-4])
	f.Fuzz(func(t *testing.T, data []byte) {
		m := played(t)
		err := m.Restore(binary.LittleEndian.AppendUint32(bytes.Clone(data), crc32.ChecksumIEEE(data)))
		if err != nil && !bytes.Equal(m.Save(), save) {
			t.Errorf("it changed, with %v", err)
		}
		m.Update(1e6)
		if m.Restore(m.Save()) != nil {
			t.Error("it cannot restore its own save")
		}
	})
}
