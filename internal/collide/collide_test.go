package collide

import (
	"math"
	"math/rand/v2"
	"testing"
)

type dice struct{ *rand.Rand }

// vec is on a coarse grid half of the time, which makes parallel, coplanar and coincident cases common.
func (d dice) vec(onGrid bool) Vec {
	if onGrid {
		return Vec{float64(d.IntN(5)-2) / 2, float64(d.IntN(5)-2) / 2, float64(d.IntN(3) - 1)}
	}
	return Vec{2*d.Float64() - 1, 2*d.Float64() - 1, 2*d.Float64() - 1}
}

// shape returns a sphere, a capsule, a box or a triangle.
func (d dice) shape(kind int, onGrid bool) Shape {
	for {
		a, b, radius := d.vec(onGrid), d.vec(onGrid), 0.1+0.4*d.Float64()
		if s := [...]Shape{Capsule(a, a, radius), Capsule(a, b, radius), Box(a.lesser(b), a.greater(b)), Triangle(a, b, d.vec(onGrid))}[kind]; s.Valid() {
			return s
		}
	}
}

// reach is the oracle's only view of a shape: how far it extends along a unit direction.
func reach(s *Shape, way Vec) float64 {
	most := max(s.a.Dot(way), s.b.Dot(way))
	if s.core == triangle {
		most = max(most, s.c.Dot(way))
	}
	for i := 0; s.core == box && i < 8; i++ {
		ends := [2]Vec{s.a, s.b}
		most = max(most, Vec{ends[i&1].X, ends[i>>1&1].Y, ends[i>>2].Z}.Dot(way))
	}
	return most + s.radius
}

// exit returns how far a must go along a way to be wholly beyond b. The least over all ways is the depth.
func exit(a, b *Shape, way Vec) float64 { return reach(b, way) + reach(a, way.Scale(-1)) }

// leastExit searches the directions by brute force.
func (d dice) leastExit(a, b *Shape) float64 {
	best, least := Vec{}, math.Inf(1)
	for i := range 1500 {
		way := d.vec(false)
		if i >= 500 {
			way = best.Add(way.Scale(math.Pow(0.993, float64(i-300))))
		}
		if distance := exit(a, b, way.Unit()); distance < least {
			best, least = way.Unit(), distance
		}
	}
	return least
}

func TestEveryPairGivesTheShortestWayOut(t *testing.T) {
	d, overlaps := dice{rand.New(rand.NewPCG(1, 1))}, 0
	for round := range 2400 {
		a, b := d.shape(round%4, round%32 < 16), d.shape(round/4%4, round%32 < 16)
		c, overlap := Overlap(&a, &b)
		if least := d.leastExit(&a, &b); c.Depth > least+1e-9 && overlap {
			t.Fatalf("%+v and %+v: got %+v, but there is a way out of %v", a, b, c, least)
		}
		// The normal is a witness: of the way out if they overlap, and of the gap if not.
		if proof := exit(&a, &b, c.Normal); math.Abs(c.Normal.Length()-1) > 1e-9 || overlap && math.Abs(proof-c.Depth) > 1e-8 || !overlap && proof > 1e-8 {
			t.Fatalf("%+v and %+v: got %+v, but that way out is %v long", a, b, c, proof)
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
			t.Fatalf("%+v and %+v: the depth is %v one way and %v the other", a, b, c.Depth, back.Depth)
		}
	}
	if overlaps < 600 {
		t.Errorf("only %d pairs overlapped", overlaps)
	}
}

// firstOverlap steps along a move.
func firstOverlap(a Shape, move Vec, b *Shape) float64 {
	for share := 0.0; share <= 1; share += 1.0 / 1024 {
		moved := a.Moved(move.Scale(share))
		if c, overlap := Overlap(&moved, b); overlap && c.Depth > 1e-7 {
			return share
		}
	}
	return math.Inf(1)
}

func TestSweepsAndRaysStopWhereSteppingFirstTouches(t *testing.T) {
	d, hits := dice{rand.New(rand.NewPCG(2, 2))}, 0
	for round := range 1000 {
		from := d.vec(false).Unit().Scale(5)
		mover, other, move := d.shape(round%2, false).Moved(from), d.shape(round/2%4, round%16 < 8), d.vec(false).Sub(from).Scale(1.5)
		share, _, hit := Sweep(&mover, move, &other, 1)
		if round%3 == 0 { // A ray is a sphere that is just large enough not to be stepped over.
			mover = Capsule(from, from, 0.01)
			var ray RayHit
			ray, hit = other.Ray(from, move)
			if !hit {
				mover.radius = 1e-12
				if firstOverlap(mover, move, &other) <= 1 {
					t.Fatalf("a ray from %v by %v misses %+v", from, move, other)
				}
				continue
			}
			share = ray.Share
			if before := firstOverlap(Capsule(from, from, 1e-12), move, &other); before < share || ray.Normal.Dot(move) > 0 {
				t.Fatalf("a ray from %v by %v gives %+v on %+v, but is inside at %v", from, move, ray, other, before)
			}
			mover.radius = 1e-9
		} else if first := firstOverlap(mover, move, &other); first <= 1 && (!hit || share > first) {
			t.Fatalf("%+v by %v meets %+v at %v, but got %v, %t", mover, move, other, first, share, hit)
		}
		stopped := mover.Moved(move.Scale(share))
		if hit {
			hits++
			if math.Abs(measure(&stopped, &other).Depth) > 1e-7 {
				t.Fatalf("%+v by %v stops %v inside %+v", mover, move, measure(&stopped, &other).Depth, other)
			}
		}
	}
	if hits < 250 {
		t.Errorf("only %d hits", hits)
	}
}
