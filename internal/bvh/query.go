package bvh

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

// AppendInFrustum appends the items whose boxes may touch f, in no particular order.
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
		cutting, touches := planes, true
		if planes != 0 {
			cutting, touches = f.Test(&n.boxes[i], planes)
		}
		switch {
		case !touches:
		case n.leaf:
			dst = append(dst, id)
		default:
			dst = t.appendVisible(dst, id, f, cutting)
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
	w := way{centre: box.Min.Add(half).Add(move.Scale(0.5)), half: half, move: move.Scale(0.5)}
	w.length = w.move.Abs()
	w.bounds = geom.Box{Min: w.centre.Sub(half).Sub(w.length), Max: w.centre.Add(half).Add(w.length)}
	return t.appendAlong(dst, t.root, &w)
}

// A way is a moving box, about the middle of its move.
type way struct {
	bounds                     geom.Box
	centre, half, move, length geom.Vector3 // move is half the whole, and length its size on each axis.
}

// touches looks for a separating axis, which needs no division and so has no case for a move along a face.
func (w *way) touches(b *geom.Box) bool {
	if !Touch(b, &w.bounds) {
		return false
	}
	half := b.Size().Scale(0.5)
	apart := b.Min.Add(half).Sub(w.centre).Cross(w.move).Abs()
	reach := half.Add(w.half)
	l := &w.length
	return apart.X <= reach.Y*l.Z+reach.Z*l.Y && apart.Y <= reach.Z*l.X+reach.X*l.Z && apart.Z <= reach.X*l.Y+reach.Y*l.X
}

func (t *Tree) appendAlong(dst []int32, index int32, w *way) []int32 {
	n := &t.nodes[index]
	for i, id := range n.ids[:n.count] {
		switch {
		case !w.touches(&n.boxes[i]):
		case n.leaf:
			dst = append(dst, id)
		default:
			dst = t.appendAlong(dst, id, w)
		}
	}
	return dst
}
