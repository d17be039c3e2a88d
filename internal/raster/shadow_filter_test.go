package raster

import (
	"math"
	"testing"

	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/pipeline"
)

func TestShadowsFadeOutAtTheBorderOfTheMap(t *testing.T) {
	// Everything is in shadow, a position is its texel, and the border is 128/32 = 4 texels wide.
	const size = 128
	m := pipeline.ShadowMap{Size: size, Matrix: [4][4]float32{{0: 1}, {1: 1}, {3: 100}, {3: 1}}}
	shadows := &pipeline.Shadows{Depths: make([]int16, size*size), Width: size, Maps: []pipeline.ShadowMap{m}}
	s := &shader{frame: &pipeline.Frame{Shadows: shadows}}
	s.fragments = []fragment{{position: lane.Vec3{X: lane.Indices().Float(), Y: lane.Splat(size / 2)}, factor: lane.Splat(1)}}
	s.shadow(1)
	lit := s.fragments[0].factor
	for lane, want := range [lanes]float32{1, 0.75, 0.5, 0.25} {
		if math.Abs(float64(lit[lane]-want)) > 1e-4 {
			t.Errorf("%d texels from the edge the light is %v, want %v", lane, lit[lane], want)
		}
	}
}
