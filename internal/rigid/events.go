package rigid

import (
	"iter"
	"math/bits"

	"github.com/facet3d/facet/internal/contact"
)

// An Event says that two shapes have begun to touch, or ceased to.
type Event struct {
	A, B  *Shape
	Began bool

	// For a beginning: where, the normal from A to B, and how fast they came together.
	Point, Normal vec
	Speed         float32
}

// reportTouches begins a touch when a contact first pushes. It lasts while they are within the margin, so it does not flicker.
func (w *World) reportTouches() {
	s := &w.solver
	for batch, lanes := range s.begun {
		for ; lanes != 0; lanes &= lanes - 1 {
			i := bits.TrailingZeros8(lanes)
			if c := s.contactOrder.lanes[batch][i]; !c.touching {
				c.touching = true
				k := c.deepest()
				point, normal, _ := c.place(k)
				w.Events = append(w.Events, Event{c.a, c.b, true, point, normal, max(-s.contactBatches[batch].points[k].speed[i], 0)})
			}
		}
	}
}

// release ends a pair's touch, if it has one.
func (w *World) release(p *pair) {
	if p.touching {
		p.touching = false
		w.Events = append(w.Events, Event{A: p.a, B: p.b})
	}
}

// place returns where one of a manifold's points is in the world, its normal there, and its separation.
func (c contactRef) place(i int) (point, normal vec, separation float32) {
	a, b := c.bodyA, c.bodyB
	point, normal = b.pose.Position.Add(b.frame.Direction(c.points[i].onB)), a.frame.Direction(c.normal)
	return point, normal, point.Sub(a.pose.Position.Add(a.frame.Direction(c.points[i].onA))).Dot(normal)
}

func (c contactRef) deepest() (index int) {
	_, _, least := c.place(0)
	for i := 1; i < int(c.count); i++ {
		if _, _, separation := c.place(i); separation < least {
			index, least = i, separation
		}
	}
	return index
}

func (p *pair) isOverlapping() bool {
	for i := range p.manifolds {
		c := contactRef{p, &p.manifolds[i]}
		if _, _, separation := c.place(c.deepest()); separation < 0 {
			return true
		}
	}
	return false
}

// Contacts yields each point at which a body that is awake touches something, with its normal.
func (w *World) Contacts() iter.Seq2[vec, vec] {
	return func(yield func(point, normal vec) bool) {
		for _, p := range w.active {
			for i := range p.manifolds {
				for k := range int(p.manifolds[i].count) {
					if point, normal, separation := (contactRef{p, &p.manifolds[i]}).place(k); separation < contact.Margin && !yield(point, normal) {
						return
					}
				}
			}
		}
	}
}
