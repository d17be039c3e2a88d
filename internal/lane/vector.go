package lane

import "github.com/facet3d/facet/geom"

// A Vec2 is Kage's vec2 in each lane.
type Vec2 struct{ X, Y Float }

// A Vec3 is Kage's vec3 in each lane.
type Vec3 struct{ X, Y, Z Float }

// A Vec4 is Kage's vec4 in each lane.
type Vec4 struct{ X, Y, Z, W Float }

// Splat2 returns x and y in every lane.
func Splat2(x, y float32) Vec2 { return Vec2{Splat(x), Splat(y)} }

// Splat3 returns v in every lane.
func Splat3(v geom.Vector3) Vec3 { return Vec3{Splat(v.X), Splat(v.Y), Splat(v.Z)} }

// Splat4 returns v and w in every lane.
func Splat4(v geom.Vector3, w float32) Vec4 { return Splat3(v).With(Splat(w)) }

// With returns v with a fourth component.
func (v Vec3) With(w Float) Vec4 { return Vec4{v.X, v.Y, v.Z, w} }

// XYZ returns the first three components.
func (v Vec4) XYZ() Vec3 { return Vec3{v.X, v.Y, v.Z} }

// Add returns v + w.
func (v Vec3) Add(w Vec3) Vec3 { return Vec3{v.X.Add(w.X), v.Y.Add(w.Y), v.Z.Add(w.Z)} }

// Sub returns v − w.
func (v Vec3) Sub(w Vec3) Vec3 { return Vec3{v.X.Sub(w.X), v.Y.Sub(w.Y), v.Z.Sub(w.Z)} }

// Mul multiplies component by component.
func (v Vec3) Mul(w Vec3) Vec3 { return Vec3{v.X.Mul(w.X), v.Y.Mul(w.Y), v.Z.Mul(w.Z)} }

// Scale returns v × k.
func (v Vec3) Scale(k Float) Vec3 { return v.Mul(Vec3{k, k, k}) }

// Lerp goes from v to w as t goes from 0 to 1.
func (v Vec3) Lerp(w Vec3, t Float) Vec3 { return w.Sub(v).Scale(t).Add(v) }

// Min holds each component to a bound.
func (v Vec3) Min(high float32) Vec3 {
	return Vec3{v.X.Min(Splat(high)), v.Y.Min(Splat(high)), v.Z.Min(Splat(high))}
}

// Clamp is Clamp for each component.
func (v Vec3) Clamp(low, high float32) Vec3 {
	return Vec3{v.X.Clamp(low, high), v.Y.Clamp(low, high), v.Z.Clamp(low, high)}
}

// Saturate clamps each component between 0 and 1.
func (v Vec3) Saturate() Vec3 { return v.Clamp(0, 1) }

// Dot returns the dot product.
func (v Vec3) Dot(w Vec3) Float { return v.X.Mul(w.X).Add(v.Y.Mul(w.Y)).Add(v.Z.Mul(w.Z)) }

// Cross returns the cross product.
func (v Vec3) Cross(w Vec3) Vec3 {
	return Vec3{v.Y, v.Z, v.X}.Mul(Vec3{w.Z, w.X, w.Y}).Sub(Vec3{v.Z, v.X, v.Y}.Mul(Vec3{w.Y, w.Z, w.X}))
}

// Transform returns v under the linear map that takes the axes to x, y and z.
func (v Vec3) Transform(x, y, z Vec3) Vec3 { // A row at a time, which takes the fewest registers.
	return Vec3{Vec3{x.X, y.X, z.X}.Dot(v), Vec3{x.Y, y.Y, z.Y}.Dot(v), Vec3{x.Z, y.Z, z.Z}.Dot(v)}
}

// Select3 is Select for each component.
func (m Mask) Select3(a, b Vec3) Vec3 {
	return Vec3{m.Select(a.X, b.X), m.Select(a.Y, b.Y), m.Select(a.Z, b.Z)}
}

// Select2 is Select for two components.
func (m Mask) Select2(a, b Vec2) Vec2 { return Vec2{m.Select(a.X, b.X), m.Select(a.Y, b.Y)} }

// Select4 is Select for four.
func (m Mask) Select4(a, b Vec4) Vec4 { return m.Select3(a.XYZ(), b.XYZ()).With(m.Select(a.W, b.W)) }

// Bytes returns the channels of texels or pixels, from 0 to 255.
func (a Int) Bytes() Vec4 {
	return Vec4{a.Keep(0xff).Float(), a.Shr(8).Keep(0xff).Float(), a.Shr(16).Keep(0xff).Float(), a.Shr(24).Float()}
}

// PackBytes is the inverse of [Int.Bytes], with rounding.
func (v Vec4) PackBytes() Int {
	return v.X.Round().Or(v.Y.Round().Shl(8)).Or(v.Z.Round().Shl(16)).Or(v.W.Round().Shl(24))
}

// Color returns the channels from 0 to 1.
func (a Int) Color() Vec4 { return a.Bytes().Scale(1.0 / 255) }

// PackColor is the inverse of [Int.Color]. It clamps.
func (v Vec4) PackColor() Int { return v.XYZ().Saturate().With(v.W.Saturate()).Scale(255).PackBytes() }

// Add returns v + w.
func (v Vec4) Add(w Vec4) Vec4 { return v.XYZ().Add(w.XYZ()).With(v.W.Add(w.W)) }

// Scale returns v × k.
func (v Vec4) Scale(k float32) Vec4 { return v.XYZ().Scale(Splat(k)).With(v.W.Scale(k)) }

// Set sets one lane. It is for filling a kernel's arguments, and not for kernels.
func (v *Vec3) Set(lane int, p geom.Vector3) { v.X[lane], v.Y[lane], v.Z[lane] = p.X, p.Y, p.Z }
