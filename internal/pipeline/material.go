package pipeline

import (
	"math"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/interpreter"
)

// A MaterialParams is the rarer part of a shading.
type MaterialParams struct {
	Maps [MapCount]Map

	// Transforms take the coordinates that each map reads to its image's. If they are nil, every map reads the base image's.
	Transforms *[MapCount]UVMap

	Emissive geom.Vector3 // Linear.
	RGBD     bool         // The emissive map is in that encoding, and not sRGB.

	// These count only for PerPixel.
	Roughness, Specular, NormalScale, OcclusionStrength float32
	PBR                                                 *PBRParams // Or nil. It stands in for Specular.

	Shader   *UserShader  // Or nil.
	Uniforms [2]*Uniforms // For the shader. Each may be nil, and the second wins.
}

// PBRParams are those of glTF's metallic-roughness model and its extensions, but for the roughness.
type PBRParams struct {
	Metallic, Transmission               float32
	F0                                   geom.Vector3 // Of the dielectric.
	SpecularWeight                       float32      // Of the dielectric's lobe.
	Coat, CoatRoughness, CoatNormalScale float32
}

// A Map is one of a material's images, and how it is read.
type Map struct {
	Image     *Image // Or nil for none.
	Sampler   Sampler
	SecondUVs bool // It reads a vertex's second coordinates, where the layout has them.
}

// The maps of a material. All but the first count only for PerPixel, and those from SpecularMap on only with PBRParams.
const (
	EmissiveMap      = iota // Multiplies Emissive.
	NormalMap               // In tangent space, with green pointing up the image.
	RoughnessMap            // Its green multiplies Roughness, and its blue Metallic.
	OcclusionMap            // Its red multiplies the indirect light.
	SpecularMap             // Its alpha multiplies SpecularWeight.
	SpecularColorMap        // Multiplies F0.
	TransmissionMap         // Its red multiplies Transmission.
	CoatMap                 // Its red multiplies Coat.
	CoatRoughnessMap        // Its green multiplies CoatRoughness.
	CoatNormalMap

	MapCount
)

// ReadsAlike reports whether two maps give the same texels, as they do where one image packs both.
func (p *MaterialParams) ReadsAlike(a, b int) bool {
	return p.Maps[a] == p.Maps[b] && p.MapUsage(a) == p.MapUsage(b) && (p.Transforms == nil || p.Transforms[a] == p.Transforms[b])
}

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

// Read gives the bits of a variable, if it has been set. The uniforms may be nil.
func (u *Uniforms) Read(name string, bits []int32) {
	if u == nil {
		return
	}
	switch values := u.Values[name].(type) {
	case []int32:
		copy(bits, values)
	case []float32:
		for i, x := range values {
			bits[i] = int32(math.Float32bits(x))
		}
	}
}
