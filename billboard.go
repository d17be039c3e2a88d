package facet

import (
	"math"

	"github.com/facet3d/facet/internal/space"
)

// A BillboardMode says how the parts that have a material turn about their model's origin, so that
// their +Z faces the camera. The turn replaces the model's rotation and keeps its scale, so a negative
// one flips a sprite.
type BillboardMode uint8

// The billboard modes.
const (
	BillboardModeNone          BillboardMode = iota // No turn.
	BillboardModeFixedVertical                      // Parallel to the screen and upright on it, as a label is.
	BillboardModeHorizontal                         // Only about the world's Y, as a tree does: X/Z billboarding.
	BillboardModeAll                                // Straight at the eye, with no roll: full billboarding.
)

// face turns a transform towards the viewer. A transform does not tell which of its axes were
// flipped, so the signs come from the model's own scale, and any other mirroring flips X.
func (v *viewer) face(world *space.Affine, mode BillboardMode, signs Vector3) {
	scale := world.Scale()
	scale = NewVector3(copySign(scale.X, signs.X), copySign(scale.Y, signs.Y), copySign(scale.Z, signs.Z))
	if mirrors := scale.X*scale.Y*scale.Z < 0; mirrors != (world.Determinant() < 0) {
		scale.X = -scale.X
	}
	x, y, z := v.facing(world.Origin, mode)
	world.X = x.Scale(scale.X)
	world.Y = y.Scale(scale.Y)
	world.Z = z.Scale(scale.Z)
}

// facing returns the axes of a billboard at a place in the world.
func (v *viewer) facing(at Vector3, mode BillboardMode) (x, y, z Vector3) {
	if mode == BillboardModeFixedVertical {
		return v.eye.X, v.eye.Y, v.eye.Z
	}
	z = v.eye.Origin.Sub(at).Unit()
	if v.projection.Orthographic || z.IsZero() {
		z = v.eye.Z
	}
	up := Vector3{Y: 1}
	x = up.Cross(z)
	if x.MagnitudeSquared() < 1e-8 { // From straight above, the screen says which way is right.
		x = NewVector3(v.eye.X.X, 0, v.eye.X.Z)
		if x.IsZero() {
			x.X = 1
		}
	}
	x = x.Unit()
	if mode == BillboardModeHorizontal {
		return x, up, x.Cross(up)
	}
	return x, z.Cross(x), z
}

func copySign(x, sign float32) float32 { return float32(math.Copysign(float64(x), float64(sign))) }

// hasBillboard reports whether any of the mesh's parts is a billboard.
func (m *Mesh) hasBillboard() bool {
	for _, part := range m.MeshParts {
		if part != nil && part.Material != nil && part.Material.BillboardMode != BillboardModeNone {
			return true
		}
	}
	return false
}

// swingBounds returns a box in the world around all the ways that a billboard can face.
func swingBounds(world *space.Affine, local *Box) Box {
	radius := local.Min.Abs().Max(local.Max.Abs()).Mult(world.Scale()).Magnitude()
	return space.BoxAround(world.Origin, radius)
}

// carrySwinging is a.Box for a box that holds billboards of up to some radius. An uneven scale does
// not flatten their reach as it does the box, since they can turn their long side any way.
func carrySwinging(a *space.Affine, box *Box, radius float32) Box {
	carried := a.Box(box)
	if radius == 0 || carried.IsEmpty() {
		return carried
	}
	most := a.MaxScale()
	short := func(x, y, z float32) float32 { return max(most-NewVector3(x, y, z).Magnitude(), 0) * radius }
	return space.Expand(carried, NewVector3(short(a.X.X, a.Y.X, a.Z.X), short(a.X.Y, a.Y.Y, a.Z.Y), short(a.X.Z, a.Y.Z, a.Z.Z)))
}

// widenForSwinging makes the same allowance in a frustum that has been taken inside a.
func widenForSwinging(f *space.Frustum, a *space.Affine, radius float32) {
	for i := 0; radius > 0 && i < len(f); i++ {
		f[i].Offset += max(a.MaxScale()-f[i].Normal.Magnitude(), 0) * radius
	}
}
