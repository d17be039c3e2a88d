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
	effectVectors     = 3  // The effect program's, beside a user's effect.

	// These are the surface program's, at most.
	surfaceVectors     = 15 // For any surface.
	pbrVectors         = 3
	environmentVectors = 4
)

// A lightStorage is how a variant's uniforms hold the direct lights.
type lightStorage struct {
	rows   int // A multiple of three.
	packed bool
}

func (s lightStorage) vectors() int {
	if s.packed {
		return s.rows / 3 * 2
	}
	return s.rows
}

// uniformVectors returns how many vectors a surface variant takes at most, without a user's shader.
func (v *variant) uniformVectors() int {
	vectors := ebitengineVectors + surfaceVectors + v.mapRows + v.lights.vectors()
	if v.lighting != pipeline.PerVertex {
		vectors += shadowRows
	}
	if v.pbr {
		vectors += pbrVectors
	}
	if v.hasEnvironment {
		vectors += environmentVectors
	}
	return vectors
}

// makeRoom gives the variant's lights what is left of the guaranteed vectors. With fewer rows a draw call takes fewer
// lights, and the picture is tiled sooner. Only beside a user's shader, which may be nil, are they packed: unpacking costs
// time for every light on every pixel. It reports whether that shader then fits on a device that has so many vectors.
func (v *variant) makeRoom(user *pipeline.UserShader, deviceVectors int) bool {
	var own int
	if user != nil {
		own = user.Vectors
	}
	v.lights = lightStorage{}
	if v.lighting == pipeline.PerPixel {
		left := guaranteedVectors - v.uniformVectors() - min(own, UserVectors)
		v.lights = lightStorage{rows: min(left/3*3, lightRows)}
		if own > 0 && left < lightRows {
			v.lights = lightStorage{rows: min(left/2*3, lightRows), packed: true}
		}
	}
	return v.uniformVectors()+own <= deviceVectors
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
