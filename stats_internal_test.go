package facet

import (
	"strings"
	"testing"
	"time"
)

func TestTheOverlayHasALineForEachStage(t *testing.T) {
	const ms = time.Millisecond
	table := FrameStats{
		OccludedParts: 11, OccluderTriangles: 12, Lights: 13, ShadowMaps: 14, ShadowTexels: 15, ShadowTriangles: 16,
		CullTime: ms, OcclusionTime: 2 * ms, LightTime: 3 * ms, ShadowTime: 4 * ms, GeometryTime: 5 * ms, DrawTime: 6 * ms, EffectTime: ms / 4,
	}.table()
	want := `
culling    1.00 ms
occlusion  2.00 ms  11 parts hidden by 12 triangles
lights     3.00 ms  13 in view
shadows    4.00 ms  14 maps, 15 texels of 16 triangles redrawn
geometry   5.00 ms
drawing    6.00 ms
effects    0.25 ms`
	if !strings.HasSuffix(table, want) {
		t.Errorf("the overlay is\n%s", table)
	}
}
