package facet

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

func (f NodeFilter) sorted(sort func([]*Node)) NodeFilter {
	f.sorts = extended(f.sorts, sort)
	return f
}

// A measure is a number to order nodes by, taken from their positions in the world.
type measure func(Vector3) float32

// sort keeps the order of equals.
func (m measure) sort(nodes []*Node) {
	slices.SortStableFunc(nodes, func(a, b *Node) int { return cmp.Compare(m(a.WorldPosition()), m(b.WorldPosition())) })
}

func (f NodeFilter) sortedBy(m measure) NodeFilter { return f.sorted(m.sort) }

// SortByX orders the results by rising X in the world.
func (f NodeFilter) SortByX() NodeFilter { return f.sortedBy(func(p Vector3) float32 { return p.X }) }

// SortByY orders the results by rising Y in the world.
func (f NodeFilter) SortByY() NodeFilter { return f.sortedBy(func(p Vector3) float32 { return p.Y }) }

// SortByZ orders the results by rising Z in the world.
func (f NodeFilter) SortByZ() NodeFilter { return f.sortedBy(func(p Vector3) float32 { return p.Z }) }

// SortByDistance orders the results from the nearest to a point in the world to the farthest.
func (f NodeFilter) SortByDistance(to Vector3) NodeFilter { return f.sortedBy(to.DistanceSquared) }

// SortReverse turns round the order that the filter has so far.
func (f NodeFilter) SortReverse() NodeFilter { return f.sorted(slices.Reverse) }

// SortRandom shuffles the results, anew each time. [NodeFilter.Shuffle] does so repeatably.
func (f NodeFilter) SortRandom() NodeFilter { return f.Shuffle(rand.NewPCG(rand.Uint64(), 0)) }

// Shuffle is SortRandom with the caller's source of chance.
func (f NodeFilter) Shuffle(source rand.Source) NodeFilter {
	random := rand.New(source)
	return f.sorted(func(nodes []*Node) {
		random.Shuffle(len(nodes), func(i, j int) { nodes[i], nodes[j] = nodes[j], nodes[i] })
	})
}
