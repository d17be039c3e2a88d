//go:build !headless

package main

import (
	"math"

	"github.com/facet3d/facet"
)

// An orbit is a turntable camera control: a yaw, a pitch and a distance about a point.
type orbit struct {
	centre     facet.Vector3
	yaw, pitch float64
	distance   float32
}

// orbitFrom returns the orbit that a camera is on, about the point ahead of it that is level with box's middle.
func orbitFrom(camera *facet.Camera, box facet.Box) orbit {
	eye := camera.WorldPosition()
	back := camera.WorldRotation().Forward()
	distance := max(eye.Sub(box.Center()).Dot(back), box.Size().Magnitude()/20)
	return orbit{
		centre: eye.Sub(back.Scale(distance)), distance: distance,
		yaw: math.Atan2(float64(back.X), float64(back.Z)), pitch: math.Asin(max(-1, min(float64(back.Y), 1))),
	}
}

func (o *orbit) rotation() facet.Matrix4 {
	return facet.NewMatrix4Rotate(1, 0, 0, float32(-o.pitch)).Mult(facet.NewMatrix4Rotate(0, 1, 0, float32(o.yaw)))
}

// rotate follows a drag, given in heights of the window.
func (o *orbit) rotate(right, down float32) {
	o.yaw -= float64(right) * math.Pi
	o.pitch = max(-math.Pi/2, min(o.pitch+float64(down)*math.Pi, math.Pi/2))
}

// pan keeps the centre under a drag, given in heights of the window.
func (o *orbit) pan(right, down, fieldOfView float32) {
	height := 2 * o.distance * float32(math.Tan(float64(fieldOfView)*math.Pi/360))
	o.centre = o.centre.Add(o.rotation().MultVec(facet.NewVector3(-right, down, 0).Scale(height)))
}

// zoom follows the wheel, within sensible multiples of the scene's size.
func (o *orbit) zoom(notches float64, sceneSize float32) {
	o.distance = max(sceneSize/1e4, min(o.distance*float32(math.Pow(0.88, notches)), sceneSize*100))
}

// apply moves a camera onto the orbit.
func (o *orbit) apply(camera *facet.Camera) {
	camera.SetLocalRotation(o.rotation())
	camera.SetLocalPositionVec(o.centre.Add(o.rotation().Forward().Scale(o.distance)))
}
