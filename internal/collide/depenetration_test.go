package collide

import (
	"math"
	"testing"

	"github.com/facet3d/facet/geom"
)

// mover returns by turns a sphere, a capsule, a box and a mesh of a cube, each about 1 across and at the origin.
func (r random) mover(round int) Collider {
	switch round % 4 {
	case 0:
		return CapsuleCollider(geom.Vector3{}, geom.Vector3{}, 0, 0.5)
	case 1:
		return CapsuleCollider(geom.Vector3{}, r.direction().Narrow(), 1.8, 0.4)
	case 2:
		return Collider{Convex: Box(Vec{-0.5, -0.4, -0.6}, Vec{0.5, 0.4, 0.6})}
	}
	return r.rotated(cube(0.45))
}

// depthAt returns the deepest penetration of a mover at an offset.
func depthAt(q *Query, mover, other *Collider, offset Vec) float64 {
	probe := Probe{Offset: offset, patience: deepestContact}
	q.Probe(&probe, mover, other)
	return probe.depth
}

// A heap is a mover and an obstacle of a few primitives each, with no mid phase.
type heap struct{ mover, others []Shape }

func (h *heap) Probe(probe *Probe) {
	for i := range h.mover {
		for k := range h.others {
			probe.test(&h.mover[i], &h.others[k])
		}
	}
}

// depth is the deepest penetration by Overlap alone.
func (h *heap) depth(offset Vec) (deepest float64) {
	for _, mover := range h.mover {
		mover = mover.Moved(offset)
		for k := range h.others {
			if c, overlap := Overlap(&mover, &h.others[k]); overlap {
				deepest = max(deepest, c.Depth)
			}
		}
	}
	return deepest
}

func TestSolveSeparatesFromAnyHeapOfShapes(t *testing.T) {
	const slop = 1e-7
	r := seeded(3)
	var d Depenetrator
	searches := 0
	for round := range 2000 {
		onGrid := round%8 < 4
		h := &heap{mover: []Shape{r.shape(round%4, onGrid)}}
		for range 2 + round%19 {
			h.others = append(h.others, r.shape(min(r.IntN(8), 3), onGrid).Moved(r.vec(onGrid).Scale(0.5)))
		}
		mtv := d.Solve(h, slop, Hints{})
		if left := h.depth(mtv); !(left <= slop) || !(mtv.Length() < 10) {
			t.Fatalf("round %d: %v leaves a depth of %v", round, mtv, left)
		}
		if d.probes > 2 {
			searches++
		}
	}
	if searches < 800 {
		t.Errorf("only %d heaps took a search", searches)
	}
}

func TestSolveIsExactForAConvexPair(t *testing.T) {
	r := seeded(4)
	var d Depenetrator
	overlaps := 0
	for round := range 800 {
		a := r.shape(round%4, false)
		b := r.shape(round/4%4, false)
		var want Vec
		if c, overlap := Overlap(&a, &b); overlap {
			want = c.Normal.Scale(c.Depth)
			overlaps++
		}
		got := d.Solve(&heap{[]Shape{a}, []Shape{b}}, 1e-9, Hints{})
		if got.Sub(want).Length() > 1e-8 {
			t.Fatalf("%+v and %+v: got %v, want %v", a, b, got, want)
		}
	}
	if overlaps < 200 {
		t.Errorf("only %d pairs overlapped", overlaps)
	}
}

// The mover is sunk by up to almost half, so a triangle's own MTV often points sideways, over an internal edge.
func TestTheMTVFromAFlatFloorIsAlongItsNormalHoweverItIsTriangulated(t *testing.T) {
	r := seeded(5)
	var q Query
	for _, cells := range []int{1, 8, 24, 64} {
		mesh := terrain(cells, 0)
		for round := range 80 {
			floor := meshAt(mesh, Vec{})
			if round%8 >= 4 {
				floor = r.rotated(mesh)
			}
			normal := Widen(floor.World.Y).Scale(float64(round/8%2*2 - 1))
			mover := r.mover(round)
			extent := 0.0
			for _, s := range primitives(&mover) {
				extent = max(extent, support(&s, normal.Scale(-1)))
			}
			depth := extent * (0.01 + 0.95*r.Float64())
			onFloor := Widen(floor.World.Point(Vec{X: r.Float64(), Z: r.Float64()}.Narrow()))
			mover = moved(mover, onFloor.Add(normal.Scale(extent-depth)))

			want := normal.Scale(depth)
			got := q.MTV(&mover, &floor)
			reversed := q.MTV(&floor, &mover)
			// Rounding to float32 roughens a rotated floor, which tilts the result more than it lengthens it.
			wrong := func(mtv Vec) bool { return math.Abs(mtv.Length()-depth) > 1e-5 || mtv.Sub(want).Length() > 1e-3 }
			if wrong(got) || wrong(reversed.Scale(-1)) {
				t.Errorf("%d cells, round %d: got %v, and for the floor %v, want %v", cells, round, got, reversed, want)
			}
		}
	}
}

// shortestByBruteForce samples translations up to a length, and returns the length of the shortest that separates.
func (r random) shortestByBruteForce(q *Query, mover, other *Collider, length float64) float64 {
	var best Vec
	for i := range 400 {
		direction := r.direction()
		if i >= 250 && best != (Vec{}) {
			direction = best.Add(direction.Scale(0.2)).Unit()
		}
		for {
			probe := Probe{Offset: direction.Scale(0.98 * length)}
			q.Probe(&probe, mover, other)
			if !probe.separated() {
				break
			}
			best = direction
			length *= 0.98
		}
	}
	return length
}

