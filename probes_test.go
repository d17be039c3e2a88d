package facet_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"runtime"
	"slices"
	"testing"

	"github.com/facet3d/facet"
)

// glowingRoom is the scene of testdata/probes-v1.bin, which was baked with smallGrid.
func glowingRoom(t *testing.T) *studio {
	s := &studio{t, facet.NewScene("room"), facet.NewCamera(64, 64)}
	walls := matte(0.5)
	walls.Emissive = facet.NewColorFromLinear(0.4, 0.2, 0, 1)
	s.sealedRoom(walls)
	return s
}

func saved(t *testing.T, p *facet.Probes) []byte {
	var file bytes.Buffer
	if err := p.Save(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func firstVersionOfProbes(t *testing.T) []byte {
	file, err := os.ReadFile("testdata/probes-v1.bin")
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestProbesOfVersion1LoadAndSaveAgain(t *testing.T) {
	s, file := glowingRoom(t), firstVersionOfProbes(t)
	s.add(square(matte(1), 0.2, -1))
	for range 2 {
		probes, err := facet.LoadProbes(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		s.scene.Probes, file = probes, saved(t, probes)
		s.shoot().wantLightNear(vec(0.4, 0.2, 0).Scale(1.875))
	}
}

func TestDamagedProbesAreClearErrors(t *testing.T) {
	file := firstVersionOfProbes(t)
	load := func(file []byte) error {
		_, err := facet.LoadProbes(bytes.NewReader(file))
		return err
	}
	wantError(t, load([]byte("glTF")), "not a file of light probes")
	wantError(t, load(slices.Concat(file[:8], []byte{2}, file[9:])), "version 2", "version 1")
	for i := 0; i < len(file); i += 1 + i/8 {
		wantError(t, load(file[:i]), "cut short")
		flipped := bytes.Clone(file)
		flipped[i] ^= 0x10
		wantError(t, load(flipped), "facet: ", "light probes")
	}
	wantError(t, load(file[:len(file)-1]), "cut short")
}

func TestABakeReportsProgressAndIsTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var files [][]byte
	for _, cores := range []int{1, 3} {
		runtime.GOMAXPROCS(cores)
		s, options := glowingRoom(t), smallGrid
		s.sun(vec(1, -1, 0))
		var reports []float32
		options.Rays, options.Progress = 16, func(done float32) { reports = append(reports, done) }
		s.bake(options)
		if len(reports) < 5 || reports[0] != 0 || reports[len(reports)-1] != 1 || !slices.IsSorted(reports) {
			t.Errorf("the progress is %v", reports)
		}
		files = append(files, saved(t, s.scene.Probes))
	}
	if !bytes.Equal(files[0], files[1]) {
		t.Error("the probes differ")
	}
}

func TestABakeThatIsCancelledOrRefusedChangesNothing(t *testing.T) {
	s := glowingRoom(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	reports := 0
	err := s.scene.BakeProbes(ctx, &facet.ProbeOptions{Progress: func(float32) {
		if reports++; reports == 2 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || reports != 2 {
		t.Errorf("got %v after %d reports", err, reports)
	}
	wantError(t, s.scene.BakeProbes(t.Context(), &facet.ProbeOptions{Spacing: 0.01}), `"room"`, "spacing of 0.01", "262144")
	wantError(t, facet.NewScene("").BakeProbes(t.Context(), nil), "nothing in the scene")
	field := s.copies(facet.NewModel("", facet.NewIcosphereMesh(4)))
	for range 2000 {
		field.Add(facet.NewMatrix4())
	}
	wantError(t, s.scene.BakeProbes(t.Context(), nil), "triangles", "8000000")
	wantPanic(t, "spacing", func() { _ = s.scene.BakeProbes(t.Context(), &facet.ProbeOptions{Spacing: -1}) })
	if s.scene.Probes != nil {
		t.Error("the scene has probes")
	}
}
