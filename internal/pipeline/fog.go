package pipeline

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/shading"
)

// A FogMode says what fog does to a pixel.
type FogMode uint8

// The fog modes. A surface whose composite is not Over only fades, whatever the mode.
const (
	NoFog       FogMode = 0
	FogMix      FogMode = shading.FogMix
	FogAdd      FogMode = shading.FogAdd
	FogSubtract FogMode = shading.FogSubtract
	FogFade             = FogSubtract + 1
)

// A FogCurve eases a pixel's fraction of the way from the near plane to the far one.
type FogCurve uint8

// The fog curves.
const (
	FogLinear  FogCurve = 0
	FogOutCirc FogCurve = shading.FogOutCirc
	FogInCirc  FogCurve = shading.FogInCirc
)

// A Fog thickens by a smoothstep of the eased fraction, from Start to End.
type Fog struct {
	Mode       FogMode
	Curve      FogCurve
	Color      geom.Vector3 // sRGB.
	Start, End float32      // End is greater.
	Cell       float32      // If positive, the fog is dithered in cells of so many pixels.
}

// ModeFor returns what the fog does to a surface.
func (f *Fog) ModeFor(s *Shading) FogMode {
	switch {
	case f.Mode == NoFog || s.Effects&(Fogless|DepthOnly) != 0:
		return NoFog
	case s.Composite != Over:
		return FogFade
	}
	return f.Mode
}
