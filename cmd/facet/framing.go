package main

import (
	"cmp"
	"math"

	"github.com/facet3d/facet"
)

// fileCamera returns the file's first camera, or nil if there is none or the flags place another.
func (s *subject) fileCamera() *facet.Camera {
	if s.eye != nil || s.target != nil {
		return nil
	}
	camera, _ := s.scene.Root.SearchTree().ByType(facet.NodeTypeCamera).First().(*facet.Camera)
	return camera
}

// camera returns the file's own camera, or else a new one.
func (s *subject) camera() *facet.Camera {
	if camera := s.fileCamera(); camera != nil {
		camera.SetBackend(s.backend)
		camera.Resize(s.width, s.height)
		camera.SetFieldOfView(cmp.Or(s.fov, camera.FieldOfView()))
		return camera
	}
	camera := facet.NewCamera(s.width, s.height)
	box := s.extent()
	camera.SetBackend(s.backend)
	camera.SetFieldOfView(cmp.Or(s.fov, 40))
	target := box.Center()
	if s.target != nil {
		target = *s.target
	}
	if s.eye == nil {
		frame(camera, box, target)
	} else {
		aim(camera, *s.eye, target)
	}
	fitClipPlanes(camera, box)
	return camera
}

// framable returns box, or a default one if it is empty, a single point or too large to measure.
func framable(box facet.Box) facet.Box {
	one := facet.NewVector3(1, 1, 1)
	switch {
	case box.IsEmpty() || !(box.Min.Abs().Max(box.Max.Abs()).Magnitude() < 1e30):
		return facet.Box{Min: one.Invert(), Max: one}
	case box.Size().Magnitude() < 1e-20:
		return facet.Box{Min: box.Min.Sub(one), Max: box.Max.Add(one)}
	}
	return box
}

func aim(camera *facet.Camera, eye, target facet.Vector3) {
	camera.SetLocalPositionVec(eye)
	camera.LookAt(target, facet.Vector3{Y: 1})
}

// frame looks at target from the front, above and to the right, as close as shows all of box.
func frame(camera *facet.Camera, box facet.Box, target facet.Vector3) {
	const margin = 1.08
	axes := facet.NewLookAtMatrix(facet.Vector3{}, facet.NewVector3(0.45, 0.5, 1.1), facet.Vector3{Y: 1})
	width, height := camera.Size()
	tanHalfY := float32(math.Tan(float64(camera.FieldOfView())*math.Pi/360)) / margin
	tanHalfX := tanHalfY * float32(width) / float32(height)

	var distance float32
	for corner := range 8 {
		weights := facet.NewVector3(float32(corner&1), float32(corner>>1&1), float32(corner>>2))
		p := axes.Inverted().MultVec(box.Min.Add(box.Size().Mult(weights)).Sub(target))
		distance = max(distance, p.Z+max(p.Abs().X/tanHalfX, p.Abs().Y/tanHalfY))
	}
	aim(camera, target.Add(axes.Forward().Scale(distance)), target)
}

// fitClipPlanes brackets box between the near and far planes, with room for an animation to move in.
func fitClipPlanes(camera *facet.Camera, box facet.Box) {
	eye := camera.WorldPosition()
	far := min(4*(eye.Distance(box.Center())+box.Size().Magnitude()/2), math.MaxFloat32)
	camera.SetFar(far)
	camera.SetNear(max(min(eye.Distance(box.ClosestPoint(eye)), far)/16, far/1e5))
}
