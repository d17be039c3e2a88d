package facet

import (
	"cmp"
	"math"

	"github.com/facet3d/facet/internal/pipeline"
)

// A TransparencyMode says what a material does with alpha.
type TransparencyMode uint8

// The transparency modes.
const (
	// TransparencyModeAuto is opaque until the alpha of the material's or the model's colour falls
	// below 1, and then fades as a transparent material does. A texture's alpha is ignored.
	TransparencyModeAuto TransparencyMode = iota

	// TransparencyModeOpaque ignores all alpha.
	TransparencyModeOpaque

	// TransparencyModeAlphaClip is opaque where alpha reaches AlphaCutoff, and absent elsewhere.
	TransparencyModeAlphaClip

	// TransparencyModeTransparent blends over what is behind. Such parts are drawn last, from far to
	// near, and hide nothing.
	TransparencyModeTransparent
)

// A Material is the look of a surface. Make one with [NewMaterial]. Its fields are read every frame.
type Material struct {
	Name string

	Color             Color    // Multiplies the texture and the vertex colours.
	Texture           *Texture // Or nil.
	TextureFilterMode Filter   // Overrides the texture's filter.
	UV                UVTransform
	UVSet             int // What the texture reads: 0 for a mesh's VertexUVs, 1 for its VertexUVs2 if it has any.

	LineWidth float32 // For parts that are lines, in pixels: 1 at first, and held between 1 and 1,024.
	PointSize float32 // For parts that are points: the side of their squares, likewise.

	TransparencyMode TransparencyMode
	AlphaCutoff      float32 // For TransparencyModeAlphaClip.

	BillboardMode BillboardMode

	BackfaceCulling bool // Only the fronts of triangles show. Otherwise each side is lit on its own.
	Shadeless       bool // Lights have no effect.
	Visible         bool

	properties Properties
}

// NewMaterial returns a visible white material, with back faces culled and an AlphaCutoff of 0.5.
func NewMaterial(name string) *Material {
	return &Material{
		Name: name, Color: white(), LineWidth: 1, PointSize: 1, AlphaCutoff: 0.5, BackfaceCulling: true, Visible: true,
	}
}

// A UVTransform changes texture coordinates: it scales them, turns them about (0, 0), then offsets them.
// The zero value changes nothing.
type UVTransform struct {
	Offset   Vector2
	Scale    Vector2 // (0, 0) means (1, 1).
	Rotation float32 // Radians, anticlockwise.
}

// toImage returns the map to an image's coordinates, whose V points down.
func (t UVTransform) toImage() pipeline.UVMap {
	scale := cmp.Or(t.Scale, Vector2{X: 1, Y: 1})
	sin, cos := math.Sincos(float64(t.Rotation))
	s, c := float32(sin), float32(cos)
	return pipeline.UVMap{{c * scale.X, -s * scale.Y, t.Offset.X}, {-s * scale.X, -c * scale.Y, 1 - t.Offset.Y}}
}

func (t UVTransform) apply(uv Vector2) Vector2 {
	m := t.toImage()
	return Vector2{X: m[0][0]*uv.X + m[0][1]*uv.Y + m[0][2], Y: 1 - (m[1][0]*uv.X + m[1][1]*uv.Y + m[1][2])}
}

// fades reports whether a part with this material and colour has turned transparent by itself.
func (m *Material) fades(color Color) bool {
	return m.TransparencyMode == TransparencyModeAuto && color.A < 0.999
}

// surface returns the material in the pipeline's terms.
func (m *Material) surface(fading bool) pipeline.Surface {
	s := pipeline.Surface{
		UV: m.UV.toImage(), SecondUVs: m.UVSet == 1, DoubleSided: !m.BackfaceCulling, Unlit: m.Shadeless,
		LineWidth: m.LineWidth, PointSize: m.PointSize,
	}
	switch {
	case m.TransparencyMode == TransparencyModeAlphaClip:
		// The slack keeps rounding in interpolation from dropping an alpha that equals the cutoff.
		s.Pass, s.TextureAlpha, s.Cutoff = pipeline.Cutout, true, m.AlphaCutoff-1.0/1024
	case m.TransparencyMode == TransparencyModeTransparent:
		s.Pass, s.TextureAlpha = pipeline.Blended, true
	case fading:
		s.Pass = pipeline.Blended
	}
	if t := m.Texture; t != nil {
		s.Image = t.image
		s.Sampler = pipeline.Sampler{
			Linear: cmp.Or(m.TextureFilterMode, t.Filter) == FilterLinear,
			WrapU:  pipeline.Wrap(t.WrapU), WrapV: pipeline.Wrap(t.WrapV),
		}
	}
	return s
}
