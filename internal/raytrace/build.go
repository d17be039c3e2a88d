package raytrace

import (
	"context"
	"math"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/lane"
)

// A Triangle is its corners, anticlockwise from the front.
type Triangle [3]geom.Vector3

// Bounds returns the box around it.
func (t *Triangle) Bounds() geom.Box {
	return geom.Box{Min: t[0], Max: t[0]}.Include(t[1]).Include(t[2])
}

// Normal returns one whose length is twice the area.
func (t *Triangle) Normal() geom.Vector3 { return t[1].Sub(t[0]).Cross(t[2].Sub(t[0])) }

// A reference is a triangle on its way down the tree.
type reference struct {
	box    geom.Box
	number int32
}

type builder struct {
	Tree
	triangles []Triangle
}

// Build returns the tree of some finite triangles, unless the context ends first. It splits by the binned surface area
// heuristic (SAH; Wald 2007).
func Build(ctx context.Context, triangles []Triangle) (*Tree, error) {
	references := make([]reference, len(triangles))
	for i := range triangles {
		references[i] = reference{triangles[i].Bounds(), int32(i)}
	}
	b := builder{triangles: triangles}
	b.addNode(ctx, references, 1)
	return &Tree{b.nodes, b.leaves}, ctx.Err()
}

func (b *builder) addNode(ctx context.Context, references []reference, depth int) int32 {
	const worthAsking = 4096
	index := len(b.nodes)
	b.nodes = append(b.nodes, node{})
	if len(references) > worthAsking && ctx.Err() != nil {
		return 0
	}
	var n node
	for i, g := range divide(references, depth > maxDepth/2) {
		for k, bound := range [...]float32{g.box.Min.X, g.box.Min.Y, g.box.Min.Z, g.box.Max.X, g.box.Max.Y, g.box.Max.Z} {
			n.bounds[k][i] = bound
		}
		if len(g.references) > lane.Count {
			n.children[i] = b.addNode(ctx, g.references, depth+1)
		} else if len(g.references) > 0 {
			n.children[i] = ^b.addLeaf(g.references)
		}
	}
	b.nodes[index] = n
	return int32(index)
}

func (b *builder) addLeaf(references []reference) int32 {
	var l leaf
	for i, r := range references {
		t := &b.triangles[r.number]
		l.corner.Set(i, t[0])
		l.firstEdge.Set(i, t[1].Sub(t[0]))
		l.secondEdge.Set(i, t[2].Sub(t[0]))
		l.numbers[i] = r.number
	}
	b.leaves = append(b.leaves, l)
	return int32(len(b.leaves) - 1)
}

// A group is the triangles of one child.
type group struct {
	references []reference
	box        geom.Box
}

func newGroup(references []reference) group {
	box := geom.EmptyBox()
	for i := range references {
		box = box.Union(references[i].box)
	}
	return group{references, box}
}

// cost is in proportion to the work that a random ray does in so many triangles with some box.
func cost(box geom.Box, count int) float32 {
	if count == 0 {
		return 0
	}
	s := box.Size()
	return (s.X*s.Y + s.Y*s.Z + s.Z*s.X) * float32((count+lane.Count-1)/lane.Count)
}

// divide splits the costliest group in two, until there is one for each child. If it is to be even it halves the longest.
func divide(references []reference, even bool) (groups [lane.Count]group) {
	for i := range groups {
		groups[i].box = geom.EmptyBox()
	}
	groups[0] = newGroup(references)
	for count := 1; count < len(groups); count++ {
		chosen, most := -1, float32(-1)
		for i, g := range groups[:count] {
			urgency := cost(g.box, len(g.references))
			if even {
				urgency = float32(len(g.references))
			}
			if len(g.references) > lane.Count && !(urgency <= most) {
				chosen, most = i, urgency
			}
		}
		if chosen < 0 {
			break
		}
		all := groups[chosen].references
		middle := len(all) / 2
		if !even {
			middle = partition(all)
		}
		groups[chosen], groups[count] = newGroup(all[:middle]), newGroup(all[middle:])
	}
	return groups
}

const binCount = 16

// partition moves the references on one side of the best split to the front, and returns how many they are.
func partition(references []reference) int {
	binOf := binning(references)
	var boxes [binCount]geom.Box
	var counts [binCount]int
	for i := range boxes {
		boxes[i] = geom.EmptyBox()
	}
	for i := range references {
		bin := binOf.of(&references[i].box)
		boxes[bin] = boxes[bin].Union(references[i].box)
		counts[bin]++
	}
	split, front := bestSplit(&boxes, &counts), 0
	for i := range references {
		if binOf.of(&references[i].box) < split {
			references[i], references[front] = references[front], references[i]
			front++
		}
	}
	if front == 0 || front == len(references) {
		return len(references) / 2
	}
	return front
}

// bins number boxes along the axis on which their centres are most spread.
type bins struct{ start, perUnit geom.Vector3 }

func binning(references []reference) bins {
	centres := geom.EmptyBox()
	for i := range references {
		centres = centres.Include(references[i].box.Center())
	}
	switch s := centres.Size().Max(geom.NewVector3(1e-20, 1e-20, 1e-20)); {
	case s.X >= max(s.Y, s.Z):
		return bins{centres.Min, geom.Vector3{X: binCount / s.X}}
	case s.Y >= s.Z:
		return bins{centres.Min, geom.Vector3{Y: binCount / s.Y}}
	default:
		return bins{centres.Min, geom.Vector3{Z: binCount / s.Z}}
	}
}

func (b *bins) of(box *geom.Box) int {
	return min(max(int(box.Center().Sub(b.start).Dot(b.perUnit)), 0), binCount-1)
}

// bestSplit returns the first bin of the second side.
func bestSplit(boxes *[binCount]geom.Box, counts *[binCount]int) (split int) {
	var costs [binCount]float32
	before, after := geom.EmptyBox(), geom.EmptyBox()
	var first, second int
	for i := 1; i < binCount; i++ {
		before, first = before.Union(boxes[i-1]), first+counts[i-1]
		after, second = after.Union(boxes[binCount-i]), second+counts[binCount-i]
		costs[i] += cost(before, first)
		costs[binCount-i] += cost(after, second)
	}
	costs[0] = math.MaxFloat32
	for i, c := range costs {
		if c < costs[split] {
			split = i
		}
	}
	return split
}
