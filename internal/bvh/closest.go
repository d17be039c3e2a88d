package bvh

import (
	"math"
	"math/bits"

	"github.com/facet3d/facet/geom"
)

// Closest returns the item nearest to p, or −1 if none is at a finite distance. distanceSquared gives the
// square of an item's distance. It is not asked of items whose boxes are beyond the best so far.
func (t *Tree) Closest(p geom.Vector3, distanceSquared func(id int32) float32) int32 {
	best := candidate{-1, float32(math.Inf(1))}
	if t.size > 0 {
		t.closest(t.root, p, distanceSquared, &best)
	}
	return best.id
}

type candidate struct {
	id      int32
	squared float32
}

// closest is branch and bound. It opens the nearest boxes first, so that what they hold rules out the others.
func (t *Tree) closest(index int32, p geom.Vector3, distanceSquared func(int32) float32, best *candidate) {
	n := &t.nodes[index]
	var order [fanout]candidate
	for i, id := range n.ids[:n.count] {
		order[i] = candidate{id, n.boxes[i].ClosestPoint(p).DistanceSquared(p)}
		for j := i; j > 0 && order[j].squared < order[j-1].squared; j-- {
			order[j], order[j-1] = order[j-1], order[j]
		}
	}
	for _, c := range order[:n.count] {
		if !(c.squared < best.squared) {
			return
		}
		if !n.leaf {
			t.closest(c.id, p, distanceSquared, best)
			continue
		}
		c.squared = distanceSquared(c.id)
		if c.squared < best.squared {
			*best = c
		}
	}
}

// Enclose returns the box around a part of each item, which may be empty or all of it. It too is branch and bound: it asks
// first for the items that stick out furthest, and so for few.
func (t *Tree) Enclose(part func(id int32) geom.Box) geom.Box {
	box := geom.EmptyBox()
	if t.size > 0 {
		t.enclose(t.root, part, &box)
	}
	return box
}

func (t *Tree) enclose(index int32, part func(int32) geom.Box, box *geom.Box) {
	n := &t.nodes[index]
	for left := uint(1)<<n.count - 1; left != 0; {
		next, furthest := 0, float32(0)
		for rest := left; rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros(rest)
			out := box.Min.Sub(n.boxes[i].Min).Max(n.boxes[i].Max.Sub(box.Max))
			if beyond := max(out.X, out.Y, out.Z); beyond > furthest {
				next, furthest = i, beyond
			}
		}
		switch left &^= 1 << next; {
		case furthest == 0:
			return
		case n.leaf:
			*box = box.Union(part(n.ids[next]))
		default:
			t.enclose(n.ids[next], part, box)
		}
	}
}
