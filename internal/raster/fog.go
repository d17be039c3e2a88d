package raster

import (
	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/shading"
)

// fogSettings are a frame's fog as it falls on one surface.
type fogSettings struct {
	pipeline.Fog
	near, far float32
}

// applyFogKernel fogs the fragments. Each curve and mode has a loop of its own, in which the others fold away.
//
//lane:kernel
func applyFogKernel(fragments []fragment, settings *fogSettings) {
	fog := *settings
	for _, curve := range [...]pipeline.FogCurve{pipeline.FogLinear, pipeline.FogOutCirc, pipeline.FogInCirc} {
		for i := 0; fog.Curve == curve && i < len(fragments); i++ {
			depth := shading.LinearDepth(fragments[i].position.Z.Neg(), lane.Splat2(fog.near, fog.far))
			fragments[i].factor = shading.FogFactor(depth, lane.Splat2(fog.Start, fog.End), splat(int(curve)))
		}
	}
	for i := 0; fog.Cell > 0 && i < len(fragments); i++ {
		fragments[i].factor = shading.Dither(fragments[i].factor, fragments[i].pixel, lane.Splat(fog.Cell))
	}
	for _, mode := range [...]pipeline.FogMode{pipeline.FogMix, pipeline.FogAdd, pipeline.FogSubtract, pipeline.FogFade} {
		for i := 0; fog.Mode == mode && i < len(fragments); i++ {
			f := &fragments[i]
			c := shading.BlendFog(f.rgb.Saturate().With(f.a.Saturate()), lane.Splat3(fog.Color), f.factor, splat(int(mode)))
			f.rgb, f.a = c.XYZ(), c.W
		}
	}
}
