package draco_test

import (
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/facet3d/facet/internal/gltf/draco"
)

var errBudget = errors.New("over budget")

// A budget is the bytes that are left.
type budget int64

func (b *budget) spend(count, size int) error {
	*b -= budget(count) * budget(size)
	if *b < 0 {
		return errBudget
	}
	return nil
}

func allStreams(t testing.TB) map[string][]byte {
	streams := readStreams(t, "testdata")
	for name, s := range craftedSamples() {
		streams[name] = s.stream
	}
	return streams
}

// checkErrorOrValid decodes any bytes, and fails if they give a mesh that breaks its contract.
func checkErrorOrValid(t *testing.T, stream []byte) {
	left := budget(1 << 20)
	mesh, err := draco.Decode(stream, left.spend)
	if err != nil {
		return
	}
	if len(mesh.Indices)%3 != 0 || len(mesh.Indices) > 0 && slices.Max(mesh.Indices) >= uint32(mesh.Vertices) {
		t.Fatalf("indices %v for %d vertices, from %q", mesh.Indices, mesh.Vertices, stream)
	}
	for _, a := range mesh.Attributes {
		if a.Components < 1 || len(a.Values) != a.Components*mesh.Vertices {
			t.Fatalf("%d numbers for %d vertices of %d components, from %q", len(a.Values), mesh.Vertices, a.Components, stream)
		}
	}
}

func TestEveryTruncationIsRefused(t *testing.T) {
	for name, stream := range allStreams(t) {
		for n := range stream {
			if _, err := draco.Decode(stream[:n], unlimited); err == nil || !strings.Contains(err.Error(), "cut short") {
				t.Fatalf("%s: got error %v from %d bytes of %d", name, err, n, len(stream))
			}
		}
	}
}

func TestPaddingIsIgnored(t *testing.T) {
	for _, stream := range allStreams(t) {
		decode(t, append(stream, 0, 0, 0))
	}
}

func TestDamagedStreamIsAnErrorOrAValidMesh(t *testing.T) {
	for _, stream := range allStreams(t) {
		r := rand.New(rand.NewPCG(1, 2))
		for range 150 {
			damaged := slices.Clone(stream)
			damaged[r.IntN(1+r.IntN(len(stream)))] ^= 1 << r.IntN(8) // Mostly early, where the connectivity is.
			checkErrorOrValid(t, damaged)
		}
	}
}

func TestUnsupportedStreamIsNamed(t *testing.T) {
	for want, stream := range map[string]string{
		`start with "DRACO"`:           "glTF\x02\x00\x00\x00\x00\x00\x00",
		"not point clouds":             "DRACO\x02\x03\x00\x00\x00\x00",
		"not 1.1":                      "DRACO\x01\x01\x01\x01\x00\x00",
		"no encoding method 2":         "DRACO\x02\x02\x01\x02\x00\x00",
		"count is too large":           sequentialHeader + "\xff\xff\xff\xff\x0f",
		"index 3, but only 3 vertices": sequentialHeader + "\x01\x03\x01\x00\x01\x03",
		"more than 255 attributes":     sequentialHeader + plainTriangle + "\x01\x80\x02",
		"traversal 1 is not supported": edgebreakerHeader + "\x01\x03\x01\x00\x01\x00\x00",
		"face 0 does not fit":          edgebreakerHeader + "\x00\x03\x01\x00\x01\x00\x00" + "\x01\x00" + "\xff\x01\x00",
		"of data type 10":              string(oneAttribute(10, 0)),
		"attribute 7: prediction":      string(oneAttribute(5, 1, 1, 1, 0, 0)),
	} {
		if _, err := draco.Decode([]byte(stream), unlimited); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want one with %q", err, want)
		}
	}
}

func TestEachRefusalOfTheBudgetIsReturned(t *testing.T) {
	for name, stream := range allStreams(t) {
		for allowed := 0; ; allowed++ {
			calls := 0
			_, err := draco.Decode(stream, func(int, int) error {
				calls++
				if calls > allowed {
					return errBudget
				}
				return nil
			})
			if calls <= allowed {
				break
			}
			if !errors.Is(err, errBudget) {
				t.Fatalf("%s: got error %v after %d allocations", name, err, allowed)
			}
		}
	}
}

func TestMemoryIsPaidFor(t *testing.T) {
	const (
		start    = 1 << 30
		overhead = 4 << 10 // The decoder's own structs.
	)
	for name, stream := range allStreams(t) {
		var before, after runtime.MemStats
		left := budget(start)
		runtime.ReadMemStats(&before)
		_, err := draco.Decode(stream, left.spend)
		runtime.ReadMemStats(&after)
		spent := uint64(start - left)
		// The allocator rounds each size up by as much as an eighth.
		if allocated := after.TotalAlloc - before.TotalAlloc; err != nil || allocated > spent+spent/8+overhead {
			t.Errorf("%s: allocated %d bytes and spent %d, with error %v", name, allocated, spent, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, stream := range allStreams(f) {
		f.Add(stream)
	}
	f.Fuzz(checkErrorOrValid)
}
