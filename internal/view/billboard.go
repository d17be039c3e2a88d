package view

import (
	"math"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

// A Billboard is a way to turn a mesh so that its +Z faces the view.
type Billboard uint8

// The kinds of billboard.
const (
	NoBillboard   Billboard = iota
	ScreenAligned           // Takes the view's own axes.
	Cylindrical             // Turns about the world's Y only.
	Spherical               // Points at the eye, with no roll.
)

// Face replaces a transform's rotation with a billboard's, and keeps its scale. A matrix does not tell
// which of its axes were flipped, so their signs are given, and any other mirroring flips X.
func (v *View) Face(world *space.Affine, kind Billboard, signs geom.Vector3) {
	scale := world.Scale()
	scale = geom.NewVector3(copySign(scale.X, signs.X), copySign(scale.Y, signs.Y), copySign(scale.Z, signs.Z))
	if mirrors := scale.X*scale.Y*scale.Z < 0; mirrors != (world.Determinant() < 0) {
		scale.X = -scale.X
	}
	x, y, z := v.billboardAxes(world.Origin, kind)
	world.X = x.Scale(scale.X)
	world.Y = y.Scale(scale.Y)
	world.Z = z.Scale(scale.Z)
}

func (v *View) billboardAxes(position geom.Vector3, kind Billboard) (x, y, z geom.Vector3) {
	if kind == ScreenAligned {
		return v.Eye.X, v.Eye.Y, v.Eye.Z
	}
	z = v.Eye.Origin.Sub(position).Unit()
	if v.Projection.Orthographic || z.IsZero() {
		z = v.Eye.Z
	}
	up := geom.Vector3{Y: 1}
	x = up.Cross(z)
	if x.MagnitudeSquared() < 1e-8 { // From straight above, the screen says which way is right.
		x = geom.NewVector3(v.Eye.X.X, 0, v.Eye.X.Z)
		if x.IsZero() {
			x.X = 1
		}
	}
	x = x.Unit()
	if kind == Cylindrical {
		return x, up, x.Cross(up)
	}
	return x, z.Cross(x), z
}

// Roll turns a billboard about its own Z, and keeps its scale.
func Roll(world *space.Affine, angle float32) {
	sin, cos := math.Sincos(float64(angle))
	x, y := world.X, world.Y
	world.X = x.Scale(float32(cos)).Add(y.Unit().Scale(x.Magnitude() * float32(sin)))
	world.Y = y.Scale(float32(cos)).Sub(x.Unit().Scale(y.Magnitude() * float32(sin)))
}

// BillboardBounds returns a box in the world that holds a billboard whichever way it faces.
func BillboardBounds(world *space.Affine, local *geom.Box) geom.Box {
	radius := local.Min.Abs().Max(local.Max.Abs()).Mult(world.Scale()).Magnitude()
	return space.BoxAround(world.Origin, radius)
}

// TransformBillboardBounds is a.Box for a box that holds billboards of up to some radius. A non-uniform
// scale flattens the box, but not the billboards, which can turn their long side any way.
func TransformBillboardBounds(a *space.Affine, box *geom.Box, radius float32) geom.Box {
	transformed := a.Box(box)
	if radius == 0 || transformed.IsEmpty() {
		return transformed
	}
	scale := a.MaxScale()
	margin := func(x, y, z float32) float32 { return billboardMargin(scale, geom.NewVector3(x, y, z), radius) }
	return space.Expand(transformed, geom.NewVector3(margin(a.X.X, a.Y.X, a.Z.X), margin(a.X.Y, a.Y.Y, a.Z.Y), margin(a.X.Z, a.Y.Z, a.Z.Z)))
}

// WidenForBillboards makes the same allowance in a frustum that has been taken into a's local space.
func WidenForBillboards(f *space.Frustum, a *space.Affine, radius float32) {
	for i := 0; radius > 0 && i < len(f); i++ {
		f[i].Offset += billboardMargin(a.MaxScale(), f[i].Normal, radius)
	}
}

// billboardMargin returns how far a billboard outreaches its box along a direction, which the transform
// scales by the length of axis instead of by maxScale.
func billboardMargin(maxScale float32, axis geom.Vector3, radius float32) float32 {
	return max(maxScale-axis.Magnitude(), 0) * radius
}

func copySign(x, sign float32) float32 { return float32(math.Copysign(float64(x), float64(sign))) }
