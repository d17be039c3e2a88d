package pipeline

import (
	"math"
	"testing"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

func TestSpotAttenuationSquaresTheCone(t *testing.T) {
	// At a distance of 2 the range leaves 1 − (2/4)⁴, and the cone (1 − ½)².
	toLight := geom.Vector3{Z: 1}
	spot := PunctualLight{Position: toLight.Scale(2), Range: 4, ConeAxis: toLight, ConeOffset: 0.5}
	const want = 15.0 / 16 * 0.25 / 4
	if got := spot.Attenuation(geom.Vector3{}, toLight); math.Abs(float64(got)-want) > 1e-6 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLightCullingKeepsEveryLightWithinRange(t *testing.T) {
	for _, count := range []int{fewLights, 3 * fewLights} { // Without the BVH, and with it.
		frame := Frame{Eye: space.Affine{X: geom.Vector3{X: 1}, Y: geom.Vector3{Y: 1}, Z: geom.Vector3{Z: 1}}}
		for i := range count {
			frame.Lights.Punctual = append(frame.Lights.Punctual, PunctualLight{Position: geom.Vector3{X: float32(i)}, Range: 5.5})
		}
		var v view
		v.set(&frame)
		if found := new(lightCuller).find(&v.lights[0], &geom.Box{}); len(found) != 6 {
			t.Errorf("%d of %d lights reach the origin, want those from x = 0 to 5", len(found), count)
		}
	}
}
