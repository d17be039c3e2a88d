package raster

import (
	"github.com/facet3d/facet/internal/interpreter"
	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/shading"
)

// mergeGlow puts the fragments, which have just gone on the picture, on the glow buffer too. Those that do not glow hide
// what does.
func (s *shader) mergeGlow() {
	if s.Composite != pipeline.Multiply {
		loadGlow(s.fragments, &s.glows, s.Effects&pipeline.HighRange != 0, s.fog.Mode == pipeline.FogMix)
	}
	s.merge(&s.glow, false)
}

// keepGlowKernel sets aside the light above white, while the fragments are linear.
//
//lane:kernel
func keepGlowKernel(glows *[shadeGroup]lane.Vec3, fragments []fragment) {
	for i := range fragments {
		glows[i] = shading.EncodeGlow(fragments[i].rgb)
	}
}

// dimGlowKernel follows a user's shader, which is about to give the fragments a colour.
//
//lane:kernel
func dimGlowKernel(glows *[shadeGroup]lane.Vec3, fragments []fragment, red, green, blue *interpreter.Column) {
	for i := range fragments {
		glows[i] = shading.DimGlow(glows[i], fragments[i].rgb, lane.Vec3{X: red[i], Y: green[i], Z: blue[i]})
	}
}

// loadGlowKernel makes that their colour, or black. If they are fogged, their factors are still the fog's.
//
//lane:kernel
func loadGlowKernel(fragments []fragment, glows *[shadeGroup]lane.Vec3, kept, fogged bool) {
	for i := range fragments {
		f := &fragments[i]
		switch {
		case !kept:
			f.rgb = lane.Vec3{}
		case fogged:
			f.rgb = shading.BlendFog(glows[i].With(f.a), lane.Vec3{}, f.factor, splat(shading.FogMix)).XYZ()
		default:
			f.rgb = glows[i]
		}
	}
}
