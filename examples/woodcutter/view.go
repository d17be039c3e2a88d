package main

import (
	"slices"

	"github.com/facet3d/facet"
)

const (
	screenWidth, screenHeight = 960, 540

	turnSpeed     = 2.2 // Radians a second.
	occluderAlpha = 0.1 // The alpha of a tree that stands between the camera and the hero.
)

// A view is the camera that follows the hero.
type view struct {
	scene          *facet.Scene
	camera         *facet.Camera
	focus          facet.Vector3 // It trails the hero's feet.
	heading        float32
	shakeAmplitude float32 // In metres.
	time           float32

	walls facet.QueryOptions
	hits  []facet.RayHit
	faded []fadedTree
}

// A fadedTree is a tree that is not fully opaque.
type fadedTree struct {
	instances *facet.Instances
	instance  int
}

func newView(scene *facet.Scene, focus facet.Vector3) *view {
	v := &view{scene: scene, camera: facet.NewCamera(screenWidth, screenHeight), focus: focus}
	v.walls.Filter = func(c facet.IBoundingObject) bool { return c.Type() == facet.NodeTypeBoundingTriangles }
	v.camera.SetFieldOfView(50)
	v.camera.SetNear(0.4)
	v.camera.SetFar(110)
	scene.Root.AddChildren(v.camera)
	v.update(focus, 0)
	return v
}

func (v *view) turn() facet.Matrix4 { return facet.NewMatrix4Rotate(0, 1, 0, v.heading) }

// toWorld returns the horizontal direction, at most 1 long, for a move as the camera sees it.
func (v *view) toWorld(right, forward float32) facet.Vector3 {
	move := vec(right, 0, -forward)
	return v.turn().MultDirection(move.Scale(1 / max(move.Magnitude(), 1)))
}

func (v *view) shake(metres float32) { v.shakeAmplitude = max(v.shakeAmplitude, metres) }

func (v *view) update(feet facet.Vector3, turn float32) {
	v.time = v.time + dt
	v.shakeAmplitude = max(0.88*v.shakeAmplitude-1e-4, 0)
	v.heading += turn * turnSpeed * dt
	v.focus = v.focus.Lerp(feet, 0.12)

	head := v.focus.Add(up.Scale(2.3))
	eye := head.Add(v.turn().MultDirection(vec(0, 2.3, 8.5)))
	if hit, ok := v.scene.Raycast(head, eye, &v.walls); ok {
		eye = head.Lerp(hit.Position, 0.8)
	}
	v.camera.SetLocalPositionVec(eye)
	v.camera.LookAt(head, up)
	v.camera.MoveVec(vec(sin(53*v.time), sin(71*v.time), 0).Scale(v.shakeAmplitude))
	v.fadeOccluders(head.Lerp(eye, 0.4), eye)
}

// fadeOccluders fades the trees along a line, and lets all others come back.
func (v *view) fadeOccluders(from, to facet.Vector3) {
	const crown, step = 2, 0.06
	v.hits = v.scene.AppendSweepHits(v.hits[:0], from, to, 2*crown+2, crown, trunks)
	for _, hit := range v.hits {
		t := fadedTree{hit.Instances, hit.Instance}
		t.fade(-2 * step)
		if !slices.Contains(v.faded, t) {
			v.faded = append(v.faded, t)
		}
	}
	v.faded = slices.DeleteFunc(v.faded, func(t fadedTree) bool { return t.fade(step) == 1 })
}

// alphaAt returns how opaque something large should be at a position, so as not to fill the picture.
func (v *view) alphaAt(at facet.Vector3) float32 {
	return min(max(at.Distance(v.camera.WorldPosition())/3-1.2, occluderAlpha), 1)
}

func (t fadedTree) fade(by float32) (alpha float32) {
	color := t.instances.InstanceColor(t.instance)
	color.A = min(max(color.A+by, occluderAlpha), 1)
	t.instances.SetInstanceColor(t.instance, color)
	return color.A
}
