package pipeline

import (
	"slices"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

// The work that a render may spend on mending the order of blended parts, and what each step costs. The
// nearest parts are served first, and the rest keep the order of distance.
const (
	mendBudget    = 1 << 16
	boundsCost    = 1
	blockCost     = 2 // Of holding a vertexBlock against a plane.
	relationCost  = 32
	maxSplitCount = 4 // A container's triangles pass through the pipeline once more for each split.
)

// A piece is some of the triangles of a container: those that hide none of the points, but for the last
// point, which they all hide unless the piece is the remainder. The points are the centres of its contents,
// in view space, from the nearest.
type piece struct {
	points    [maxSplitCount]geom.Vector3
	count     int
	remainder bool
}

// A blendedPart is an item while its place in the order is being found.
type blendedPart struct {
	entry     sortEntry
	center    geom.Vector3 // Of its bounding sphere, in view space.
	radius    float32
	near, far float32 // The sphere's range of distances.
	skip      int32   // The next part that comes nearer than this one. Those between come no nearer.
	taken     bool    // It is placed, or waits for those in front of it to be.
	fixed     bool    // It keeps the order of distance.

	hasContents bool
}

// A blendOrder mends the order of distance where it puts one blended part on the wrong side of another. It is
// the depth sort of Newell, Newell and Sancha (1972), on bounding boxes, as a depth-first topological sort from
// near to far. A cycle is cut where the search meets it.
//
// A part that contains another is drawn in pieces: its far side before the contents, and its near side after.
type blendOrder struct {
	frame  *Frame
	view   *view
	budget int

	parts  []blendedPart // From near to far, by their centres.
	turn   int           // All the parts before this one are placed.
	placed []sortEntry   // From near to far.
	pieces []piece
}

// mend returns the drawing order, in the same memory if it fits, with each layer's blended items mended.
func (o *blendOrder) mend(order []sortEntry, frame *Frame, v *view) []sortEntry {
	o.frame = frame
	o.view = v
	o.budget = mendBudget
	o.pieces = o.pieces[:0]
	for end := len(order); end > 0; {
		start := end - 1
		for start > 0 && o.sortedTogether(order[start-1], order[start]) {
			start--
		}
		if end-start > 1 {
			order = slices.Replace(order, start, end, o.mendRun(order[start:end])...)
		}
		end = start
	}
	return order
}

func (o *blendOrder) sortedTogether(a, b sortEntry) bool {
	first := &o.frame.Items[a.index]
	second := &o.frame.Items[b.index]
	return first.Order == second.Order && o.frame.Surfaces[first.Surface].Sorted() && o.frame.Surfaces[second.Surface].Sorted()
}

func (o *blendOrder) mendRun(run []sortEntry) []sortEntry {
	o.listParts(run)
	o.placed = o.placed[:0]
	for o.turn = range o.parts {
		if part := &o.parts[o.turn]; !part.taken {
			o.place(part)
		}
	}
	slices.Reverse(o.placed)
	return o.placed
}

func (o *blendOrder) listParts(run []sortEntry) {
	o.parts = slices.Grow(o.parts[:0], len(run))[:len(run)]
	for k, entry := range run {
		i := len(run) - 1 - k
		part := &o.parts[i]
		*part = o.newPart(entry)
		part.skip = int32(i + 1)
		for int(part.skip) < len(run) && !(o.parts[part.skip].near < part.near) {
			part.skip = o.parts[part.skip].skip
		}
	}
}

func (o *blendOrder) newPart(entry sortEntry) blendedPart {
	const beyondAll = 1e38
	part := blendedPart{entry: entry, near: beyondAll, fixed: true}
	item := &o.frame.Items[entry.index]
	if item.Particle {
		return part
	}
	box := item.World.OBB(item.Bounds())
	part.center = o.view.rotation.Direction(box.Center.Sub(o.view.eye))
	part.radius = box.Radius()
	distance := -part.center.Z
	if !o.view.orthographic {
		distance = part.center.Magnitude()
	}
	if distance+part.radius < beyondAll {
		part.near = distance - part.radius
		part.far = distance + part.radius
		part.fixed = false
	}
	return part
}

// place places a part, or what is left of it, after all that is in front of it and all that it contains.
func (o *blendOrder) place(part *blendedPart) {
	part.taken = true
	o.placeOccluders(part)
	for i := o.nextOverlap(part, o.turn); part.hasContents && i < len(o.parts); i = o.nextOverlap(part, i+1) {
		if other := &o.parts[i]; o.relate(part, other) == around {
			o.placeNearSide(part, other)
			o.place(other)
		}
	}
	if part.entry.piece != 0 {
		o.addPiece(part).remainder = true
	}
	o.placed = append(o.placed, part.entry)
}

// placeOccluders places what is in front of a part: whole parts, and the near sides of its containers.
func (o *blendOrder) placeOccluders(part *blendedPart) {
	for i := o.nextOverlap(part, o.turn); i < len(o.parts); i = o.nextOverlap(part, i+1) {
		switch other := &o.parts[i]; o.relate(other, part) {
		case inFront:
			o.place(other)
		case inside:
			part.hasContents = true
		case around:
			other.taken = true
			o.placeOccluders(other)
			other.taken = false
			o.placeNearSide(other, part)
		default:
		}
	}
}

// placeNearSide places those of a container's triangles whose planes hide the centre of something inside it. Past the
// limit, further contents go just in front of the remainder, which is right if the container is convex.
func (o *blendOrder) placeNearSide(container, content *blendedPart) {
	if last := o.piece(container.entry.piece); last != nil && last.count == maxSplitCount {
		return
	}
	p := o.addPiece(container)
	p.points[p.count] = content.center
	p.count++
	o.placed = append(o.placed, container.entry)
}

// piece returns what an entry of the order names: nil for a whole item.
func (o *blendOrder) piece(number int32) *piece {
	if number == 0 {
		return nil
	}
	return &o.pieces[number-1]
}

// addPiece gives a part a new piece, which starts as a copy of its last.
func (o *blendOrder) addPiece(part *blendedPart) *piece {
	var p piece
	if part.entry.piece != 0 {
		p = o.pieces[part.entry.piece-1]
	}
	o.pieces = append(o.pieces, p)
	part.entry.piece = int32(len(o.pieces))
	return &o.pieces[len(o.pieces)-1]
}

// nextOverlap returns the first index, from i on, of a part that is not taken and may hide some of the given
// one. If there is none, or no budget, that is the number of parts.
func (o *blendOrder) nextOverlap(part *blendedPart, i int) int {
	for ; !part.fixed && i < len(o.parts) && o.budget > 0; o.budget -= boundsCost {
		switch other := &o.parts[i]; {
		case other.near >= part.far:
			i = int(other.skip)
		case !other.taken && o.overlapOnScreen(other, part):
			return i
		default:
			i++
		}
	}
	return len(o.parts)
}

// overlapOnScreen compares the cones, or cylinders, that the eye sees two bounding spheres in.
func (o *blendOrder) overlapOnScreen(a, b *blendedPart) bool {
	if o.view.orthographic {
		offset := a.center.Sub(b.center)
		return offset.X*offset.X+offset.Y*offset.Y < (a.radius+b.radius)*(a.radius+b.radius)
	}
	// The product of near and far is the square of the length of a tangent.
	return a.near <= 0 || b.near <= 0 || a.center.Dot(b.center) > sqrt(a.near*a.far)*sqrt(b.near*b.far)-a.radius*b.radius
}

func (o *blendOrder) relate(a, b *blendedPart) relation {
	o.budget -= relationCost
	boxA := o.bounds(a)
	boxB := o.bounds(b)
	switch found := relate(&boxA, &boxB, o.view.orthographic); {
	case found != crossing:
		return found
	case a.radius < b.radius:
		return o.separateByVertices(&o.frame.Items[a.entry.index], &boxA, &boxB)
	default:
		return o.separateByVertices(&o.frame.Items[b.entry.index], &boxB, &boxA).reversed()
	}
}

func (o *blendOrder) bounds(part *blendedPart) space.OBB {
	item := &o.frame.Items[part.entry.index]
	var modelView space.Affine
	o.view.modelView(&modelView, &item.World)
	return item.orientedBounds(&modelView)
}
