package facet

import (
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/space"
)

// A CubeLight is a sun that shines only inside a box, as daylight does in a courtyard.
type CubeLight struct {
	light

	LightingAngle Vector3 // The way that it shines, in its own space. Straight down at first.
	Bleed         float32 // The share, from 0 to 1, that also falls on surfaces that face away.

	box Box
}

// NewCubeLight returns a white light with an energy of 1, that fills a box in its own space.
func NewCubeLight(name string, dimensions Box) *CubeLight {
	l := &CubeLight{LightingAngle: Vector3{Y: -1}, box: dimensions}
	l.initLight(l, name, 1, 1, 1, 1)
	return l
}

// NewCubeLightFromModel returns a cube light, with no parent, that fills the box of a model's mesh
// where that is in the world.
func NewCubeLightFromModel(name string, model *Model) *CubeLight {
	if model == nil || model.mesh == nil {
		misuse("cube light %q needs a model with a mesh", name)
	}
	l := NewCubeLight(name, model.mesh.Dimensions())
	l.SetWorldTransform(model.Transform())
	return l
}

// Dimensions returns the box that the light fills, in its own space.
func (l *CubeLight) Dimensions() Box { return l.box }

// SetDimensions sets the box that the light fills, in its own space.
func (l *CubeLight) SetDimensions(box Box) {
	l.box = box
	l.boundsChanged()
}

func (l *CubeLight) nodeType() NodeType { return NodeTypeCubeLight }
func (l *CubeLight) duplicate() kind    { return shallow(l) }
func (l *CubeLight) enter(s *Scene)     { s.localLights.add(&l.Node) }
func (l *CubeLight) leave(s *Scene)     { s.localLights.remove(&l.Node) }
func (l *CubeLight) worldBounds() Box   { return l.worldTransform().Box(&l.box) }

func (l *CubeLight) collect(c *collector) {
	const slack = 1.001 // Keeps in a floor that lies right on the box's side.
	var unit space.Affine
	unit.Compose(l.box.Center(), Quaternion{W: 1}, l.box.Size().Scale(slack/2))
	unit.Concat(&unit, l.worldTransform())
	if inside, solid := unit.Inverse(); solid && !l.box.IsEmpty() {
		towards := l.worldTransform().Direction(l.LightingAngle).Unit().Invert()
		c.lights.Boxes = append(c.lights.Boxes, pipeline.BoxLight{ToUnitBox: inside, ToLight: towards, Color: l.radiance(), Bleed: saturate(l.Bleed)})
	}
}
