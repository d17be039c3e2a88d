package pipeline

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/interpreter"
	"github.com/facet3d/facet/internal/shading"
)

// A Shading is all that a back end needs to know about a surface. Neighbours in the drawing order
// share a batch if their shadings are equal.
type Shading struct {
	Image  *Image          // Or nil for plain white.
	Params *MaterialParams // Or nil for none.
	Lights *Lights         // For PerPixel, in view space.

	Cutoff       float32 // For Cutout, and for Solid.
	Sampler      Sampler
	Pass         Pass
	TextureAlpha bool      // Whether the image's alpha counts.
	ScaledAlpha  bool      // The colour scales that alpha, so Cutoff does not say which texels pass.
	Composite    Composite // For Blended.
	Effects      Effects
	Lighting     Lighting
	Shadow       uint8 // For Shadowed: the index of the sun's map.
}

// A Pass says how a surface's pixels meet those already drawn.
type Pass uint8

// The passes, in drawing order.
const (
	Opaque  Pass = iota // Replaces what is behind, and writes depth.
	Cutout              // The same, where alpha reaches the cutoff.
	Blended             // Is composited with what is behind, and leaves depth alone.
)

// A Composite is a way to blend a colour c, of alpha a, into the picture.
type Composite uint8

// The composites.
const (
	Over     Composite = iota
	Add                // Adds c·a, and its greatest part to alpha: black adds nothing, and the result is still premultiplied.
	Multiply           // Multiplies the colour by c, as far as a says.
	Erase              // Multiplies colour and alpha by 1 − a.
)

// Lighting says where a surface's light is worked out, and so what a vertex's Extra holds.
type Lighting uint8

// The kinds of lighting.
const (
	PerVertex Lighting = iota // Extra is unused.
	Shadowed                  // Per vertex, with one sun's shadow: Extra is the colour without that sun.
	PerPixel                  // The vertex's colour is unlit, and Extra is its normal in view space.
)

// Effects is a set of the rarer things that a surface can ask for.
type Effects uint8

// The effects.
const (
	Affine     Effects = 1 << iota // A vertex's U and V are not divided by w.
	Dithered                       // Alpha becomes 0 or 1, by an ordered dither.
	Fogless                        // Fog leaves it alone.
	DepthOnly                      // A solid surface writes no colour.
	AlphaTest                      // A blended surface has alpha 1 where that reaches the cutoff, and otherwise 0.
	DepthEqual                     // A blended surface shows only where it is at the stored depth, and not in front.
	AlphaOnly                      // The image's colour is ignored.
)

// A MaterialParams is the rarer part of a shading.
type MaterialParams struct {
	Maps    [3]*Image // Each may be nil. They read the base image's coordinates.
	Sampler Sampler   // For all the maps.

	Emissive geom.Vector3 // Linear.

	// These count only for PerPixel.
	Roughness, Specular, NormalScale float32

	Shader   *UserShader  // Or nil.
	Uniforms [2]*Uniforms // For the shader. Each may be nil, and the second wins.
}

// The maps of a material.
const (
	EmissiveMap  = iota // Multiplies Emissive.
	NormalMap           // In tangent space, with green pointing up the image.
	RoughnessMap        // Its green multiplies Roughness.
)

// UserShader is a user's own fragment function.
type UserShader struct {
	Source   string      // From usershader.Prepare.
	Vectors  int         // The uniform vectors that it takes.
	Compiled GPUResource // The Kage back end's, once it has been used.

	Program *interpreter.Program // From usershader.Compile, before the CPU back end is given the shader.
}

// Uniforms are values for the variables of a user shader.
type Uniforms struct {
	Values map[string]any // As Ebitengine takes them.
}

// A FogMode says what fog does to a pixel.
type FogMode uint8

// The fog modes. A surface whose composite is not Over only fades, whatever the mode.
const (
	NoFog       FogMode = 0
	FogMix      FogMode = shading.FogMix
	FogAdd      FogMode = shading.FogAdd
	FogSubtract FogMode = shading.FogSubtract
	FogFade             = FogSubtract + 1
)

// A FogCurve eases a pixel's fraction of the way from the near plane to the far one.
type FogCurve uint8

// The fog curves.
const (
	FogLinear  FogCurve = 0
	FogOutCirc FogCurve = shading.FogOutCirc
	FogInCirc  FogCurve = shading.FogInCirc
)

// A Fog thickens by a smoothstep of the eased fraction, from Start to End.
type Fog struct {
	Mode       FogMode
	Curve      FogCurve
	Color      geom.Vector3 // sRGB.
	Start, End float32      // End is greater.
	Cell       float32      // If positive, the fog is dithered in cells of so many pixels.
}

// ModeFor returns what the fog does to a surface.
func (f *Fog) ModeFor(s *Shading) FogMode {
	switch {
	case f.Mode == NoFog || s.Effects&(Fogless|DepthOnly) != 0:
		return NoFog
	case s.Composite != Over:
		return FogFade
	}
	return f.Mode
}
