package collide

import (
	"math"

	"github.com/facet3d/facet/geom"
)

// A Vec is a point or a direction.
type Vec struct{ X, Y, Z float64 }

// Widen converts v to float64.
func Widen(v geom.Vector3) Vec { return Vec{float64(v.X), float64(v.Y), float64(v.Z)} }

// Narrow converts v to float32.
func (v Vec) Narrow() geom.Vector3 { return geom.NewVector3(float32(v.X), float32(v.Y), float32(v.Z)) }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v − w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Scale returns v times k.
func (v Vec) Scale(k float64) Vec { return Vec{v.X * k, v.Y * k, v.Z * k} }

// Dot returns the dot product.
func (v Vec) Dot(w Vec) float64 { return v.X*w.X + v.Y*w.Y + v.Z*w.Z }

// Cross returns v × w.
func (v Vec) Cross(w Vec) Vec { return Vec{v.Y*w.Z - v.Z*w.Y, v.Z*w.X - v.X*w.Z, v.X*w.Y - v.Y*w.X} }

// Length returns v's length.
func (v Vec) Length() float64 { return math.Sqrt(v.Dot(v)) }

// Unit returns v at length 1, or zero if it has no direction.
func (v Vec) Unit() Vec {
	if length := v.Length(); length > 1e-150 {
		return v.Scale(1 / length)
	}
	return Vec{}
}

// Finite reports whether no component is infinite or NaN.
func (v Vec) Finite() bool { return v.X*0+v.Y*0+v.Z*0 == 0 }

func (v Vec) abs() Vec { return Vec{math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)} }

func (v Vec) min(w Vec) Vec { return Vec{min(v.X, w.X), min(v.Y, w.Y), min(v.Z, w.Z)} }

func (v Vec) max(w Vec) Vec { return Vec{max(v.X, w.X), max(v.Y, w.Y), max(v.Z, w.Z)} }

func axes() [3]Vec { return [3]Vec{{X: 1}, {Y: 1}, {Z: 1}} }

// clamp01 gives 0 for NaN, which is what a division by a zero length needs.
func clamp01(x float64) float64 {
	if x > 0 {
		return min(x, 1)
	}
	return 0
}
