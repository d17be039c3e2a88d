// Package space holds the forms of geom's values that per-frame code wants: a transform without
// its constant column, passed by pointer, and a view's bounding planes.
package space

import (
	"cmp"
	"math"

	"github.com/facet3d/facet/geom"
)

// An Affine is a transform given by where it takes the three axes and the origin.
type Affine struct{ X, Y, Z, Origin geom.Vector3 }

// Identity returns the transform that changes nothing.
func Identity() Affine {
	return Affine{X: geom.Vector3{X: 1}, Y: geom.Vector3{Y: 1}, Z: geom.Vector3{Z: 1}}
}

// FromMatrix converts m.
func FromMatrix(m geom.Matrix4) Affine {
	row := func(i int) geom.Vector3 { return geom.NewVector3(m[i][0], m[i][1], m[i][2]) }
	return Affine{row(0), row(1), row(2), row(3)}
}

// Matrix converts a.
func (a *Affine) Matrix() geom.Matrix4 { return geom.NewMatrix4FromAxes(a.X, a.Y, a.Z, a.Origin) }

// Compose sets a to a scale, then a rotation, then a move.
func (a *Affine) Compose(position geom.Vector3, rotation geom.Quaternion, scale geom.Vector3) {
	x, y, z := rotation.Axes()
	a.X = x.Scale(scale.X)
	a.Y = y.Scale(scale.Y)
	a.Z = z.Scale(scale.Z)
	a.Origin = position
}

// Direction transforms v without moving it.
func (a *Affine) Direction(v geom.Vector3) geom.Vector3 {
	return geom.Vector3{
		X: v.X*a.X.X + v.Y*a.Y.X + v.Z*a.Z.X,
		Y: v.X*a.X.Y + v.Y*a.Y.Y + v.Z*a.Z.Y,
		Z: v.X*a.X.Z + v.Y*a.Y.Z + v.Z*a.Z.Z,
	}
}

// TransposedDirection transforms v by the transpose of a's axes, which undoes a rotation.
func (a *Affine) TransposedDirection(v geom.Vector3) geom.Vector3 {
	return geom.Vector3{X: a.X.Dot(v), Y: a.Y.Dot(v), Z: a.Z.Dot(v)}
}

// Point transforms p.
func (a *Affine) Point(p geom.Vector3) geom.Vector3 { return a.Direction(p).Add(a.Origin) }

// Concat sets a to the transform that applies first and then second. first may be a itself.
func (a *Affine) Concat(first, second *Affine) {
	a.X = second.Direction(first.X)
	a.Y = second.Direction(first.Y)
	a.Z = second.Direction(first.Z)
	a.Origin = second.Direction(first.Origin).Add(second.Origin)
}

// Box returns the smallest box around the transformed b (Arvo's method).
func (a *Affine) Box(b *geom.Box) geom.Box {
	if b.IsEmpty() {
		return geom.EmptyBox()
	}
	half := b.Size().Scale(0.5)
	centre := a.Direction(b.Min.Add(half)).Add(a.Origin)
	reach := a.X.Abs().Scale(half.X).Add(a.Y.Abs().Scale(half.Y)).Add(a.Z.Abs().Scale(half.Z))
	return geom.Box{Min: centre.Sub(reach), Max: centre.Add(reach)}
}

// Transposed returns the inverse of a's rotation, with no translation. a must not scale.
func (a *Affine) Transposed() Affine {
	return Affine{X: geom.NewVector3(a.X.X, a.Y.X, a.Z.X), Y: geom.NewVector3(a.X.Y, a.Y.Y, a.Z.Y), Z: geom.NewVector3(a.X.Z, a.Y.Z, a.Z.Z)}
}

// Determinant returns the factor by which a scales volumes. It is negative if a mirrors.
func (a *Affine) Determinant() float32 { return a.X.Dot(a.Y.Cross(a.Z)) }

// Flatness is the least ratio of the smallest singular value to the greatest that float32 can tell from zero.
const Flatness = 1e-6

// Cofactors returns the cofactor matrix of a's axes, at some positive scale, and their handedness: 1, or −1 if
// they mirror, or 0 if they flatten space to within rounding. The cofactors are the inverse transpose times the
// determinant, so they transform normals, and do so even where there is no inverse.
func (a *Affine) Cofactors() (cofactors Affine, handedness int) {
	size := a.X.MagnitudeSquared() + a.Y.MagnitudeSquared() + a.Z.MagnitudeSquared()
	if !(0 < size && size <= math.MaxFloat32) {
		return Affine{}, 0
	}
	unit := float32(1 / math.Sqrt(float64(size))) // Keeps the products below within range.
	x := a.X.Scale(unit)
	y := a.Y.Scale(unit)
	z := a.Z.Scale(unit)
	cofactors = Affine{X: y.Cross(z), Y: z.Cross(x), Z: x.Cross(y)}
	determinant := x.Dot(cofactors.X)
	area := cofactors.X.MagnitudeSquared() + cofactors.Y.MagnitudeSquared() + cofactors.Z.MagnitudeSquared()
	if determinant*determinant <= Flatness*Flatness*area {
		return cofactors, 0
	}
	return cofactors, cmp.Compare(determinant, 0)
}

// Similarity reports whether a keeps angles, as rotations, mirrors and uniform scales do, even a scale of zero.
// If so it returns the sign of a's determinant too, and otherwise 0.
func (a *Affine) Similarity() (handedness int, ok bool) {
	// It allows for the rounding in exported files, and lets a normal stray by under a third of a degree.
	const tolerance = 0.004

	xx := a.X.Dot(a.X)
	stretch := geom.NewVector3(a.Y.Dot(a.Y)-xx, a.Z.Dot(a.Z)-xx, 0).Abs()
	shear := geom.NewVector3(a.Y.Dot(a.Z), a.Z.Dot(a.X), a.X.Dot(a.Y)).Abs()
	if stretch.X+stretch.Y+shear.X+shear.Y+shear.Z > tolerance*xx {
		return 0, false
	}
	return cmp.Compare(a.Determinant(), 0), true
}

// Inverse returns the transform that undoes a or, if a flattens space, the identity and false.
func (a *Affine) Inverse() (inverse Affine, ok bool) {
	inverse = FromMatrix(a.Matrix().Inverted())
	// The identity stands for failure, but is also the rounded inverse of what is all but that.
	return inverse, inverse != Identity() || a.X.Distance(inverse.X)+a.Y.Distance(inverse.Y)+a.Z.Distance(inverse.Z) < 1e-6
}

// Scale returns the lengths of a's axes.
func (a *Affine) Scale() geom.Vector3 {
	return geom.NewVector3(a.X.Magnitude(), a.Y.Magnitude(), a.Z.Magnitude())
}

// MaxScale returns the most that a lengthens anything, or a little more if it shears: Gershgorin's
// bound on its greatest singular value.
func (a *Affine) MaxScale() float32 {
	shear := geom.NewVector3(a.Y.Dot(a.Z), a.Z.Dot(a.X), a.X.Dot(a.Y)).Abs()
	most := max(a.X.Dot(a.X)+shear.Y+shear.Z, a.Y.Dot(a.Y)+shear.Z+shear.X, a.Z.Dot(a.Z)+shear.X+shear.Y)
	return float32(math.Sqrt(float64(most)))
}
