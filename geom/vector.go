// Package geom holds Facet's vectors, quaternions, matrices and boxes: small float32 values whose
// methods return a result and change nothing.
//
// Space is right-handed with +Y up. Angles are radians, counter-clockwise when the axis points at you.
package geom

import "math"

// A Vector2 is a point or direction in a plane, such as a texture coordinate.
type Vector2 struct{ X, Y float32 }

// Add returns v + w.
func (v Vector2) Add(w Vector2) Vector2 { return Vector2{v.X + w.X, v.Y + w.Y} }

// Sub returns v − w.
func (v Vector2) Sub(w Vector2) Vector2 { return Vector2{v.X - w.X, v.Y - w.Y} }

// Scale returns v times k.
func (v Vector2) Scale(k float32) Vector2 { return Vector2{v.X * k, v.Y * k} }

// A Vector3 is a point or direction in space.
type Vector3 struct{ X, Y, Z float32 }

// NewVector3 returns the vector (x, y, z).
func NewVector3(x, y, z float32) Vector3 { return Vector3{x, y, z} }

// Add returns v + w.
func (v Vector3) Add(w Vector3) Vector3 { return Vector3{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v − w.
func (v Vector3) Sub(w Vector3) Vector3 { return Vector3{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Scale returns v times k.
func (v Vector3) Scale(k float32) Vector3 { return Vector3{v.X * k, v.Y * k, v.Z * k} }

// Mult multiplies v and w component by component.
func (v Vector3) Mult(w Vector3) Vector3 { return Vector3{v.X * w.X, v.Y * w.Y, v.Z * w.Z} }

// Invert returns −v.
func (v Vector3) Invert() Vector3 { return Vector3{-v.X, -v.Y, -v.Z} }

// Dot returns the dot product of v and w.
func (v Vector3) Dot(w Vector3) float32 { return v.X*w.X + v.Y*w.Y + v.Z*w.Z }

// Cross returns the cross product v × w.
func (v Vector3) Cross(w Vector3) Vector3 {
	return Vector3{v.Y*w.Z - v.Z*w.Y, v.Z*w.X - v.X*w.Z, v.X*w.Y - v.Y*w.X}
}

// Magnitude returns the length of v.
func (v Vector3) Magnitude() float32 {
	// The squares may not fit a float32.
	x := float64(v.X)
	y := float64(v.Y)
	z := float64(v.Z)
	return float32(math.Sqrt(x*x + y*y + z*z))
}

// MagnitudeSquared returns the square of v's length.
func (v Vector3) MagnitudeSquared() float32 { return v.Dot(v) }

// Distance returns the distance between the points v and w.
func (v Vector3) Distance(w Vector3) float32 { return v.Sub(w).Magnitude() }

// DistanceSquared returns the square of the distance between the points v and w.
func (v Vector3) DistanceSquared(w Vector3) float32 { return v.Sub(w).MagnitudeSquared() }

// Unit returns v normalized to length 1, or zero if v has no direction.
func (v Vector3) Unit() Vector3 {
	length := v.Magnitude()
	if !(length > 0 && length <= math.MaxFloat32) {
		return Vector3{}
	}
	return Vector3{v.X / length, v.Y / length, v.Z / length}
}

// Lerp interpolates linearly: it returns the point a fraction t of the way from v to w.
func (v Vector3) Lerp(w Vector3, t float32) Vector3 { return v.Add(w.Sub(v).Scale(t)) }

// Abs returns v with each component made positive.
func (v Vector3) Abs() Vector3 { return Vector3{abs(v.X), abs(v.Y), abs(v.Z)} }

// Min returns the lesser of each pair of components. A NaN in w is ignored.
func (v Vector3) Min(w Vector3) Vector3 {
	return Vector3{lesser(v.X, w.X), lesser(v.Y, w.Y), lesser(v.Z, w.Z)}
}

// Max returns the greater of each pair of components. A NaN in w is ignored.
func (v Vector3) Max(w Vector3) Vector3 {
	return Vector3{greater(v.X, w.X), greater(v.Y, w.Y), greater(v.Z, w.Z)}
}

// IsZero reports whether every component is zero.
func (v Vector3) IsZero() bool { return v == Vector3{} }

// IsFinite reports whether no component is infinite or NaN.
func (v Vector3) IsFinite() bool { return v.X*0+v.Y*0+v.Z*0 == 0 }

// perpendicular returns some unit vector orthogonal to the unit vector v.
func (v Vector3) perpendicular() Vector3 {
	if abs(v.X) < 0.9 {
		return Vector3{X: 1}.Sub(v.Scale(v.X)).Unit()
	}
	return Vector3{Y: 1}.Sub(v.Scale(v.Y)).Unit()
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func lesser(a, b float32) float32 {
	if b < a {
		return b
	}
	return a
}

func greater(a, b float32) float32 {
	if b > a {
		return b
	}
	return a
}
