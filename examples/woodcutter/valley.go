package main

import (
	"math"
	"math/rand/v2"

	"github.com/facet3d/facet"
)

// shoreHeight is the lowest ground that is dry.
const shoreHeight = -0.1

// A valley is the scenery. Its colliders, levels of detail and shadows are set in Blender.
type valley struct {
	scene   *facet.Scene
	ground  facet.QueryOptions // Hits the ground alone.
	axe     facet.INode
	camp    facet.INode // The axe hovers here until it is taken.
	lantern *facet.PointLight
	glow    float32 // The lantern's energy, apart from its flicker.
	time    float32
}

func newValley(scene *facet.Scene, props facet.INode) *valley {
	v := &valley{scene: scene, axe: scene.FindNode("Axe"), camp: scene.Get("Camp")}
	ground := scene.Get("Ground")
	v.ground.Filter = func(c facet.IBoundingObject) bool { return c.Parent() == ground }
	v.lantern = scene.FindNode("Flame").(*facet.PointLight)
	v.glow = v.lantern.Energy()
	scene.FindNode("Lantern").SetRenderMask(facet.RenderMaskAll)
	scene.Get("Lake").(*facet.Model).SetVertexFunction(0.06, v.ripple)
	v.setWeather()
	v.scatter(props.Get("Tuft"), 900, 1)
	v.scatter(props.Get("Daisy"), 160, 2)
	v.scatter(props.Get("Poppy"), 90, 3)
	return v
}

func (v *valley) setWeather() {
	haze := facet.NewColor(0.98, 0.84, 0.7, 1)
	world := v.scene.World
	world.ClearColor = haze
	world.Sky = facet.Sky{Zenith: facet.NewColor(0.45, 0.62, 0.9, 1), Horizon: haze, Ground: haze}
	world.FogOn = true
	world.FogColor = haze
	world.FogRange = [2]float32{0.14, 1}
	world.AmbientLight = facet.NewAmbientLight("Sky", 0.75, 0.82, 1, 0.45)
	sun := v.scene.Get("Sun").(*facet.DirectionalLight)
	sun.ShadowDistance = 42
}

// groundAt returns the ground above or below a position, and whether anything can grow there.
func (v *valley) groundAt(x, z float32) (at facet.Vector3, fertile bool) {
	hit, ok := v.scene.Raycast(vec(x, 100, z), vec(x, -2, z), &v.ground)
	return hit.Position, ok && hit.Position.Y > shoreHeight && hit.Slope() < math.Pi/5
}

// scatter instances a plant around the camp.
func (v *valley) scatter(plant facet.INode, count int, seed uint64) {
	const reach = 26
	patch := facet.NewInstances(plant.Name(), plant)
	random := rand.New(rand.NewPCG(seed, 0))
	for range count {
		if at, fertile := v.groundAt(between(random, -reach, reach), between(random, -reach, reach)); fertile {
			patch.Add(randomTransform(at, random))
		}
	}
	v.scene.Root.AddChildren(patch)
}

// randomTransform returns a transform to a position, with a random scale and yaw.
func randomTransform(at facet.Vector3, random *rand.Rand) facet.Matrix4 {
	size := between(random, 0.85, 1.2)
	return facet.NewMatrix4Scale(size, size, size).
		Mult(facet.NewMatrix4Rotate(0, 1, 0, between(random, 0, 2*math.Pi))).
		Mult(facet.NewMatrix4Translate(at.X, at.Y, at.Z))
}

func (v *valley) ripple(_ *facet.Model, _ int, p, _ facet.Vector3) (position, normal facet.Vector3) {
	a := 1.3*p.X + 0.6*p.Z + 1.7*v.time
	b := 1.7*p.Z - 0.5*p.X - 1.1*v.time
	return p.Add(up.Scale(0.03 * (sin(a) + sin(b)))), vec(0.25*sin(a+1.5), 1, 0.25*sin(b+1.5)).Unit()
}

func (v *valley) update() {
	v.time += dt
	v.lantern.SetEnergy(v.glow * (1 + 0.08*sin(11*v.time) + 0.06*sin(17*v.time)))
	if v.axe.Parent() == v.camp {
		v.axe.SetLocalRotation(facet.NewMatrix4Rotate(1, 0, 0, -1.1).Mult(facet.NewMatrix4Rotate(0, 1, 0, 2*v.time)))
		v.axe.SetWorldY(v.camp.WorldPosition().Y + 0.95 + 0.1*sin(3*v.time))
	}
}
