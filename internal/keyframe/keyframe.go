// Package keyframe samples animation tracks as glTF defines them, and moves playheads along them.
package keyframe

import (
	"sort"

	"github.com/facet3d/facet/geom"
)

// An Interpolation says how a track passes from key to key.
type Interpolation uint8

// The interpolations. CubicSpline is a cubic Hermite spline with explicit tangents.
const (
	Linear Interpolation = iota
	Step
	CubicSpline
)

// A Track is a value that changes over time. Before its first key and after its last it is constant.
type Track struct {
	Interpolation Interpolation
	Times         []float32 // At least one, and never decreasing.
	Width         int       // Floats in a value.

	// Values holds a value for each time or, for CubicSpline, three: in-tangent, value, out-tangent.
	Values []float32
}

// A Cursor caches the key of a track's last sample, which saves the binary search while playback
// moves forwards. Any value that is not negative is a valid start.
type Cursor int32

// locate returns the last key at or before time, and the fraction of the way to the next.
func (t *Track) locate(time float32, cursor *Cursor) (key int, fraction float32) {
	times := t.Times
	last := len(t.Times) - 1
	switch key = int(*cursor); {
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
	*cursor = Cursor(key)
	if t.Interpolation == Step {
		return key, 0
	}
	return key, (time - times[key]) / (times[key+1] - times[key])
}

func (t *Track) search(time float32) int {
	return sort.Search(len(t.Times), func(i int) bool { return t.Times[i] > time }) - 1
}

// element returns the i-th value or tangent.
func (t *Track) element(i int) []float32 { return t.Values[i*t.Width:][:t.Width] }

func (t *Track) value(key int) []float32 {
	if t.Interpolation == CubicSpline {
		return t.element(3*key + 1)
	}
	return t.element(key)
}

// Sample sets dst, which is Width long, to the value at a time.
func (t *Track) Sample(dst []float32, time float32, cursor *Cursor) {
	key, f := t.locate(time, cursor)
	from := t.value(key)
	switch {
	case f == 0:
		copy(dst, from)
	case t.Interpolation == Linear:
		for i, to := range t.value(key + 1) {
			dst[i] = from[i] + (to-from[i])*f
		}
	default: // The cubic Hermite basis, with h00 = 1 − h01. Tangents are per second.
		span := t.Times[key+1] - t.Times[key]
		outTangent := t.element(3*key + 2)
		inTangent := t.element(3*key + 3)
		h01 := f * f * (3 - 2*f)
		h10 := span * f * (1 - f) * (1 - f)
		h11 := span * f * f * (f - 1)
		for i, to := range t.value(key + 1) {
			dst[i] = from[i] + (to-from[i])*h01 + outTangent[i]*h10 + inTangent[i]*h11
		}
	}
}

// Vector samples a track of width 3.
func (t *Track) Vector(time float32, cursor *Cursor) geom.Vector3 {
	var v [3]float32
	t.Sample(v[:], time, cursor)
	return Vector(v[:])
}

// Rotation samples a track of quaternions. Linear keys are joined by slerp along the shorter arc;
// a spline is evaluated by component and then normalized.
func (t *Track) Rotation(time float32, cursor *Cursor) geom.Quaternion {
	if t.Interpolation == CubicSpline {
		var q [4]float32
		t.Sample(q[:], time, cursor)
		return Quaternion(q[:]).Unit()
	}
	key, f := t.locate(time, cursor)
	if f == 0 {
		return Quaternion(t.value(key)).Unit()
	}
	return Quaternion(t.value(key)).Slerp(Quaternion(t.value(key+1)), f)
}

// Quaternion reads a value of width 4.
func Quaternion(v []float32) geom.Quaternion {
	return geom.Quaternion{X: v[0], Y: v[1], Z: v[2], W: v[3]}
}

// Vector reads a value of width 3.
func Vector(v []float32) geom.Vector3 { return geom.NewVector3(v[0], v[1], v[2]) }

// PutVector writes a value of width 3.
func PutVector(dst []float32, v geom.Vector3) {
	dst[0] = v.X
	dst[1] = v.Y
	dst[2] = v.Z
}

// PutQuaternion writes a value of width 4.
func PutQuaternion(dst []float32, q geom.Quaternion) {
	dst[0] = q.X
	dst[1] = q.Y
	dst[2] = q.Z
	dst[3] = q.W
}
