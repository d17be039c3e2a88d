package anim

import (
	"math"
	"slices"

	"github.com/facet3d/facet/geom"
)

// An arc blends two moving rotations continuously over time. Its zero value has no history.
//
// Slerp takes the shorter arc, which changes sides when the rotations pass half a turn apart, so that
// the result jumps. From such a moment the blend is integrated instead: it takes its weight's part of each
// step that the rotations make, and closes on whichever end the weight moves to. Keeping the longer
// arc would only put off the jump, until they are a whole turn apart.
type arc struct {
	// As of the last blend. The rotations are relative to the one at weight 0.
	end    geom.Quaternion // The one at weight 1, with W ≥ 0.
	result geom.Quaternion // Only while detour is set.
	weight float32
	detour bool // The result is off the shorter arc.
}

const (
	// cutCosine is the dot product of rotations a quarter turn apart. A longer step is a cut, a seek or
	// a stepped key, and has no continuity to keep.
	cutCosine = math.Sqrt2 / 2

	// rejoinRate is how far a detour at a constant weight returns to the shorter arc, for each radian
	// that the rotations move.
	rejoinRate = 0.25
)

func withinCut(p, q geom.Quaternion) bool {
	cos := p.Dot(q)
	return cos > cutCosine || cos < -cutCosine
}

// arcs holds the arcs between two poses, by the rotation's number. Those past its end have no history.
// Most joints never come near half a turn apart, so it is usually empty, and costs no memory traffic.
type arcs []arc

// reserve makes room for some rotations, so that no later blend allocates.
func (s *arcs) reserve(rotations int) { *s = slices.Grow(*s, rotations-len(*s)) }

// blend is arc.blend for the i-th rotation.
func (s *arcs) blend(i int, from, to geom.Quaternion, weight float32) geom.Quaternion {
	if withinCut(from, to) && (i >= len(*s) || !(*s)[i].detour) { // Only a cut could take them past half a turn.
		s.forget(i)
		return from.Slerp(to, weight)
	}
	*s = padded(*s, max(len(*s), i+1))
	return (*s)[i].blend(from, to, weight)
}

func (s *arcs) forget(i int) {
	if i < len(*s) {
		(*s)[i] = arc{}
	}
}

// blend returns the rotation a weight of the way from one to another. The weight is above 0 and below 1.
func (a *arc) blend(from, to geom.Quaternion, weight float32) geom.Quaternion {
	end := to.Mult(from.Inverted())
	if end.W < 0 {
		end = geom.Quaternion{X: -end.X, Y: -end.Y, Z: -end.Z, W: -end.W}
	}
	switch {
	case !withinCut(end, a.end):
		a.detour = false
	case a.detour:
		a.integrate(end, weight)
	case end.Dot(a.end) < 0: // The shorter arc has changed sides.
		a.detour = true
		a.result = fraction(a.end, a.weight)
		a.integrate(end, weight)
	}
	a.end = end
	a.weight = weight
	if a.detour {
		return a.result.Mult(from).Unit()
	}
	return from.Slerp(to, weight)
}

// integrate takes a detour on to a new end and weight.
func (a *arc) integrate(end geom.Quaternion, weight float32) {
	a.result = a.result.Mult(fraction(a.end.Inverted().Mult(end), a.weight))
	switch {
	case weight > a.weight:
		a.result = a.result.Slerp(end, (weight-a.weight)/(1-a.weight))
	case weight < a.weight:
		a.result = fraction(a.result, weight/a.weight)
	default:
		shorter := fraction(end, weight)
		step := rejoinRate * angleBetween(a.end, end)
		gap := angleBetween(a.result, shorter)
		a.detour = gap > step
		if a.detour {
			a.result = a.result.Slerp(shorter, step/gap)
		}
	}
}

// fraction returns a part of a rotation, the short way round.
func fraction(q geom.Quaternion, t float32) geom.Quaternion { return geom.Quaternion{W: 1}.Slerp(q, t) }

// angleBetween returns the radians from one rotation to another. Unlike an arccosine, it is precise when they are close.
func angleBetween(p, q geom.Quaternion) float32 {
	d := p.Inverted().Mult(q)
	sin := geom.NewVector3(d.X, d.Y, d.Z).Magnitude()
	return float32(2 * math.Atan2(float64(sin), math.Abs(float64(d.W))))
}
