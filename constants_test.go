package facet

import (
	"testing"

	"github.com/facet3d/facet/internal/debugdraw"
	"github.com/facet3d/facet/internal/keyframe"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/view"
)

// These constants reach the internal packages by plain conversion.
func TestPublicConstantsMatchTheInternalOnes(t *testing.T) {
	for name, pair := range map[string][2]int{
		"MaxCameraSize":              {MaxCameraSize, pipeline.MaxSize},
		"InterpolationLinear":        {int(InterpolationLinear), int(keyframe.Linear)},
		"InterpolationStep":          {int(InterpolationStep), int(keyframe.Step)},
		"CompositeModeNormal":        {int(CompositeModeNormal), int(pipeline.Over)},
		"CompositeModeAdditive":      {int(CompositeModeAdditive), int(pipeline.Add)},
		"CompositeModeMultiply":      {int(CompositeModeMultiply), int(pipeline.Multiply)},
		"CompositeModeClear":         {int(CompositeModeClear), int(pipeline.Erase)},
		"LightingModeDefault":        {int(LightingModeDefault), int(pipeline.Front)},
		"LightingModeFixedNormals":   {int(LightingModeFixedNormals), int(pipeline.Always)},
		"LightingModeDoubleSided":    {int(LightingModeDoubleSided), int(pipeline.Both)},
		"BillboardModeNone":          {int(BillboardModeNone), int(view.NoBillboard)},
		"BillboardModeFixedVertical": {int(BillboardModeFixedVertical), int(view.ScreenAligned)},
		"BillboardModeHorizontal":    {int(BillboardModeHorizontal), int(view.Cylindrical)},
		"BillboardModeAll":           {int(BillboardModeAll), int(view.Spherical)},
		"DebugTextWidth":             {DebugTextWidth, debugdraw.GlyphWidth},
		"DebugTextHeight":            {DebugTextHeight, debugdraw.GlyphHeight},
		"WrapRepeat":                 {int(WrapRepeat), int(pipeline.Repeat)},
		"WrapClamp":                  {int(WrapClamp), int(pipeline.Clamp)},
		"WrapMirror":                 {int(WrapMirror), int(pipeline.Mirror)},
		"FogCurveLinear":             {int(FogCurveLinear), int(pipeline.FogLinear)},
		"FogCurveOutCirc":            {int(FogCurveOutCirc), int(pipeline.FogOutCirc)},
		"FogCurveInCirc":             {int(FogCurveInCirc), int(pipeline.FogInCirc)},
	} {
		if pair[0] != pair[1] {
			t.Errorf("%s is %d, but %d inside", name, pair[0], pair[1])
		}
	}
}
