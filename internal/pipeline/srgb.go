package pipeline

import (
	"math"

	"github.com/facet3d/facet/internal/simd"
)

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// The power of 0.4 as a sum of 1, t^½, t and t². It is a minimax fit, good to 1/70 of an 8-bit step.
const (
	powerOffset = 0.06297141
	powerHalf   = 1.13039438
	powerLinear = -0.22359115
	powerSquare = 0.03022536
)

// Linear decodes an sRGB value.
func Linear(c float32) float32 {
	switch {
	case c == 1:
		return 1
	case c > 1:
		return float32(math.Pow((float64(c)+0.055)/1.055, 2.4))
	case c > 0.04045:
		t := (c + 0.055) / 1.055
		return t * t * (powerOffset + powerHalf*sqrt(t) + powerLinear*t + powerSquare*t*t)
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
	maxLinear    = 16
)

// encode converts a linear value to sRGB. Negative values and NaN give 0.
func encode(x float32) float32 {
	x = simd.AtMost(simd.AtLeast(x, 0), maxLinear)
	root := sqrt(x)
	curve := simd.Mad(x, curveLinear, simd.Mad(sqrt(root), curveQuarter, simd.Mad(root, curveHalf, curveOffset)))
	return simd.AtLeast(curve, simd.AtMost(x*toeSlope, toeTop))
}

// EncodeColumn is encode for a column. It clobbers the scratch.
func EncodeColumn(w simd.Width, x *simd.Column, scratch *simd.Vector) {
	root := &scratch[0]
	curve := &scratch[1]
	w.Clamp(x, x, 0, maxLinear)
	w.Sqrt(root, x)
	w.Scale(curve, root, curveHalf, curveOffset)
	w.Sqrt(root, root)
	w.ScaleAdd(curve, root, curveQuarter, curve)
	w.ScaleAdd(curve, x, curveLinear, curve)
	w.Scale(x, x, toeSlope, 0)
	w.Clamp(x, x, 0, toeTop)
	w.Max(x, curve, x)
}

// DecodeColumn is Linear for a column, which it first clamps between 0 and 1. It clobbers the scratch.
func DecodeColumn(w simd.Width, c *simd.Column, scratch *simd.Vector) {
	t := &scratch[0]
	sum := &scratch[1]
	root := &scratch[2]
	w.Clamp(t, c, toeTop, 1)
	w.Scale(t, t, 1/1.055, 0.055/1.055)
	w.Sqrt(root, t)
	w.Scale(sum, t, powerSquare, powerLinear)
	w.Mul(sum, sum, t)
	w.ScaleAdd(sum, root, powerHalf, sum)
	w.Scale(sum, sum, 1, powerOffset)
	w.Mul(t, t, t)
	// Below the toe's top the power has stopped, and the line takes it on down to 0.
	w.Clamp(c, c, 0, toeTop)
	w.Scale(c, c, 1/toeSlope, -toeTop/toeSlope)
	w.MulAdd(c, sum, t, c)
}
