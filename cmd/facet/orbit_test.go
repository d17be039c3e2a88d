//go:build !headless

package main

import (
	"testing"

	"github.com/facet3d/facet"
)

func TestAnOrbitStartsWhereTheCameraIsAndKeepsItsCentreInView(t *testing.T) {
	camera, box := facet.NewCamera(4, 4), framable(facet.Box{})
	aim(camera, facet.NewVector3(0, 3, 4), facet.Vector3{})
	o := orbitFrom(camera, box)
	for _, step := range []struct {
		do  func()
		eye facet.Vector3
	}{
		{func() {}, facet.NewVector3(0, 3, 4)},
		{func() { o.rotate(0.5, 0) }, facet.NewVector3(-4, 3, 0)},
		{func() { o.zoom(1, 1) }, facet.NewVector3(-3.52, 2.64, 0)},
		{func() { o.pan(0.5, 0, 90) }, facet.NewVector3(-3.52, 2.64, -4.4)},
	} {
		step.do()
		o.apply(camera)
		ahead := camera.Transform().MultVec(facet.Vector3{Z: -o.distance})
		if camera.WorldPosition().Distance(step.eye) > 1e-3 || ahead.Distance(o.centre) > 1e-3 {
			t.Errorf("the camera is at %v facing %v, want %v facing %v", camera.WorldPosition(), ahead, step.eye, o.centre)
		}
	}
}
