package collide

import (
	"math"
	"math/rand/v2"
	"testing"
)

// random makes seeded shapes.
type random struct{ *rand.Rand }

func seeded(seed uint64) random { return random{rand.New(rand.NewPCG(seed, seed))} }

// vec is on a coarse grid half of the time, which makes parallel, coplanar and coincident cases common.
func (r random) vec(onGrid bool) Vec {
	if onGrid {
		return Vec{float64(r.IntN(5)-2) / 2, float64(r.IntN(5)-2) / 2, float64(r.IntN(3) - 1)}
	}
	return Vec{2*r.Float64() - 1, 2*r.Float64() - 1, 2*r.Float64() - 1}
}

// shape returns a sphere, a capsule, a box or a triangle.
func (r random) shape(kind int, onGrid bool) Shape {
	for {
		a, b, radius := r.vec(onGrid), r.vec(onGrid), 0.1+0.4*r.Float64()
		if s := [...]Shape{Capsule(a, a, radius), Capsule(a, b, radius), Box(a.min(b), a.max(b)), Triangle(a, b, r.vec(onGrid))}[kind]; s.Valid() {
			return s
		}
	}
}

// support is the oracle's only view of a shape: how far it extends along a unit direction.
func support(s *Shape, direction Vec) float64 {
	most := max(s.a.Dot(direction), s.b.Dot(direction))
	if s.core == triangle {
		most = max(most, s.c.Dot(direction))
	}
	for i := 0; s.core == box && i < 8; i++ {
		ends := [2]Vec{s.a, s.b}
		most = max(most, Vec{ends[i&1].X, ends[i>>1&1].Y, ends[i>>2].Z}.Dot(direction))
	}
	return most + s.radius
}

// exit returns how far a must go along a direction to be wholly beyond b. The least over all directions is the depth.
func exit(a, b *Shape, direction Vec) float64 {
	return support(b, direction) + support(a, direction.Scale(-1))
}

// leastExit searches the directions by brute force.
func (r random) leastExit(a, b *Shape) float64 {
	best, least := Vec{}, math.Inf(1)
	for i := range 1500 {
		direction := r.vec(false)
		if i >= 500 {
			direction = best.Add(direction.Scale(math.Pow(0.993, float64(i-300))))
		}
		if distance := exit(a, b, direction.Unit()); distance < least {
			best, least = direction.Unit(), distance
		}
	}
	return least
}

func TestEveryPairGivesTheExactMTV(t *testing.T) {
	r, overlaps := seeded(1), 0
	for round := range 2400 {
		a, b := r.shape(round%4, round%32 < 16), r.shape(round/4%4, round%32 < 16)
		c, overlap := Overlap(&a, &b)
		if least := r.leastExit(&a, &b); c.Depth > least+1e-9 && overlap {
			t.Fatalf("%+v and %+v: got %+v, but a translation of %v separates them", a, b, c, least)
		}
		// The normal is a witness: of the MTV if they overlap, and of the gap if not.
		if witness := exit(&a, &b, c.Normal); math.Abs(c.Normal.Length()-1) > 1e-9 || overlap && math.Abs(witness-c.Depth) > 1e-8 || !overlap && witness > 1e-8 {
			t.Fatalf("%+v and %+v: got %+v, but along that normal they overlap by %v", a, b, c, witness)
		}
		if !overlap {
			continue
		}
		overlaps++
		dot := Capsule(c.Point, c.Point, 1e-6)
		if _, on := Overlap(&dot, &b); !on {
			t.Fatalf("%+v and %+v: %+v is not on the second", a, b, c)
		}
		if back, _ := Overlap(&b, &a); math.Abs(back.Depth-c.Depth) > 1e-8 {
			t.Fatalf("%+v and %+v: the depth is %v one direction and %v the other", a, b, c.Depth, back.Depth)
		}
	}
	if overlaps < 600 {
		t.Errorf("only %d pairs overlapped", overlaps)
	}
}

// firstOverlap steps along a move.
func firstOverlap(a Shape, move Vec, b *Shape) float64 {
	for fraction := 0.0; fraction <= 1; fraction += 1.0 / 1024 {
		moved := a.Moved(move.Scale(fraction))
		if c, overlap := Overlap(&moved, b); overlap && c.Depth > 1e-7 {
			return fraction
		}
	}
	return math.Inf(1)
}

func TestSweepsAndRaysStopWhereSteppingFirstTouches(t *testing.T) {
	r, hits := seeded(2), 0
	for round := range 1000 {
		from := r.vec(false).Unit().Scale(5)
		mover, other, move := r.shape(round%2, false).Moved(from), r.shape(round/2%4, round%16 < 8), r.vec(false).Sub(from).Scale(1.5)
		fraction, _, hit := Sweep(&mover, move, &other, 1)
		if round%3 == 0 { // A ray is a sphere that is just large enough not to be stepped over.
			mover = Capsule(from, from, 0.01)
			var ray Hit
			ray, hit = other.Ray(from, move)
			if !hit {
				mover.radius = 1e-12
				if firstOverlap(mover, move, &other) <= 1 {
					t.Fatalf("a ray from %v by %v misses %+v", from, move, other)
				}
				continue
			}
			fraction = ray.Fraction
			if before := firstOverlap(Capsule(from, from, 1e-12), move, &other); before < fraction || ray.Normal.Dot(move) > 0 {
				t.Fatalf("a ray from %v by %v gives %+v on %+v, but is inside at %v", from, move, ray, other, before)
			}
			mover.radius = 1e-9
		} else if first := firstOverlap(mover, move, &other); first <= 1 && (!hit || fraction > first) {
			t.Fatalf("%+v by %v meets %+v at %v, but got %v, %t", mover, move, other, first, fraction, hit)
		}
		stopped := mover.Moved(move.Scale(fraction))
		if hit {
			hits++
			if math.Abs(signedContact(&stopped, &other).Depth) > 1e-7 {
				t.Fatalf("%+v by %v stops %v inside %+v", mover, move, signedContact(&stopped, &other).Depth, other)
			}
		}
	}
	if hits < 250 {
		t.Errorf("only %d hits", hits)
	}
}
