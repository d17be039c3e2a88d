// Package navgrid holds the algorithms behind waypoint grids: A* and breadth-first search over a
// [Graph], welding of duplicate points, and [Build], which samples a [World] for walkable ground.
package navgrid

import (
	"math"

	"github.com/facet3d/facet/geom"
)

// None stands for no node.
const None = -1

// A Graph is a directed graph whose nodes have positions and are numbered from 0. Nothing leads to
// a node whose position is not finite.
type Graph interface {
	// Len returns a number above that of every node.
	Len() int
	// Position returns a node's position. A search asks once for each node that it meets.
	Position(node int32) geom.Vector3
	// AppendEdges appends to dst the passable edges that leave a node.
	AppendEdges(dst []Edge, node int32) []Edge
}

// An Edge leads to a node. It costs its length plus ExtraCost.
type Edge struct {
	To        int32
	ExtraCost float32
}

// A Search is the reusable memory of searches. Its records are stamped with a generation, so none
// has to be cleared, and a short route costs the same in a graph of any size. Zero is ready for use.
type Search struct {
	records    []record // By node.
	generation uint64
	open       openList
	edges      []Edge // Scratch.
}

// A record is what the search of one generation knows of a node.
type record struct {
	generation uint64
	cost       float64 // Of the best route so far: A*'s g.
	position   geom.Vector3
	parent     int32 // The node before it on that route, or None.
	closed     bool  // It has been expanded, so that route is the cheapest.
}

func (s *Search) begin(g Graph, start int32) {
	s.records = append(s.records, make([]record, max(g.Len()-len(s.records), 0))...)
	s.open = s.open[:0]
	s.generation++
	s.record(g, start).cost = 0
}

// record returns a node's record, which it initializes if this search has not yet met the node.
func (s *Search) record(g Graph, node int32) *record {
	r := &s.records[node]
	if r.generation != s.generation {
		*r = record{generation: s.generation, cost: math.Inf(1), position: g.Position(node), parent: None}
	}
	return r
}

// A Query asks for the cheapest route from one node to another.
type Query struct {
	Start, Goal int32        // Goal is None if it lies outside the graph.
	Target      geom.Vector3 // The goal's position.

	// Discounts lets a negative ExtraCost lower an edge's cost, as far as 0. Otherwise it counts as 0.
	Discounts bool
}

// AStar searches by A* (Hart, Nilsson and Raphael, 1968). It returns the goal or, if that cannot be
// reached, the reachable node closest to the target; None if the start or the target is not finite.
// Cost and Parent then describe the route.
//
// No edge costs less than its length, so the Euclidean heuristic is consistent, and a closed node is
// never reopened. With discounts only a heuristic of 0 is admissible, which makes it Dijkstra's algorithm.
func (s *Search) AStar(g Graph, q Query) (end int32) {
	s.begin(g, q.Start)
	s.open.push(openEntry{0, q.Start})
	end = None
	endDistance := float32(math.Inf(1)) // Squared.
	for len(s.open) > 0 {
		node := s.open.pop()
		r := &s.records[node]
		if r.closed { // A stale entry: the list has no decrease-key.
			continue
		}
		r.closed = true
		distance := r.position.DistanceSquared(q.Target)
		if node == q.Goal && distance == 0 {
			return node
		}
		if distance < endDistance {
			end = node
			endDistance = distance
		}
		s.expand(g, node, &q)
	}
	return end
}

// expand relaxes the edges that leave a node.
func (s *Search) expand(g Graph, node int32, q *Query) {
	from := &s.records[node]
	s.edges = g.AppendEdges(s.edges[:0], node)
	for _, edge := range s.edges {
		to := s.record(g, edge.To)
		if to.closed {
			continue
		}
		cost := from.cost + q.edgeCost(from.position.Distance(to.position), edge.ExtraCost)
		if cost < to.cost { // False where a position is not finite.
			to.cost = cost
			to.parent = node
			s.open.push(openEntry{cost + q.heuristic(to.position), edge.To})
		}
	}
}

func (q *Query) edgeCost(length, extra float32) float64 {
	if extra < 0 && !q.Discounts {
		extra = 0
	}
	return max(float64(length)+float64(extra), 0)
}

func (q *Query) heuristic(position geom.Vector3) float64 {
	if q.Discounts {
		return 0
	}
	return float64(position.Distance(q.Target))
}

// Cost returns the cost of the route that the last AStar found to a node.
func (s *Search) Cost(node int32) float64 { return s.records[node].cost }

// Parent returns the node before another on that route, or None for its start.
func (s *Search) Parent(node int32) int32 { return s.records[node].parent }

// CountHops sets hops[n] to the least number of edges from start to n, for each key n that can be
// reached, and leaves the other entries alone. It is a breadth-first search, which stops once it has them all.
func (s *Search) CountHops(g Graph, start int32, hops map[int32]int) {
	s.begin(g, start)
	queue := []int32{start}
	for i, missing := 0, len(hops); i < len(queue) && missing > 0; i++ {
		node := queue[i]
		depth := s.records[node].cost
		if _, wanted := hops[node]; wanted {
			hops[node] = int(depth)
			missing--
		}
		s.edges = g.AppendEdges(s.edges[:0], node)
		for _, edge := range s.edges {
			if to := s.record(g, edge.To); depth+1 < to.cost && to.position.IsFinite() {
				to.cost = depth + 1
				queue = append(queue, edge.To)
			}
		}
	}
}
