package bvh

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

// A Descent is [Tree.AppendInFrustum] in stages. Each leaves some branches for the next, as occlusion culling needs: first what
// may hide things, then what it does not hide. The tree must not change meanwhile.
type Descent struct {
	tree          *Tree
	frustum       *space.Frustum
	waiting, next []branch
}

// A branch is an item or a subtree whose box touches the frustum, with the planes that cut it.
type branch struct {
	at     slotRef
	planes space.Planes
}

// Begin starts a descent of a tree.
func (d *Descent) Begin(t *Tree, f *space.Frustum) {
	d.tree, d.frustum, d.waiting = t, f, d.waiting[:0]
	if t.size > 0 {
		d.open(nil, t.root, space.AllPlanes, func(*geom.Box) bool { return true })
	}
}

// Append appends the items that are left, but for those in the branches whose boxes are to wait.
func (d *Descent) Append(dst []int32, waits func(*geom.Box) bool) []int32 {
	d.waiting, d.next = d.next[:0], d.waiting
	for _, b := range d.next {
		dst = d.visit(dst, b, waits)
	}
	return dst
}

// Finish appends all the items that are left, and lets go of the tree.
func (d *Descent) Finish(dst []int32) []int32 {
	dst = d.Append(dst, func(*geom.Box) bool { return false })
	d.tree, d.frustum = nil, nil
	return dst
}

func (d *Descent) visit(dst []int32, b branch, waits func(*geom.Box) bool) []int32 {
	switch n := &d.tree.nodes[b.at.node()]; {
	case waits(d.tree.box(b.at)):
		d.waiting = append(d.waiting, b)
		return dst
	case n.leaf:
		return append(dst, n.ids[b.at.slot()])
	default:
		return d.open(dst, n.ids[b.at.slot()], b.planes, waits)
	}
}

func (d *Descent) open(dst []int32, index int32, planes space.Planes, waits func(*geom.Box) bool) []int32 {
	n := &d.tree.nodes[index]
	for i := range int(n.count) {
		if straddled, touches := d.frustum.Test(&n.boxes[i], planes); touches {
			dst = d.visit(dst, branch{slotRefAt(index, i), straddled}, waits)
		}
	}
	return dst
}
