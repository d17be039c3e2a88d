package raster

import (
	"image"
	"math"
	"testing"

	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/space"
)

func TestShadowsFadeOutAtTheBorderOfTheMap(t *testing.T) {
	// Everything is in shadow, a position is its texel, and the border is 128/32 = 4 texels wide.
	const size = 128
	shadow := pipeline.Shadow{Kind: pipeline.Cone, Count: 1, Strength: 1, ToLight: space.Identity(), Lens: [3]float32{1, size, 100}}
	shadow.Maps[0] = &pipeline.ShadowMap{Depths: make([]int16, size*size), Size: image.Pt(size, size)}
	s := &shader{frame: &pipeline.Frame{Shadows: []pipeline.Shadow{shadow}}}
	s.fragments = []fragment{{position: lane.Vec3{X: lane.Indices().Float().Plus(-size / 2), Z: lane.Splat(1)}, factor: lane.Splat(1)}}
	s.shadow(1)
	lit := s.fragments[0].factor
	for lane, want := range [lanes]float32{1, 0.75, 0.5, 0.25} {
		if math.Abs(float64(lit[lane]-want)) > 1e-4 {
			t.Errorf("%d texels from the edge the light is %v, want %v", lane, lit[lane], want)
		}
	}
}
