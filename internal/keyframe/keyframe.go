// Package keyframe samples animation tracks as glTF defines them, and moves playheads along them.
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

// A Cursor remembers where in a track the last sample fell, since the next is seldom far off.
// Any value that is not negative will do to begin with.
type Cursor int32

// locate returns the last key at or before time, and how far time is towards the next.
func (t *Track) locate(time float32, at *Cursor) (key int, fraction float32) {
	times := t.Times
	last := len(t.Times) - 1
	switch key = int(*at); {
	case time >= times[last]:
		return last, 0
	case !(time >= times[0]):
		return 0, 0
	case key >= last || time < times[key]:
		key = t.search(time)
	case time >= times[key+1]:
		key++
		if time >= times[key+1] {
			key = t.search(time)
		}
	}
	*at = Cursor(key)
	if t.Interpolation == Step {
		return key, 0
	}
	return key, (time - times[key]) / (times[key+1] - times[key])
}

func (t *Track) search(time float32) int {
	return sort.Search(len(t.Times), func(i int) bool { return t.Times[i] > time }) - 1
}

func (t *Track) slot(i int) []float32 { return t.Values[i*t.Width:][:t.Width] }

func (t *Track) value(key int) []float32 {
	if t.Interpolation == CubicSpline {
		return t.slot(3*key + 1)
	}
	return t.slot(key)
}

// Sample sets dst, which is Width long, to the value at a time.
func (t *Track) Sample(dst []float32, time float32, at *Cursor) {
	key, f := t.locate(time, at)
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
		leave := t.slot(3*key + 2)
		arrive := t.slot(3*key + 3)
		share := f * f * (3 - 2*f)
		leaving := span * f * (1 - f) * (1 - f)
		arriving := span * f * f * (f - 1)
		for i, to := range t.value(key + 1) {
			dst[i] = from[i] + (to-from[i])*share + leave[i]*leaving + arrive[i]*arriving
		}
	}
}

// Vector samples a track of width 3.
func (t *Track) Vector(time float32, at *Cursor) geom.Vector3 {
	var v [3]float32
	t.Sample(v[:], time, at)
	return geom.NewVector3(v[0], v[1], v[2])
}

// Rotation samples a track of quaternions. Linear keys are joined by the shorter arc.
func (t *Track) Rotation(time float32, at *Cursor) geom.Quaternion {
	if t.Interpolation == CubicSpline {
		var q [4]float32
		t.Sample(q[:], time, at)
		return quaternion(q[:]).Unit()
	}
	key, f := t.locate(time, at)
	if f == 0 {
		return quaternion(t.value(key)).Unit()
	}
	return quaternion(t.value(key)).Slerp(quaternion(t.value(key+1)), f)
}

func quaternion(v []float32) geom.Quaternion {
	return geom.Quaternion{X: v[0], Y: v[1], Z: v[2], W: v[3]}
}
