package collide

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/bvh"
	"github.com/facet3d/facet/internal/space"
)

// A SweptAABB is the volume that a box passes through on a straight move. Every query of a BVH is one:
// a ray's box is a point, and an overlap test's move is zero.
type SweptAABB struct {
	Box  geom.Box
	Move geom.Vector3
}

// sweptBounds returns a volume that holds a shape. A slanting capsule fills little of its AABB, so it is
// bounded as a sphere swept along its segment.
func sweptBounds(s Shape) SweptAABB {
	if s.core == segment {
		sphere := Capsule(s.a, s.a, s.radius)
		return SweptAABB{sphere.Bounds(), s.b.Sub(s.a).Narrow()}
	}
	return SweptAABB{Box: s.Bounds()}
}

// Valid reports whether the volume is finite and not empty.
func (s SweptAABB) Valid() bool {
	return s.Box.Size().IsFinite() && s.Move.IsFinite() && !s.Box.IsEmpty()
}

// ToLocal returns a volume that holds this one in the local space of a transform. It reports false if the
// transform is singular.
func (s SweptAABB) ToLocal(world *space.Affine) (SweptAABB, bool) {
	inverse, ok := world.Inverse()
	return s.transformed(&inverse), ok
}

func (s SweptAABB) transformed(by *space.Affine) SweptAABB {
	box := s.padded()
	return SweptAABB{by.Box(&box), by.Direction(s.Move)}
}

// padded returns the box with a margin for the rounding of float32.
func (s *SweptAABB) padded() geom.Box {
	extent := s.Box.Min.Abs().Max(s.Box.Max.Abs()).Add(s.Move.Abs())
	return space.Pad(s.Box, 1e-6*max(extent.X, extent.Y, extent.Z))
}

// AppendCandidates appends the items of a tree that may touch the volume.
func (s *SweptAABB) AppendCandidates(dst []int32, tree *bvh.Tree) []int32 {
	box := s.padded()
	if s.Move.IsZero() {
		return tree.AppendOverlapping(dst, &box)
	}
	return tree.AppendAlong(dst, &box, s.Move)
}
