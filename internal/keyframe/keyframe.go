// Package keyframe samples animation tracks as glTF defines them.
package keyframe

import (
	"sort"

	"github.com/facet3d/facet/geom"
)

// An Interpolation says how a track passes from key to key.
type Interpolation uint8

// The interpolations.
const (
	Linear Interpolation = iota
	Step
	CubicSpline
)

// A Track is a value that changes over time. Before its first key and after its last it holds still.
type Track struct {
	Interpolation Interpolation
	Times         []float32 // At least one, and never decreasing.
	Width         int       // Floats in a value.

	// Values holds a value for each time or, for CubicSpline, three: in-tangent, value, out-tangent.
	Values []float32
}

// locate returns the last key at or before time, and how far time is towards the next.
func (t *Track) locate(time float32) (key int, fraction float32) {
	next := sort.Search(len(t.Times), func(i int) bool { return t.Times[i] > time })
	if next == 0 || next == len(t.Times) || t.Interpolation == Step {
		return max(next-1, 0), 0
	}
	return next - 1, (time - t.Times[next-1]) / (t.Times[next] - t.Times[next-1])
}

func (t *Track) slot(i int) []float32 { return t.Values[i*t.Width:][:t.Width] }

func (t *Track) value(key int) []float32 {
	if t.Interpolation == CubicSpline {
		return t.slot(3*key + 1)
	}
	return t.slot(key)
}

// Sample sets dst, which is Width long, to the value at a time.
func (t *Track) Sample(dst []float32, time float32) {
	key, f := t.locate(time)
	from := t.value(key)
	switch {
	case f == 0:
		copy(dst, from)
	case t.Interpolation == Linear:
		for i, to := range t.value(key + 1) {
			dst[i] = from[i] + (to-from[i])*f
		}
	default: // Hermite's basis. Tangents are per second.
		span := t.Times[key+1] - t.Times[key]
		leave, arrive := t.slot(3*key+2), t.slot(3*key+3)
		share, leaving, arriving := f*f*(3-2*f), span*f*(1-f)*(1-f), span*f*f*(f-1)
		for i, to := range t.value(key + 1) {
			dst[i] = from[i] + (to-from[i])*share + leave[i]*leaving + arrive[i]*arriving
		}
	}
}

// Vector samples a track of width 3.
func (t *Track) Vector(time float32) geom.Vector3 {
	var v [3]float32
	t.Sample(v[:], time)
	return geom.NewVector3(v[0], v[1], v[2])
}

// Rotation samples a track of quaternions. Linear keys are joined by the shorter arc.
func (t *Track) Rotation(time float32) geom.Quaternion {
	if t.Interpolation == CubicSpline {
		var q [4]float32
		t.Sample(q[:], time)
		return quaternion(q[:]).Unit()
	}
	key, f := t.locate(time)
	if f == 0 {
		return quaternion(t.value(key)).Unit()
	}
	return quaternion(t.value(key)).Slerp(quaternion(t.value(key+1)), f)
}

func quaternion(v []float32) geom.Quaternion {
	return geom.Quaternion{X: v[0], Y: v[1], Z: v[2], W: v[3]}
}
