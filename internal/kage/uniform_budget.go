//go:build !headless

package kage

import "github.com/facet3d/facet/internal/pipeline"

// The budget of a fragment shader's uniforms, in vectors. Facet's and Ebitengine's are counted as a
// vector or more each, which no driver exceeds.
const (
	// guaranteedVectors is the least MAX_FRAGMENT_UNIFORM_VECTORS of WebGL 2 and OpenGL ES 3.
	guaranteedVectors = 224

	// UserVectors is how many of those every variant leaves to a user's shader.
	UserVectors = 64

	ebitengineVectors = 19 // A projection matrix, and the sizes and regions of five images.
	effectVectors     = 3  // The effect program's, beside a user's effect.

	// These are the surface program's, at most.
	surfaceVectors     = 13 // For any surface.
	perPixelVectors    = 6
	pbrVectors         = 3
	environmentVectors = 4
	probeVectors       = 5

	// The rows of lights that a variant's uniforms hold: at most, and beside all else at least. Ebitengine copies them for
	// every draw call.
	mostLightRows  = 160
	leastLightRows = 64
)

// A lightStorage is how a variant finds the direct lights.
type lightStorage struct {
	rows      int  // In its uniforms.
	inAtlas   bool // Instead.
	clustered bool
}

// uniformVectors returns how many vectors a surface variant takes at most, without a user's shader.
func (v *variant) uniformVectors() int {
	vectors := ebitengineVectors + surfaceVectors + v.mapRows + v.lights.rows
	if v.lighting == pipeline.PerPixel {
		vectors += perPixelVectors
	}
	if v.pbr {
		vectors += pbrVectors
	}
	if v.hasEnvironment {
		vectors += environmentVectors
	}
	if v.hasProbes {
		vectors += probeVectors
	}
	return vectors
}

// makeRoom gives the variant's lights what is left of the guaranteed vectors beside a user's shader, which may be nil. If
// they need more rows it reads them from the atlas, which costs time for every light on every pixel. It reports whether that
// shader then fits on a device that has so many vectors.
func (v *variant) makeRoom(user *pipeline.UserShader, neededRows, deviceVectors int) bool {
	var own int
	if user != nil {
		own = user.Vectors
	}
	v.lights.rows = 0
	switch v.lighting {
	case pipeline.Shadowed:
		v.lights.rows = sunShadowRows
	case pipeline.PerPixel:
		v.lights.rows = min(guaranteedVectors-v.uniformVectors()-min(own, UserVectors), mostLightRows)
		if neededRows > v.lights.rows {
			v.lights = lightStorage{inAtlas: true, clustered: true}
		}
	}
	return v.uniformVectors()+own <= deviceVectors
}
