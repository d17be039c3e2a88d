package character

import (
	"github.com/facet3d/facet/internal/collide"
	"github.com/facet3d/facet/internal/space"
)

// These apply float32 transforms in float64, so that a rider does not drift by their rounding.

// ToWorld transforms a point out of a frame of reference.
func ToWorld(frame *space.Affine, p Vec) Vec {
	x, y, z := axesOf(frame)
	return x.Scale(p.X).Add(y.Scale(p.Y)).Add(z.Scale(p.Z)).Add(collide.Widen(frame.Origin))
}

// ToLocal undoes [ToWorld], by Cramer's rule. For a frame that is flat or not finite it returns p and false.
func ToLocal(frame *space.Affine, p Vec) (local Vec, ok bool) {
	x, y, z := axesOf(frame)
	offset := p.Sub(collide.Widen(frame.Origin))
	local = Vec{X: offset.Dot(y.Cross(z)), Y: offset.Dot(z.Cross(x)), Z: offset.Dot(x.Cross(y))}
	local = local.Scale(1 / x.Dot(y.Cross(z)))
	if !local.Finite() {
		return p, false
	}
	return local, true
}

// Carried returns how far a point goes with a frame that moves from one transform to another.
func Carried(from, to *space.Affine, p Vec) Vec {
	if *from == *to {
		return Vec{}
	}
	local, ok := ToLocal(from, p)
	moved := ToWorld(to, local).Sub(p)
	if !ok || !moved.Finite() {
		return Vec{}
	}
	return moved
}

// Refine returns a float32 point with the precision that it had before rounding, on each axis that is unchanged.
func Refine(rounded, precise Vec) Vec {
	axis := func(rounded, precise float64) float64 {
		if float32(precise) == float32(rounded) {
			return precise
		}
		return rounded
	}
	return Vec{X: axis(rounded.X, precise.X), Y: axis(rounded.Y, precise.Y), Z: axis(rounded.Z, precise.Z)}
}

func axesOf(frame *space.Affine) (x, y, z Vec) {
	return collide.Widen(frame.X), collide.Widen(frame.Y), collide.Widen(frame.Z)
}
