package pipeline

import (
	"math"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/simd"
)

// Lights are what shines on a frame. Colours are linear, and 1 shows a surface's own colour.
type Lights struct {
	Ambient geom.Vector3
	Suns    []Sun
	Lamps   []Lamp
}

// A Sun shines from one direction.
type Sun struct {
	Towards geom.Vector3 // From a surface to the light, of length 1.
	Color   geom.Vector3
}

// A Lamp shines from a point. At distance d it gives Color/d², times 1 − (d/Range)⁴ to bring it
// smoothly to nothing at Range, as KHR_lights_punctual recommends.
type Lamp struct {
	Position geom.Vector3
	Color    geom.Vector3
	Range    float32 // Positive.
}

// setInView sets l to the lights of world that reach the view, in the camera's space.
func (l *Lights) setInView(world *Lights, v *view) {
	l.Ambient, l.Suns, l.Lamps = world.Ambient, l.Suns[:0], l.Lamps[:0]
	for _, sun := range world.Suns {
		l.Suns = append(l.Suns, Sun{v.turn.Direction(sun.Towards), sun.Color})
	}
	for _, lamp := range world.Lamps {
		lamp.Position = v.turn.Direction(lamp.Position.Sub(v.eye))
		l.Lamps = append(l.Lamps, lamp)
	}
}

// appendLampsReaching appends the lamps whose range touches box.
func (l *Lights) appendLampsReaching(dst []Lamp, box *geom.Box) []Lamp {
	for _, lamp := range l.Lamps {
		if box.ClosestPoint(lamp.Position).DistanceSquared(lamp.Position) < lamp.Range*lamp.Range {
			dst = append(dst, lamp)
		}
	}
	return dst
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Linear decodes an sRGB value. The power of 2.4 is a minimax fit, good to 1/70 of an 8-bit step.
func Linear(c float32) float32 {
	switch {
	case c == 1:
		return 1
	case c > 1:
		return float32(math.Pow((float64(c)+0.055)/1.055, 2.4))
	case c > 0.04045:
		t := (c + 0.055) / 1.055
		return t * t * (0.06297141 + 1.13039438*sqrt(t) - 0.22359115*t + 0.03022536*t*t)
	default:
		return c / 12.92
	}
}

// The sRGB curve as a sum of x^½, x^¼, x and 1, which vector units have instructions for. It is a
// minimax fit, good to a quarter of an 8-bit step up to white and usable well beyond.
const (
	curveHalf    = 0.78016792
	curveQuarter = 0.33687941
	curveLinear  = -0.0333269
	curveOffset  = -0.08372043
	toeSlope     = 12.92
	toeTop       = 0.04045
	brightest    = 16
)

// encode converts a linear value to sRGB. Negative values and NaN give 0.
func encode(x float32) float32 {
	x = simd.AtMost(simd.AtLeast(x, 0), brightest)
	root := sqrt(x)
	curve := simd.Mad(x, curveLinear, simd.Mad(sqrt(root), curveQuarter, simd.Mad(root, curveHalf, curveOffset)))
	return simd.AtLeast(curve, simd.AtMost(x*toeSlope, toeTop))
}