// Shallow is a mover that has sunk by up to a tenth of its size from where it was free. Only the overlaps that
// one contact does not decide are counted, since the others are exact.
func TestAShallowMTVIsNearTheShortest(t *testing.T) {
	const (
		sunk        = 0.1
		searches    = 200
		usualFactor = 1.05
		worstFactor = 3
	)
	r := seeded(6)
	meshes := []*Mesh{terrain(12, 0.4), terrain(32, 0.25), unitSphere(6), cube(1), cube(1.2)}
	var q Query
	outliers := 0
	for round, done := 0, 0; done < searches; round++ {
		other := r.rotated(meshes[round%5])
		mover := moved(r.mover(round), r.vec(false).Scale(1.2))
		if q.Overlapping(&mover, &other) {
			continue
		}
		step := r.direction().Scale(sunk)
		for i := 0; i < 20 && !q.Overlapping(&mover, &other); i++ {
			mover = moved(mover, step)
		}
		mtv := q.MTV(&mover, &other)
		if q.depenetrator.probes <= 2 {
			continue
		}
		done++
		factor := mtv.Length() / r.shortestByBruteForce(&q, &mover, &other, mtv.Length())
		if factor > usualFactor {
			outliers++
		}
		if factor > worstFactor || depthAt(&q, &mover, &other, mtv) > 1e-6 {
			t.Errorf("round %d: %v is %v times the shortest, or does not separate", round, mtv, factor)
		}
	}
	if outliers > searches/20 {
		t.Errorf("%d of %d are over %v times the shortest", outliers, searches, usualFactor)
	}
}

// countingObstacle adds up the pairs of primitives that its probes test.
type countingObstacle struct {
	colliderPair
	pairs int
}

func (o *countingObstacle) Probe(probe *Probe) {
	o.colliderPair.Probe(probe)
	o.pairs += probe.tested
}

// The work is a bounded number of probes, which together test a bounded multiple of the pairs that listing the contacts does.
func TestDeepMeshesSeparateWithinAFixedBudget(t *testing.T) {
	const maxProbes = 250
	r := seeded(7)
	var q Query
	for _, rings := range []int{4, 12, 40} {
		mesh := unitSphere(rings)
		for _, distance := range []float64{0, 0.01, 0.3, 0.8, 1.2} {
			apart := r.direction().Scale(distance)
			o := countingObstacle{colliderPair: colliderPair{&q, moved(r.rotated(mesh), apart), r.rotated(mesh)}}
			listing := Probe{patience: deepestContact}
			q.Probe(&listing, &o.mover, &o.other)

			var d Depenetrator
			mtv := d.Solve(&o, 1e-7, Hints{Likeliest: apart})
			if depthAt(&q, &o.mover, &o.other, mtv) > 1e-7 || mtv.Length() > 1.02*(2-distance) {
				t.Errorf("%d rings, %v apart: got %v", rings, distance, mtv)
			}
			if d.probes > maxProbes || o.pairs > 10_000+16*listing.tested {
				t.Errorf("%d rings, %v apart: %d probes tested %d pairs, and a listing %d", rings, distance, d.probes, o.pairs, listing.tested)
			}
		}
	}
}

func TestRelaxLeavesASqueezedMoverAndReportsTheDepth(t *testing.T) {
	sphere := []Shape{Capsule(Vec{}, Vec{}, 1)}
	floor := Box(Vec{-9, -9, -9}, Vec{9, -0.75, 9})
	wall := Box(Vec{0.5, -9, -9}, Vec{9, 9, 9})
	ceiling := Box(Vec{-9, 0.75, -9}, Vec{9, 9, 9})
	var d Depenetrator
	offset, residual := d.Relax(&heap{sphere, []Shape{floor, wall}}, 1e-9)
	if offset.Sub(Vec{-0.5, 0.25, 0}).Length() > 1e-9 || residual != 0 {
		t.Errorf("in a corner: got %v, with %v left", offset, residual)
	}
	offset, residual = d.Relax(&heap{sphere, []Shape{floor, ceiling}}, 1e-9)
	if offset.Length() > 0.25+1e-9 || math.Abs(residual-0.5) > 1e-9 {
		t.Errorf("in a gap 0.5 too narrow: got %v, with %v left", offset, residual)
	}
}

// The nearest exit from a sphere's Minkowski difference with another is along the line of their centres.
func TestRefineSlidesATranslationRoundToTheLocalMinimum(t *testing.T) {
	var d Depenetrator
	d.begin(&heap{[]Shape{Capsule(Vec{Y: 1.5}, Vec{Y: 1.5}, 1)}, []Shape{Capsule(Vec{}, Vec{}, 1)}}, 1e-9)
	got := d.refine(Vec{X: 2})
	if got.Sub(Vec{Y: 0.5}).Length() > 0.02 {
		t.Errorf("got %v, want 0.5 along Y", got)
	}
}

// A sphere is sunk in two others, so the minimum is on the circle where the Minkowski differences meet. Both
// have radius 2 and lie 1.2 to either side, so that circle has radius 1.6 and is 0.5 nearer along +Y.
func TestSolveReachesACurvedCrease(t *testing.T) {
	sphere := func(centre Vec) Shape { return Capsule(centre, centre, 1) }
	h := &heap{[]Shape{sphere(Vec{Y: 0.5})}, []Shape{sphere(Vec{X: -1.2}), sphere(Vec{X: 1.2})}}
	got := new(Depenetrator).Solve(h, 1e-9, Hints{})
	if got.Sub(Vec{Y: 1.1}).Length() > 0.01 {
		t.Errorf("got %v, want 1.1 along Y", got)
	}
}
