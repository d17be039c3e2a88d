package bvh

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

// AppendVisible appends the items whose boxes may touch f, in no particular order.
func (t *Tree) AppendVisible(dst []int32, f *space.Frustum) []int32 {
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

// AppendTouching appends the items whose boxes touch box, in no particular order.
func (t *Tree) AppendTouching(dst []int32, box *geom.Box) []int32 {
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
