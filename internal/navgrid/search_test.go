package navgrid

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/facet3d/facet/geom"
)

// A testGraph counts the nodes that are expanded.
type testGraph struct {
	positions []geom.Vector3
	edges     [][]Edge
	expanded  int
}

func (g *testGraph) Len() int                         { return len(g.positions) }
func (g *testGraph) Position(node int32) geom.Vector3 { return g.positions[node] }

func (g *testGraph) AppendEdges(dst []Edge, node int32) []Edge {
	g.expanded++
	return append(dst, g.edges[node]...)
}

// lineOf returns nodes at X = 0, 1, 2 and so on, each with an edge to both its neighbours.
func lineOf(count int32) *testGraph {
	g := &testGraph{}
	for i := range count {
		g.positions = append(g.positions, geom.Vector3{X: float32(i)})
		g.edges = append(g.edges, []Edge{{To: max(i-1, 0)}, {To: min(i+1, count-1)}})
	}
	return g
}

func TestTheHeuristicKeepsAStarFromSearchingAwayFromItsGoal(t *testing.T) {
	g := lineOf(100)
	var s Search
	end := s.AStar(g, Query{Start: 50, Goal: 70, Target: g.positions[70]})
	if end != 70 || s.Cost(70) != 20 || s.Parent(70) != 69 || s.Parent(50) != None || g.expanded != 20 {
		t.Errorf("it ended at %d for %v, and expanded %d nodes", end, s.Cost(end), g.expanded)
	}
}

func TestADiscountIsFoundEvenBehindTheStart(t *testing.T) {
	g := lineOf(10)
	g.edges[0] = append(g.edges[0], Edge{9, -100})
	var s Search
	for discounts, want := range map[bool]float64{false: 7, true: 2} {
		s.AStar(g, Query{Start: 2, Goal: 9, Target: g.positions[9], Discounts: discounts})
		if s.Cost(9) != want {
			t.Errorf("with discounts %v the cost is %v, want %v", discounts, s.Cost(9), want)
		}
	}
}

func TestAGoalOutsideTheGraphGivesTheClosestNode(t *testing.T) {
	var s Search
	if end := s.AStar(lineOf(10), Query{Goal: None, Target: geom.NewVector3(6.2, 5, 0)}); end != 6 {
		t.Errorf("it ended at %d, want 6", end)
	}
}

func TestCountingHopsStopsOnceItHasEveryCount(t *testing.T) {
	g := lineOf(100)
	hops := map[int32]int{0: -1, 3: -1}
	new(Search).CountHops(g, 1, hops)
	if !maps.Equal(hops, map[int32]int{0: 1, 3: 2}) || g.expanded > 4 {
		t.Errorf("it found %v, and expanded %d nodes", hops, g.expanded)
	}
}

func TestTheOpenListPopsInOrderOfEstimate(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var list openList
	var sorted []int32
	for range 2000 {
		if len(sorted) == 0 || random.IntN(5) < 3 {
			node := random.Int32N(300)
			list.push(openEntry{float64(node), node})
			sorted = append(sorted, node)
			slices.Sort(sorted)
			continue
		}
		if got := list.pop(); got != sorted[0] {
			t.Fatalf("popped %d, want %d", got, sorted[0])
		}
		sorted = sorted[1:]
	}
}
