package geom

import "math"

// A Quaternion of length 1 is a rotation. The identity is Quaternion{W: 1}.
type Quaternion struct{ X, Y, Z, W float32 }

// NewQuaternionFromAxisAngle returns a rotation by angle radians about axis.
// An axis with no direction gives the identity.
func NewQuaternionFromAxisAngle(axis Vector3, angle float32) Quaternion {
	axis = axis.Unit()
	if axis.IsZero() {
		return Quaternion{W: 1}
	}
	sin, cos := math.Sincos(float64(angle) / 2)
	axis = axis.Scale(float32(sin))
	return Quaternion{axis.X, axis.Y, axis.Z, float32(cos)}
}

// Mult returns the rotation that applies q first and r second, in the order of [Matrix4.Mult].
func (q Quaternion) Mult(r Quaternion) Quaternion {
	return Quaternion{
		r.W*q.X + r.X*q.W + r.Y*q.Z - r.Z*q.Y,
		r.W*q.Y - r.X*q.Z + r.Y*q.W + r.Z*q.X,
		r.W*q.Z + r.X*q.Y - r.Y*q.X + r.Z*q.W,
		r.W*q.W - r.X*q.X - r.Y*q.Y - r.Z*q.Z,
	}
}

// Inverted returns the rotation that undoes q: its conjugate.
func (q Quaternion) Inverted() Quaternion { return Quaternion{-q.X, -q.Y, -q.Z, q.W} }

// Dot returns the dot product of q and r: ±1 when they are the same rotation.
func (q Quaternion) Dot(r Quaternion) float32 { return q.X*r.X + q.Y*r.Y + q.Z*r.Z + q.W*r.W }

// Unit returns q normalized, or the identity if that is impossible.
func (q Quaternion) Unit() Quaternion {
	square := q.Dot(q)
	if !(square > 0 && square <= math.MaxFloat32) {
		return Quaternion{W: 1}
	}
	k := float32(1 / math.Sqrt(float64(square)))
	return Quaternion{q.X * k, q.Y * k, q.Z * k, q.W * k}
}

// RotateVec returns v rotated by q.
func (q Quaternion) RotateVec(v Vector3) Vector3 {
	axis := Vector3{q.X, q.Y, q.Z}
	t := axis.Cross(v).Scale(2)
	return v.Add(t.Scale(q.W)).Add(axis.Cross(t))
}

// Slerp is spherical linear interpolation: the rotation a fraction t from q to r, along the shorter arc.
func (q Quaternion) Slerp(r Quaternion, t float32) Quaternion {
	cos := q.Dot(r)
	a, b := 1-t, t
	// Above this cosine, normalized lerp is within 1e-5 radians of slerp, and avoids dividing by a tiny sine.
	if c := float64(abs(cos)); c < 0.999 {
		angle := math.Acos(c)
		sin := math.Sqrt(1 - c*c)
		a = float32(math.Sin(float64(a)*angle) / sin)
		b = float32(math.Sin(float64(b)*angle) / sin)
	}
	if cos < 0 {
		b = -b
	}
	return Quaternion{a*q.X + b*r.X, a*q.Y + b*r.Y, a*q.Z + b*r.Z, a*q.W + b*r.W}.Unit()
}

// Axes returns where q takes +X, +Y and +Z.
func (q Quaternion) Axes() (x, y, z Vector3) {
	xx := 2 * q.X * q.X
	yy := 2 * q.Y * q.Y
	zz := 2 * q.Z * q.Z
	xy := 2 * q.X * q.Y
	xz := 2 * q.X * q.Z
	yz := 2 * q.Y * q.Z
	wx := 2 * q.W * q.X
	wy := 2 * q.W * q.Y
	wz := 2 * q.W * q.Z
	return Vector3{1 - yy - zz, xy + wz, xz - wy}, Vector3{xy - wz, 1 - xx - zz, yz + wx}, Vector3{xz + wy, yz - wx, 1 - xx - yy}
}

// ToMatrix4 returns q as a rotation matrix.
func (q Quaternion) ToMatrix4() Matrix4 {
	x, y, z := q.Axes()
	return NewMatrix4FromAxes(x, y, z, Vector3{})
}

// quaternionFromAxes inverts Axes. It builds on whichever component is largest, which keeps the
// result accurate at every angle (Shepperd's method).
func quaternionFromAxes(x, y, z Vector3) Quaternion {
	switch {
	case x.X+y.Y+z.Z > 0:
		return Quaternion{y.Z - z.Y, z.X - x.Z, x.Y - y.X, 1 + x.X + y.Y + z.Z}.Unit()
	case x.X >= y.Y && x.X >= z.Z:
		return Quaternion{1 + x.X - y.Y - z.Z, x.Y + y.X, z.X + x.Z, y.Z - z.Y}.Unit()
	case y.Y >= z.Z:
		return Quaternion{x.Y + y.X, 1 - x.X + y.Y - z.Z, y.Z + z.Y, z.X - x.Z}.Unit()
	default:
		return Quaternion{z.X + x.Z, y.Z + z.Y, 1 - x.X - y.Y + z.Z, x.Y - y.X}.Unit()
	}
}
