package facet

import (
	"math"
	"slices"
)

// A gridSearch is the memory of a grid's searches. Each has a new stamp, so none has to clear it,
// and a short route costs the same in a grid of any size.
type gridSearch struct {
	index    *spatialIndex
	visits   []gridVisit // By slot.
	stamp    uint64
	frontier frontier
}

// A gridVisit is what the search with that stamp knows of a point.
type gridVisit struct {
	stamp    uint64
	cost     float64 // Of the best route so far.
	position Vector3
	previous int32 // The slot before it on that route, or −1.
	settled  bool  // That route is the cheapest.
}

func (c *GridConnection) open() bool { return c.Passable && c.Cost <= math.MaxFloat32 }

func (g *Grid) beginSearch() *gridSearch {
	cache := g.numbered()
	s := &cache.search
	s.visits = append(s.visits, make([]gridVisit, len(cache.index.nodes)-len(s.visits))...)
	s.index = &cache.index
	s.frontier = s.frontier[:0]
	s.stamp++
	return s
}

func (s *gridSearch) visit(n *Node) *gridVisit {
	v := &s.visits[n.slot]
	if v.stamp != s.stamp {
		*v = gridVisit{stamp: s.stamp, cost: math.Inf(1), position: n.WorldPosition(), previous: -1}
	}
	return v
}

func (s *gridSearch) point(slot int32) *GridPoint { return s.index.nodes[slot].kind.(*GridPoint) }

// searchToward is A* (Hart, Nilsson and Raphael, 1968). It returns the goal or, having run out of
// points, the one nearest to it; nil if the start or the goal is not finite.
//
// No link costs less than its length, so the straight distance never overestimates what is left, and
// a point's first turn is by its cheapest route. With discounts, only an estimate of zero is as safe.
func (g *Grid) searchToward(start, goal *GridPoint) (s *gridSearch, nearest *GridPoint) {
	s = g.beginSearch()
	target := goal.WorldPosition()
	least := float32(math.Inf(1))
	guidance := 1.0
	lowestExtra := float32(0)
	if g.AllowDiscounts {
		guidance = 0
		lowestExtra = -math.MaxFloat32
	}
	s.visit(&start.Node).cost = 0
	s.frontier.push(gridLead{0, start.slot})
	for len(s.frontier) > 0 {
		slot := s.frontier.pop()
		here := &s.visits[slot]
		if here.settled {
			continue
		}
		here.settled = true
		p := s.point(slot)
		if left := here.position.DistanceSquared(target); p == goal && left == 0 {
			return s, goal
		} else if left < least {
			nearest, least = p, left
		}
		for c, neighbour := range p.neighbours {
			there := s.visit(neighbour)
			if there.settled || !c.open() {
				continue
			}
			toll := float64(here.position.Distance(there.position)) + float64(max(c.Cost, lowestExtra))
			if cost := here.cost + max(toll, 0); cost < there.cost { // False where a position is not finite.
				there.cost = cost
				there.previous = slot
				s.frontier.push(gridLead{cost + guidance*float64(there.position.Distance(target)), neighbour.slot})
			}
		}
	}
	return s, nearest
}

func (s *gridSearch) routeTo(end *GridPoint) *GridPath {
	route := &GridPath{Cost: float32(s.visits[end.slot].cost)}
	for slot := end.slot; slot >= 0; slot = s.visits[slot].previous {
		route.GridPoints = append(route.GridPoints, s.point(slot))
	}
	slices.Reverse(route.GridPoints)
	return route
}

// A gridLead is a point to search on from, and the least that a route through it can cost.
type gridLead struct {
	estimate float64
	slot     int32
}

// A frontier is a binary heap of leads. container/heap would allocate for each one.
type frontier []gridLead

func (f *frontier) push(l gridLead) {
	heap := append(*f, l)
	i := len(heap) - 1
	for ; i > 0 && l.estimate < heap[(i-1)/2].estimate; i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i], *f = l, heap
}

// pop removes the lead with the lowest estimate, and returns its slot.
func (f *frontier) pop() int32 {
	heap, size := *f, len(*f)-1
	first := heap[0]
	last := heap[size]
	i := 0
	for child := 1; child < size; child = 2*i + 1 {
		if child+1 < size && heap[child+1].estimate < heap[child].estimate {
			child++
		}
		if last.estimate <= heap[child].estimate {
			break
		}
		heap[i], i = heap[child], child
	}
	heap[i], *f = last, heap[:size]
	return first.slot
}
