package facet

import (
	"slices"

	"github.com/facet3d/facet/internal/pipeline"
)

// An ILight is a node that lights a scene. Light is worked out at each vertex, or at each pixel where a
// material or the world asks, and adds up in linear terms. A total of 1 shows a surface's own colour.
//
// A scene that has no light nodes at all, and no ambient light in its world, is lit by a soft studio light that follows the camera.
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
	unit   float32 // How much light an energy of 1 is.
}

func (l *light) initLight(k kind, name string, r, g, b, energy float32) {
	l.init(k, name)
	l.color = Color{r, g, b, 1}
	l.energy = energy
	l.unit = 1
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

func (l *light) radiance() Vector3    { return l.color.Linear().Scale(l.energy * l.unit) }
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
	c.lights.Ambient = c.lights.Ambient.Add(l.radiance())
}

// A DirectionalLight is a sun: it shines along its −Z from infinitely far. At an energy of 1, a
// surface that faces it shows its own colour.
type DirectionalLight struct {
	light

	// CastShadows switches its shadows on. Solid parts of the nodes that have RenderMaskShadowCast cast them.
	CastShadows bool

	// ShadowMapSize is the side of its shadow map in texels, held between 64 and 4,096. Zero means 1,024.
	ShadowMapSize int

	// ShadowDistance is how far from the camera shadows reach, in world units. The shorter it is, the
	// sharper they are. Zero means as far as the camera sees.
	ShadowDistance float32
}

// NewDirectionalLight returns a sun of an sRGB colour.
func NewDirectionalLight(name string, r, g, b, energy float32) *DirectionalLight {
	l := &DirectionalLight{}
	l.initLight(l, name, r, g, b, energy)
	return l
}

func (l *DirectionalLight) nodeType() NodeType { return NodeTypeDirectionalLight }
func (l *DirectionalLight) duplicate() kind    { return shallow(l) }

func (l *DirectionalLight) collect(c *collector) {
	c.lights.Suns = append(c.lights.Suns, pipeline.Sun{ToLight: l.worldTransform().Z.Unit(), Color: l.radiance()})
	if l.CastShadows {
		c.wantShadow(l, len(c.lights.Suns)-1)
	}
}
