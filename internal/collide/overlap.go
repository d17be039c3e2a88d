package collide

// EachContact visits a contact for each pair of primitives of a and b that overlap, with the triangle index of b's.
func (q *Query) EachContact(a, b *Collider, visit func(contact Contact, triangle int)) {
	q.eachPair(a, b, Vec{}, func(ofA, ofB Shape, triangle int) bool {
		if contact, ok := Overlap(&ofA, &ofB); ok {
			visit(contact, triangle)
		}
		return true
	})
}

// Overlapping reports whether two colliders overlap. To touch is not to overlap.
func (q *Query) Overlapping(a, b *Collider) bool {
	var probe Probe
	q.Probe(&probe, a, b)
	return probe.depth > 0
}

// Probe tests a mover, at the probe's offset, against one collider of an obstacle.
func (q *Query) Probe(probe *Probe, mover, other *Collider) {
	q.eachPair(mover, other, probe.Offset, func(ofMover, ofOther Shape, _ int) bool { return probe.test(&ofMover, &ofOther) })
}

// Penetrates reports whether a mover is more than slop inside another collider.
func (q *Query) Penetrates(mover, other *Collider, slop float64) bool {
	probe := Probe{patience: anyContact, slop: slop}
	q.Probe(&probe, mover, other)
	return !probe.separated()
}

// MTV returns a translation of a that separates it from b, as [Depenetrator.Solve] finds it.
func (q *Query) MTV(a, b *Collider) Vec {
	boundsA := a.Bounds()
	boundsB := b.Bounds()
	slop := 1e-7 * float64(min(boundsA.Size().Magnitude(), boundsB.Size().Magnitude()))
	apart := Widen(boundsA.Center()).Sub(Widen(boundsB.Center()))

	q.colliders = colliderPair{q, *a, *b}
	mtv := q.depenetrator.Solve(&q.colliders, slop, Hints{Likeliest: apart, Axes: [2][3]Vec{b.axes(), a.axes()}})
	q.colliders = colliderPair{}
	return mtv
}

// A colliderPair is one collider as the [Obstacle] of another.
type colliderPair struct {
	query        *Query
	mover, other Collider
}

func (p *colliderPair) Probe(probe *Probe) { p.query.Probe(probe, &p.mover, &p.other) }
