package collide

// A halfSpace is the points p with normal·p ≥ distance. Its normal is of length 1.
type halfSpace struct {
	normal   Vec
	distance float64
}

// violation returns how far outside a point is. It is negative inside.
func (h halfSpace) violation(p Vec) float64 { return h.distance - h.normal.Dot(p) }

// minimumNorm returns the point nearest to the origin that is within epsilon of every half-space, and
// whether there is one.
//
// It solves that quadratic program incrementally, as Seidel's algorithm does a linear one: if the optimum so
// far violates the next half-space, the new optimum lies on its plane, which is a problem of one dimension less.
func minimumNorm(constraints []halfSpace, epsilon float64) (p Vec, ok bool) {
	for i, h := range constraints {
		if h.violation(p) > epsilon {
			p = minimumNormOnPlane(h, constraints[:i], epsilon)
		}
	}
	for _, h := range constraints {
		if h.violation(p) > 2*epsilon {
			return p, false
		}
	}
	return p, p.Finite()
}

func minimumNormOnPlane(plane halfSpace, constraints []halfSpace, epsilon float64) Vec {
	foot := plane.normal.Scale(plane.distance)
	p := foot
	for i, h := range constraints {
		if h.violation(p) <= epsilon {
			continue
		}
		// The optimum is on the line where the two planes meet.
		line := plane.normal.Cross(h.normal)
		p = h.slideOnto(foot, line.Cross(plane.normal))
		for _, third := range constraints[:i] {
			if third.violation(p) > epsilon {
				p = third.slideOnto(p, line)
			}
		}
	}
	return p
}

// slideOnto moves a point along a line to the half-space's plane. The result is not finite if they are parallel.
func (h halfSpace) slideOnto(p, line Vec) Vec {
	return p.Add(line.Scale(h.violation(p) / h.normal.Dot(line)))
}
