//go:build !headless

package kage

import (
	"math"

	"github.com/facet3d/facet/internal/pipeline"
)

// The budget of a fragment shader's uniforms, in vectors. Facet's and Ebitengine's are counted as a
// vector or more each, which no driver exceeds.
const (
	// guaranteedVectors is the least MAX_FRAGMENT_UNIFORM_VECTORS of WebGL 2 and OpenGL ES 3.
	guaranteedVectors = 224

	// UserVectors is how many of those every variant leaves to a user's shader.
	UserVectors = 64

	ebitengineVectors = 19 // A projection matrix, and the sizes and regions of five images.
	surfaceVectors    = 18 // The surface program's, but for its lights and shadow maps.

	packedLightRows = lightRows / 3 * 2
)

// arrayRows returns the lengths of a variant's arrays of lights, unpacked, and of shadow maps. Ebitengine
// copies every uniform for every draw call, so they are long only where they are set.
func (v variant) arrayRows() (lights, shadows int) {
	if v.lighting == pipeline.PerVertex {
		return boxRows, shadowMapRows
	}
	return lightRows, shadowRows
}

// uniformVectors returns how many vectors a surface variant takes without a user's shader.
func (v variant) uniformVectors() int {
	lights, shadows := v.arrayRows()
	if v.packedLights {
		lights = packedLightRows
	}
	return ebitengineVectors + surfaceVectors + lights + shadows
}

// makeRoom packs the variant's lights if a user's shader would not fit in the guaranteed vectors
// otherwise: unpacking costs time for every light on every pixel. It reports whether the shader then
// fits on a device that has so many vectors.
func (v *variant) makeRoom(user *pipeline.UserShader, deviceVectors int) bool {
	v.packedLights = v.lighting != pipeline.PerVertex && v.uniformVectors()+user.Vectors > guaranteedVectors
	return v.uniformVectors()+user.Vectors <= deviceVectors
}

// packLights fills packedLights from lights, as shaders/light_rows_packed.kage reads it.
func (u *uniforms) packLights() {
	for triple := range lightRows / 3 {
		rows := u.lights[3*4*triple:]
		packed := u.packedLights[2*4*triple:]
		for i := range 4 {
			third := encodeFloat21(rows[8+i])
			packed[i] = int32(encodeFloat21(rows[i]) | third<<21)
			packed[4+i] = int32(encodeFloat21(rows[4+i]) | third>>11<<21)
		}
	}
}

// encodeFloat21 rounds a number to a sign, 6 bits of exponent with a bias of 32, and 14 bits of fraction.
// Its magnitude is clamped between 2⁻³² and 2³², so there is no exact zero.
func encodeFloat21(x float32) uint32 {
	const (
		droppedBits = 23 - 14
		rebias      = (127 - 32) << 14
		largest     = 1<<20 - 1
	)
	bits := math.Float32bits(x)
	sign := bits >> 31
	rounded := (bits&^(1<<31) + 1<<(droppedBits-1)) >> droppedBits
	return sign<<20 | min(max(rounded, rebias)-rebias, largest)
}
