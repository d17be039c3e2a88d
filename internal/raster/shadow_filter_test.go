package raster

import (
	"math"
	"testing"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/simd"
)

func TestShadowsFadeOutAtTheBorderOfTheMap(t *testing.T) {
	// Everything is in shadow, a position is its texel, and the border is 128/32 = 4 texels wide.
	const size = 128
	m := pipeline.ShadowMap{Size: size, Matrix: [4][4]float32{{0: 1}, {1: 1}, {3: 100}, {3: 1}}}
	shadows := &pipeline.Shadows{Depths: make([]int16, size*size), Width: size, Maps: []pipeline.ShadowMap{m}}
	s := shader{tileBuffer: &tileBuffer{}, frame: &pipeline.Frame{Shadows: shadows}, group: make([]patch, 1)}
	for lane := range lanes {
		s.position[0][lane] = float32(lane)
		s.position[1][lane] = size / 2
	}
	var lit simd.Column
	s.shadow(&lit, 0)
	for lane, want := range [lanes]float32{1, 0.75, 0.5, 0.25} {
		if math.Abs(float64(lit[lane]-want)) > 1e-4 {
			t.Errorf("%d texels from the edge the light is %v, want %v", lane, lit[lane], want)
		}
	}
}
