package facet

import (
	"math"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/space"
)

// punctualLight is what point and spot lights share.
type punctualLight struct {
	light
	maxRange float32
}

// Range returns the distance at which the light ends, or 0 if none is set.
func (l *punctualLight) Range() float32 { return l.maxRange }

// SetRange makes the light fade to nothing at a distance in world units. With 0 it ends where it
// can no longer be seen. Models beyond the end do not pay for the light.
func (l *punctualLight) SetRange(distance float32) {
	l.maxRange = distance
	l.boundsChanged()
}

func (l *punctualLight) effectiveRange() float32 {
	if l.maxRange > 0 {
		return min(l.maxRange, 1e18)
	}
	const faintest = 1.0 / 1024 // Three 8-bit steps above black, and far less above anything else.
	r := l.radiance().Abs()
	return float32(min(math.Sqrt(float64(max(r.X, r.Y, r.Z))/faintest), 1e18))
}

func (l *punctualLight) enter(s *Scene) { s.localLights.add(&l.Node) }
func (l *punctualLight) leave(s *Scene) { s.localLights.remove(&l.Node) }

func (l *punctualLight) worldBounds() Box {
	return space.BoxAround(l.WorldPosition(), l.effectiveRange())
}

// shine adds the lamp, with a cone if it is a spot, and reports whether it gives any light.
func (l *punctualLight) shine(c *collector, cone Vector3, narrow float32) bool {
	reach := l.effectiveRange()
	if reach > 0 {
		c.lights.Punctual = append(c.lights.Punctual, pipeline.PunctualLight{Position: l.WorldPosition(), Color: l.radiance(), Range: reach, ConeAxis: cone, ConeOffset: narrow})
	}
	return reach > 0
}

// A PointLight shines in all directions, and falls off with the square of the distance as in
// Blender. At an energy of 1, a surface one unit away that faces it shows its own colour. One from
// Tetra3D's Blender add-on keeps the add-on's unit of energy, which is 80/π times that.
type PointLight struct{ punctualLight }

// NewPointLight returns a point light of an sRGB colour, with no range.
func NewPointLight(name string, r, g, b, energy float32) *PointLight {
	l := &PointLight{}
	l.initLight(l, name, r, g, b, energy)
	return l
}

func (l *PointLight) nodeType() NodeType   { return NodeTypePointLight }
func (l *PointLight) duplicate() kind      { return shallow(l) }
func (l *PointLight) collect(c *collector) { l.shine(c, Vector3{}, 0) }

// A SpotLight is a point light that shines only in a cone along its −Z.
type SpotLight struct {
	punctualLight

	// InnerAngle and OuterAngle are where the light starts to fade and where it ends, in radians from its
	// axis, up to a right angle. They are 0 and π/4 at first.
	InnerAngle, OuterAngle float32

	// CastShadows switches its shadows on. Whatever it then reaches is lit for each pixel.
	CastShadows bool

	// ShadowMapSize is as for a [DirectionalLight].
	ShadowMapSize int
}

// NewSpotLight returns a spot light of an sRGB colour, with no range.
func NewSpotLight(name string, r, g, b, energy float32) *SpotLight {
	l := &SpotLight{OuterAngle: math.Pi / 4}
	l.initLight(l, name, r, g, b, energy)
	return l
}

func (l *SpotLight) nodeType() NodeType { return NodeTypeSpotLight }
func (l *SpotLight) duplicate() kind    { return shallow(l) }

func (l *SpotLight) outer() float64 { return float64(saturate(l.OuterAngle/1.57) * 1.57) }

func (l *SpotLight) collect(c *collector) {
	edge := math.Cos(l.outer())
	steepness := 1 / max(math.Cos(float64(saturate(l.InnerAngle/1.57)*1.57))-edge, 1e-3)
	if l.shine(c, l.worldTransform().Z.Unit().Scale(float32(steepness)), float32(edge*steepness)) && l.CastShadows {
		c.wantShadow(l, len(c.lights.Punctual)-1)
	}
}
