package collide

import "testing"

// The half-spaces all hold one point, so there is an optimum. It is the only feasible point p with
// p·(q − p) ≥ 0 for every feasible q.
func TestMinimumNormFindsTheOptimum(t *testing.T) {
	r := seeded(8)
	for round := range 500 {
		inside := r.direction().Scale(2)
		var constraints []halfSpace
		for range 1 + round%8 {
			normal := r.direction()
			constraints = append(constraints, halfSpace{normal, normal.Dot(inside) - r.Float64()})
		}
		feasible := func(q Vec) bool {
			for _, h := range constraints {
				if h.violation(q) > 1e-9 {
					return false
				}
			}
			return true
		}
		p, ok := minimumNorm(constraints, 1e-12)
		if !ok || !feasible(p) {
			t.Fatalf("round %d: got %v, %t", round, p, ok)
		}
		for range 200 {
			q := p.Add(r.vec(false).Scale(0.1))
			if feasible(q) && p.Dot(q.Sub(p)) < -1e-6 {
				t.Fatalf("round %d: got %v, but the way to %v leads nearer", round, p, q)
			}
		}
	}
}

func TestMinimumNormReportsHalfSpacesWithNothingInCommon(t *testing.T) {
	opposed := []halfSpace{{Vec{X: 1}, 1}, {Vec{X: -1}, 1}}
	triangle := []halfSpace{{Vec{X: 1}, 1}, {Vec{Y: 1}, 1}, {Vec{X: -1, Y: -1}.Unit(), 0}}
	for _, constraints := range [][]halfSpace{opposed, triangle} {
		if p, ok := minimumNorm(constraints, 1e-12); ok {
			t.Errorf("%v: got %v", constraints, p)
		}
	}
}
