package bvh

import "github.com/facet3d/facet/internal/space"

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
