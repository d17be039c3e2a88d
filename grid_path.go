package facet

import (
	"cmp"
	"slices"
)

// A GridPath is a route through a grid. A nil one has no points.
type GridPath struct {
	GridPoints []*GridPoint // From the start to the end, with both.
	Cost       float32      // Its length plus the extra costs of its links, when it was found.
}

func (p *GridPath) trace(line *polyline) {
	line.clear()
	if p != nil {
		for _, point := range p.GridPoints {
			line.add(point.WorldPosition())
		}
	}
}

func (p *GridPath) traced() *polyline {
	line := &polyline{}
	p.trace(line)
	return line
}

// Points returns a new slice of where the route's points now are in the world.
func (p *GridPath) Points() []Vector3 { return p.traced().points() }

// Length returns the route's length in the world, without extra costs.
func (p *GridPath) Length() float32 { return float32(p.traced().length()) }

// HopCount returns the number of links that the route takes.
func (p *GridPath) HopCount() int { return p.traced().edges() }

// PathTo returns the cheapest route from this point to a goal, by length plus extra costs. It returns
// nil if there is none, if the two are not in one grid, or if either is nil.
func (p *GridPoint) PathTo(goal *GridPoint) *GridPath {
	if g := p.grid(); g != nil && g == goal.grid() {
		if search, end := g.searchToward(p, goal); end == goal {
			return search.routeTo(end)
		}
	}
	return nil
}

// PathToward is PathTo, but if the goal is cut off or outside the grid, it returns the route to the
// reachable point that is nearest to it. That may be this one. It returns nil if this point is in
// no grid, or if either is nil.
func (p *GridPoint) PathToward(goal *GridPoint) *GridPath {
	if g := p.grid(); g != nil && goal != nil {
		if search, end := g.searchToward(p, goal); end != nil {
			return search.routeTo(end)
		}
	}
	return nil
}

// A HopCount is the least number of links between two points.
type HopCount struct {
	Start       *GridPoint
	Destination *GridPoint // Nil if the target has no closest point.
	HopCount    int        // −1 if there is no route.
}

// HopCounts counts the passable links from a point to the closest point to each target in the world,
// in one search. The fewest come first, and those with no route last.
func (g *Grid) HopCounts(from *GridPoint, targets ...Vector3) []HopCount {
	counts := make([]HopCount, len(targets))
	wanted := map[*GridPoint]int{}
	for i, target := range targets {
		counts[i] = HopCount{Start: from, Destination: g.ClosestGridPoint(target)}
		wanted[counts[i].Destination] = -1
	}
	if from.grid() == g && from.WorldPosition().IsFinite() {
		g.countHops(from, wanted)
	}
	for i := range counts {
		counts[i].HopCount = wanted[counts[i].Destination]
	}
	slices.SortStableFunc(counts, func(a, b HopCount) int { return cmp.Compare(uint(a.HopCount), uint(b.HopCount)) })
	return counts
}

// countHops searches breadth first, until it has a count for each of the wanted points.
func (g *Grid) countHops(from *GridPoint, wanted map[*GridPoint]int) {
	s := g.beginSearch()
	s.visit(&from.Node).cost = 0
	queue := []*GridPoint{from}
	for i, missing := 0, len(wanted); i < len(queue) && missing > 0; i++ {
		p := queue[i]
		hops := s.visit(&p.Node).cost
		if _, ok := wanted[p]; ok {
			wanted[p] = int(hops)
			missing--
		}
		for c, neighbour := range p.neighbours {
			if v := s.visit(neighbour); c.open() && hops+1 < v.cost && v.position.IsFinite() {
				v.cost = hops + 1
				queue = append(queue, c.To())
			}
		}
	}
}
