package collide

import "math"

// A wall keeps the points that reach at least so far along its normal, which is of length 1.
type wall struct {
	normal Vec
	reach  float64
}

// lack returns how far short of the wall a point falls. It is negative for one that is kept.
func (w wall) lack(p Vec) float64 { return w.reach - w.normal.Dot(p) }

func (w wall) reversed() wall { return wall{w.normal.Scale(-1), -w.reach} }

// A cell is a convex polytope, given by its corners. Two of them end an edge if they share two walls.
type cell []corner

type corner struct {
	at    Vec
	walls [3]int32 // Those that meet here.

	// The tangent of a blocker here, which saves the cell's parts from measuring it again.
	tangent wall
	blocker int
}

// edgeTo returns the two walls along the edge to another corner, if there is such an edge.
func (c *corner) edgeTo(other *corner) (first, second int32, ok bool) {
	shares := func(w int32) bool { return w == other.walls[0] || w == other.walls[1] || w == other.walls[2] }
	switch w := c.walls; {
	case !shares(w[0]):
		return w[1], w[2], shares(w[1]) && shares(w[2])
	case shares(w[1]):
		return w[0], w[1], true
	default:
		return w[0], w[2], shares(w[2])
	}
}

func (c cell) centre() (sum Vec) {
	for i := range c {
		sum = sum.Add(c[i].at)
	}
	return sum.Scale(1 / float64(len(c)))
}

// furthest returns the point of a cell that is furthest from the origin.
func (c cell) furthest() (point Vec) {
	for i := range c {
		if at := c[i].at; at.Dot(at) > point.Dot(point) {
			point = at
		}
	}
	return point
}

// A cellar holds cells, as a stack.
type cellar struct {
	corners []corner
	walls   []wall
	hair    float64 // A corner this near to a wall is on it.
}

type cellarMark struct{ corners, walls int }

func (s *cellar) mark() cellarMark { return cellarMark{len(s.corners), len(s.walls)} }

// release frees the cells that were made since a mark.
func (s *cellar) release(m cellarMark) {
	s.corners = s.corners[:m.corners]
	s.walls = s.walls[:m.walls]
}

// cube returns the cube that reaches so far from the origin.
func (s *cellar) cube(reach float64) cell {
	first := len(s.corners)
	id := int32(len(s.walls))
	for _, axis := range axes() {
		s.walls = append(s.walls, wall{axis, -reach}, wall{axis.Scale(-1), -reach})
	}
	for i := range int32(8) {
		x, y, z := i&1, i>>1&1, i>>2
		at := Vec{float64(2*x - 1), float64(2*y - 1), float64(2*z - 1)}.Scale(reach)
		s.corners = append(s.corners, corner{at: at, walls: [3]int32{id + x, id + 2 + y, id + 4 + z}})
	}
	return s.corners[first:]
}

// cut returns the part of a cell that a wall keeps, which may be empty.
func (s *cellar) cut(c cell, w wall) cell {
	first := len(s.corners)
	id := int32(len(s.walls))
	s.walls = append(s.walls, w)
	for i := range c {
		lost, lack := &c[i], w.lack(c[i].at)
		if lack <= s.hair {
			s.corners = append(s.corners, c[i])
			continue
		}
		for k := range c {
			if spare := -w.lack(c[k].at); spare >= -s.hair {
				if a, b, ok := lost.edgeTo(&c[k]); ok {
					at := lost.at.Add(c[k].at.Sub(lost.at).Scale(clamp01(lack / (lack + spare))))
					s.corners = append(s.corners, corner{at: at, walls: [3]int32{a, b, id}})
				}
			}
		}
	}
	return s.corners[first:]
}

// nearest returns the point of a cell that is nearest to the origin. That is on an edge, unless it is the
// origin itself or its foot on the wall that reaches furthest.
func (s *cellar) nearest(c cell) Vec {
	var furthest wall
	for i := range c {
		for _, id := range c[i].walls {
			if s.walls[id].reach > furthest.reach {
				furthest = s.walls[id]
			}
		}
	}
	nearest := furthest.normal.Scale(furthest.reach)
	if s.holds(c, nearest) {
		return nearest
	}
	least := math.Inf(1)
	for i := range c {
		for k := range c[:i] {
			if _, _, ok := c[i].edgeTo(&c[k]); !ok {
				continue
			}
			if p := onSegment(Vec{}, c[i].at, c[k].at); p.Dot(p) < least {
				nearest, least = p, p.Dot(p)
			}
		}
	}
	return nearest
}

func (s *cellar) holds(c cell, p Vec) bool {
	for i := range c {
		for _, id := range c[i].walls {
			if s.walls[id].lack(p) > s.hair {
				return false
			}
		}
	}
	return true
}
