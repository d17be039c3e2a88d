//go:build !headless

package kage

import (
	"math"

	"github.com/facet3d/facet/internal/pipeline"
)

// The depth key has about 19 bits. shaders/common.kage explains its two digits.
const (
	coarseLevels = 4 * 255
	fineLevels   = 500
	fineMargin   = 5
)

// A depthScale maps distance to the key, from 0 at the far plane to coarseLevels at the near one.
// In perspective it is logarithmic, so that precision is a fixed share of the distance.
type depthScale struct {
	far, levels float32 // The key is (far − distance) × levels, or the same of their logarithms.
	logarithmic bool
}

func scaleFor(lens *pipeline.Projection) depthScale {
	near := float64(lens.Near)
	far := float64(lens.Far)
	if !lens.Orthographic {
		near = math.Log2(near)
		far = math.Log2(far)
	}
	return depthScale{float32(far), float32(coarseLevels / (far - near)), !lens.Orthographic}
}

// distance decodes a pixel of the fine image.
func (s depthScale) distance(pixel []uint8) float32 {
	coarse := int(pixel[0])<<8 | int(pixel[1])
	fine := int(pixel[2]) + int(pixel[3])
	if fine == 0 {
		return float32(math.Inf(1))
	}
	distance := float64(s.far) - (float64(coarse)+(float64(fine)-fineMargin+0.5)/fineLevels)/float64(s.levels)
	if s.logarithmic {
		distance = math.Exp2(distance)
	}
	return float32(distance)
}

// fromNearness is the scale as surface.kage wants it.
func (s depthScale) fromNearness() [2]float32 {
	if s.logarithmic {
		return [2]float32{-s.far, s.levels}
	}
	return [2]float32{0, coarseLevels}
}

// fromDistance is the scale as carry.kage wants it.
func (s depthScale) fromDistance() [3]float32 {
	if s.logarithmic {
		return [3]float32{s.far, s.levels, 1}
	}
	return [3]float32{s.far, s.levels, 0}
}
