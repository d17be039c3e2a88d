package facet_test

import (
	"math"
	"os/exec"
	"strings"
	"testing"

	"github.com/facet3d/facet"
)

func TestDepthReadsBackInWorldUnits(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		for _, perspective := range []bool{true, false} {
			s.camera.SetPerspective(perspective)
			s.camera.SetOrthoScale(8)
			s.only(square(flat(red), 0.5, -2), square(flat(blue), 3, -5), square(glass(green, 0.5), 9, -1))
			s.shoot()
			depth := s.camera.AppendDepth([]float32{7})
			if len(depth) != 1+64*64 || depth[0] != 7 {
				s.Fatalf("got %d values that start with %v, want them after the 7", len(depth), depth[0])
			}
			row := depth[1+32*64:]
			wantNumber(s.T, "the depth of the near square", row[32], 2)
			wantNumber(s.T, "the depth of the far square", row[46], 5)
			if !math.IsInf(float64(row[62]), 1) {
				s.Errorf("the depth where there is only glass is %v, want +Inf", row[62])
			}
		}
	})
}

func TestASteadyFrameOnTheCPUAllocatesNothing(t *testing.T) {
	scene, camera := facet.NewScene("crowd"), facet.NewCamera(300, 200)
	camera.SetBackend(facet.BackendCPU)
	meshes := []*facet.Mesh{cube(textured(1, red), facet.Vector3{}), cube(glass(blue, 0.5), facet.Vector3{}), cube(nil, facet.Vector3{})}
	for i := range 900 {
		model := facet.NewModel("cube", meshes[i%3])
		model.SetLocalPosition(float32(i%30-15), -2, float32(i/30-15))
		scene.Root.AddChildren(model)
	}
	wantNoAllocations(t, 64, func() {
		scene.Root.Rotate(0, 1, 0, math.Pi/32)
		camera.Clear()
		camera.RenderScene(scene)
		camera.Image()
	})
}

func TestTheHeadlessBuildDoesNotImportEbitengine(t *testing.T) {
	output, err := exec.Command("go", "list", "-deps", "-tags", "headless", ".", "./cmd/facet").Output()
	if err != nil {
		t.Fatal(err)
	}
	if packages := string(output); strings.Contains(packages, "ebiten") || !strings.Contains(packages, "internal/raster") {
		t.Errorf("it imports:\n%s", packages)
	}
}

func TestACameraRefusesSizesOutOfRange(t *testing.T) {
	for _, size := range [][2]int{{0, 1}, {1, -1}, {facet.MaxCameraSize + 1, 1}} {
		wantPanic(t, "from 1 to 8192", func() { facet.NewCamera(size[0], size[1]) })
	}
}
