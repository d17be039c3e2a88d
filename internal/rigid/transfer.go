package rigid

import (
	"unsafe"

	"github.com/facet3d/facet/internal/lane"
)

// This file copies constraints into their lanes, and their impulses back.

func (s *solver) transfer(w *worker, load bool, first, end int) {
	firstJoint, endJoint, firstContact, endContact := split(first, end, len(s.jointBatches), len(s.contactBatches))
	for batch := firstJoint; batch < endJoint; batch++ {
		if load {
			s.loadJoints(batch)
			s.linearizeJoints(batch)
		} else {
			s.storeJoints(batch)
		}
	}
	for batch := firstContact; batch < endContact; batch++ {
		for _, next := range &s.contactOrder.lanes[min(batch+1, endContact-1)] {
			if next.pair != nil {
				prefetch(next.pair, pairHead)
				prefetch(next.manifold, unsafe.Sizeof(manifold{}))
			}
		}
		if load {
			s.loadContacts(&w.input, batch)
		} else {
			s.storeContacts(batch)
		}
	}
}

func (s *solver) loadContacts(in *contactInput, batch int) {
	c := &s.contactBatches[batch]
	*in, c.a, c.b, c.count = contactInput{}, bodyLanes{}, bodyLanes{}, 0
	for i, ref := range &s.contactOrder.lanes[batch] {
		if ref.pair == nil {
			break
		}
		p, m, a := ref.pair, ref.manifold, ref.bodyA
		c.a.set(i, a)
		c.b.set(i, p.bodyB)
		c.count = max(c.count, m.count)
		normal := m.normal
		if a.slot == 0 { // Slot 0 is at the world's origin.
			normal = a.frame.Direction(normal)
		}
		in.normal.Set(i, normal)
		in.friction.Set(i, m.friction)
		in.count[i], in.twist[i] = float32(m.count), m.twist
		in.kineticFriction[i], in.staticFriction[i], in.bounce[i] = p.friction, p.staticFriction, p.restitution
		for k := range m.points[:m.count] {
			point, dst := &m.points[k], &in.points[k]
			onA := point.onA
			if a.slot == 0 {
				onA = a.frame.Direction(onA).Add(a.pose.Position)
			}
			dst.onA.Set(i, onA)
			dst.onB.Set(i, point.onB)
			dst.impulse[i] = point.impulse
		}
	}
	prepareContacts(c, in, s.bodies, s.motions, &s.settings)
}

func laneOf(v *lane.Vec3, i int) vec { return vec{X: v.X[i], Y: v.Y[i], Z: v.Z[i]} }

func (s *solver) storeContacts(batch int) {
	c := &s.contactBatches[batch]
	u, v := &c.tangents[0], &c.tangents[1]
	for i, ref := range &s.contactOrder.lanes[batch] {
		m := ref.manifold
		if m == nil {
			break
		}
		m.friction = laneOf(&u.direction, i).Scale(u.impulse[i]).Add(laneOf(&v.direction, i).Scale(v.impulse[i]))
		if m.twist = c.twisted[i]; c.peak[i] > 0 && !ref.touching {
			s.begun[batch] |= 1 << i
		}
		for k := range m.points[:m.count] {
			m.points[k].impulse = c.points[k].impulse[i]
		}
	}
}

func (s *solver) loadJoints(batch int) {
	c := &s.jointBatches[batch]
	rows := s.jointRows[c.first:][:c.count]
	clear(rows)
	for i, j := range &s.jointOrder.lanes[batch] {
		if j == nil {
			break
		}
		c.a.set(i, j.A)
		c.b.set(i, j.B)
		for k := range j.rows {
			rows[k].impulse[i] = j.rows[k].impulse
		}
	}
}

func (s *solver) storeJoints(batch int) {
	rows := s.jointRows[s.jointBatches[batch].first:]
	for i, j := range &s.jointOrder.lanes[batch] {
		for k := 0; j != nil && k < len(j.rows); k++ {
			j.rows[k].impulse = rows[k].impulse[i]
		}
	}
}
