package bvh

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

// AppendInFrustum appends the items whose boxes may touch f, in no particular order. It is hierarchical
// frustum culling: a subtree is not tested against the planes that it is wholly inside.
func (t *Tree) AppendInFrustum(dst []int32, f *space.Frustum) []int32 {
	if t.size == 0 {
		return dst
	}
	return t.appendVisible(dst, t.root, f, space.AllPlanes)
}

func (t *Tree) appendVisible(dst []int32, index int32, f *space.Frustum, planes space.Planes) []int32 {
	n := &t.nodes[index]
	if planes == 0 && n.leaf {
		return append(dst, n.ids[:n.count]...)
	}
	for i, id := range n.ids[:n.count] {
		straddled, touches := planes, true
		if planes != 0 {
			straddled, touches = f.Test(&n.boxes[i], planes)
		}
		switch {
		case !touches:
		case n.leaf:
			dst = append(dst, id)
		default:
			dst = t.appendVisible(dst, id, f, straddled)
		}
	}
	return dst
}

// AppendOverlapping appends the items whose boxes touch box, in no particular order.
func (t *Tree) AppendOverlapping(dst []int32, box *geom.Box) []int32 {
	if t.size == 0 {
		return dst
	}
	return t.appendTouching(dst, t.root, box)
}

func (t *Tree) appendTouching(dst []int32, index int32, box *geom.Box) []int32 {
	n := &t.nodes[index]
	for i, id := range n.ids[:n.count] {
		switch {
		case !Touch(&n.boxes[i], box):
		case n.leaf:
			dst = append(dst, id)
		default:
			dst = t.appendTouching(dst, id, box)
		}
	}
	return dst
}

// Touch reports whether two boxes have a point in common.
func Touch(a, b *geom.Box) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X && a.Min.Z <= b.Max.Z && b.Min.Z <= a.Max.Z && a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y
}

// AppendAlong appends the items whose boxes a box touches on a straight move, in no particular order.
func (t *Tree) AppendAlong(dst []int32, box *geom.Box, move geom.Vector3) []int32 {
	if t.size == 0 {
		return dst
	}
	half := box.Size().Scale(0.5)
	s := sweptBox{centre: box.Min.Add(half).Add(move.Scale(0.5)), half: half, move: move.Scale(0.5)}
	s.length = s.move.Abs()
	s.bounds = geom.Box{Min: s.centre.Sub(half).Sub(s.length), Max: s.centre.Add(half).Add(s.length)}
	return t.appendAlong(dst, t.root, &s)
}

// A sweptBox is a swept AABB, given about the middle of its move.
type sweptBox struct {
	bounds                     geom.Box
	centre, half, move, length geom.Vector3 // move is half the whole, and length its size on each axis.
}

// touches is a separating axis test (SAT). Unlike the slab test it does not partition, so a move along a face is no special case.
func (s *sweptBox) touches(b *geom.Box) bool {
	if !Touch(b, &s.bounds) {
		return false
	}
	half := b.Size().Scale(0.5)
	apart := b.Min.Add(half).Sub(s.centre).Cross(s.move).Abs()
	extent := half.Add(s.half)
	l := &s.length
	return apart.X <= extent.Y*l.Z+extent.Z*l.Y && apart.Y <= extent.Z*l.X+extent.X*l.Z && apart.Z <= extent.X*l.Y+extent.Y*l.X
}

func (t *Tree) appendAlong(dst []int32, index int32, s *sweptBox) []int32 {
	n := &t.nodes[index]
	for i, id := range n.ids[:n.count] {
		switch {
		case !s.touches(&n.boxes[i]):
		case n.leaf:
			dst = append(dst, id)
		default:
			dst = t.appendAlong(dst, id, s)
		}
	}
	return dst
}
