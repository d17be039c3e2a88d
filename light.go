package facet

import (
	"math"
	"slices"

	"github.com/facet3d/facet/internal/pipeline"
)

// An ILight is a node that lights a scene. Light is worked out at each vertex and adds up in linear
// terms. A total of 1 shows a surface's own colour.
//
// A scene that has no light nodes at all is lit by a soft studio light that follows the camera.
type ILight interface {
	INode
	Color() Color
	SetColor(color Color)
	Energy() float32
	SetEnergy(energy float32)
	IsOn() bool
	SetOn(on bool)
}

// light is what the kinds of light share.
type light struct {
	Node
	color  Color
	energy float32
}

func (l *light) initLight(k kind, name string, r, g, b, energy float32) {
	l.init(k, name)
	l.color, l.energy = Color{r, g, b, 1}, energy
}

// Color returns the light's colour.
func (l *light) Color() Color { return l.color }

// SetColor changes the light's colour. Alpha is ignored.
func (l *light) SetColor(color Color) {
	l.color = color
	l.boundsChanged()
}

// Energy returns the factor on the light's colour.
func (l *light) Energy() float32 { return l.energy }

// SetEnergy changes the factor on the light's colour.
func (l *light) SetEnergy(energy float32) {
	l.energy = energy
	l.boundsChanged()
}

// IsOn reports whether the light shines. It is the same as Visible.
func (l *light) IsOn() bool { return l.Visible() }

// SetOn switches the light on or off.
func (l *light) SetOn(on bool) { l.SetVisible(on, false) }

func (l *light) radiance() Vector3    { return l.color.Linear().Scale(l.energy) }
func (l *light) pointsBackward() bool { return true }
func (l *light) enter(s *Scene)       { s.globalLights = append(s.globalLights, &l.Node) }

func (l *light) leave(s *Scene) {
	s.globalLights = slices.DeleteFunc(s.globalLights, func(n *Node) bool { return n == &l.Node })
}

// An AmbientLight falls equally on everything.
type AmbientLight struct{ light }

// NewAmbientLight returns an ambient light of an sRGB colour.
func NewAmbientLight(name string, r, g, b, energy float32) *AmbientLight {
	l := &AmbientLight{}
	l.initLight(l, name, r, g, b, energy)
	return l
}

func (l *AmbientLight) nodeType() NodeType { return NodeTypeAmbientLight }
func (l *AmbientLight) duplicate() kind    { return shallow(l) }

func (l *AmbientLight) collect(c *collector) {
	c.frame.Lights.Ambient = c.frame.Lights.Ambient.Add(l.radiance())
}

// A DirectionalLight is a sun: it shines along its −Z from infinitely far. At an energy of 1, a
// surface that faces it shows its own colour.
type DirectionalLight struct{ light }

// NewDirectionalLight returns a sun of an sRGB colour.
func NewDirectionalLight(name string, r, g, b, energy float32) *DirectionalLight {
	l := &DirectionalLight{}
	l.initLight(l, name, r, g, b, energy)
	return l
}

func (l *DirectionalLight) nodeType() NodeType { return NodeTypeDirectionalLight }
func (l *DirectionalLight) duplicate() kind    { return shallow(l) }

func (l *DirectionalLight) collect(c *collector) {
	c.frame.Lights.Suns = append(c.frame.Lights.Suns, pipeline.Sun{Towards: l.placed().Z.Unit(), Color: l.radiance()})
}

// A PointLight shines in all directions, and falls off with the square of the distance as in
// Blender. At an energy of 1, a surface one unit away that faces it shows its own colour.
type PointLight struct {
	light
	limit float32
}

// NewPointLight returns a point light of an sRGB colour, with no range.
func NewPointLight(name string, r, g, b, energy float32) *PointLight {
	l := &PointLight{}
	l.initLight(l, name, r, g, b, energy)
	return l
}

// Range returns the distance at which the light ends, or 0 if none is set.
func (l *PointLight) Range() float32 { return l.limit }

// SetRange makes the light fade to nothing at a distance in world units. With 0 it ends where it
// can no longer be seen. Models beyond the end do not pay for the light.
func (l *PointLight) SetRange(distance float32) {
	l.limit = distance
	l.boundsChanged()
}

func (l *PointLight) reach() float32 {
	if l.limit > 0 {
		return l.limit
	}
	const faintest = 1.0 / 1024 // Three 8-bit steps above black, and far less above anything else.
	r := l.radiance().Abs()
	return float32(math.Sqrt(float64(max(r.X, r.Y, r.Z)) / faintest))
}

func (l *PointLight) nodeType() NodeType { return NodeTypePointLight }
func (l *PointLight) duplicate() kind    { return shallow(l) }
func (l *PointLight) enter(s *Scene)     { s.lamps.add(&l.Node) }
func (l *PointLight) leave(s *Scene)     { s.lamps.remove(&l.Node) }

func (l *PointLight) worldBounds() Box {
	reach := NewVector3(1, 1, 1).Scale(min(l.reach(), 1e18))
	return Box{Min: l.WorldPosition().Sub(reach), Max: l.WorldPosition().Add(reach)}
}

func (l *PointLight) collect(c *collector) {
	c.frame.Lights.Lamps = append(c.frame.Lights.Lamps, pipeline.Lamp{Position: l.WorldPosition(), Color: l.radiance(), Range: l.reach()})
}

// addStudioLight lights a scene that has no light: a warm key above the viewer's left shoulder, a
// cool fill from the right, and enough ambient light that nothing is black.
func (c *collector) addStudioLight() {
	lights, eye := &c.frame.Lights, &c.frame.Eye
	lights.Ambient = NewVector3(0.24, 0.25, 0.27)
	lights.Suns = append(lights.Suns,
		pipeline.Sun{Towards: eye.Direction(NewVector3(-0.4, 0.7, 0.6).Unit()), Color: NewVector3(0.76, 0.73, 0.68)},
		pipeline.Sun{Towards: eye.Direction(NewVector3(0.8, -0.1, 0.5).Unit()), Color: NewVector3(0.13, 0.14, 0.17)})
}
