package draco

import "math"

// A traversalMethod is a way to walk the faces. Values are stored in the order that it meets their vertices.
type traversalMethod byte

const (
	depthFirst traversalMethod = iota
	byPredictionDegree
)

// An ordering says where the values of an attribute belong.
type ordering struct {
	values      int
	pointValues []int32 // The value of each point.

	// Only Edgebreaker gives these.
	table        *cornerTable
	corners      []corner // For each value, the corner at which its vertex was first met.
	bases        []base   // For each value, the face across from that corner, as far as it was known by then.
	vertexValues []int32  // The value of each vertex of the table.
}

// A base is the values of a face that lies across an edge from a corner: at the corners after and before
// that one, and at the far one.
type base struct{ next, previous, far int32 }

// unvisited stands for a value that the traversal has not come to. It is greater than any other.
const unvisited = math.MaxInt32

func (o *ordering) valueAt(c corner) int32 { return o.vertexValues[o.table.vertex[c]] }

func (o *ordering) baseAcross(c corner) base {
	face := base{o.valueAt(c.next()), o.valueAt(c.previous()), unvisited}
	if far := o.table.opposite[c]; far != noCorner {
		face.far = o.valueAt(far)
	}
	return face
}

// pointOrdering returns the ordering of a sequential mesh, which has a value for each point.
func pointOrdering(r *reader, points int) (*ordering, error) {
	o := &ordering{values: points, pointValues: allocate[int32](r, points, 1)}
	for i := range o.pointValues {
		o.pointValues[i] = int32(i)
	}
	return o, r.err
}

// A traverser walks every face of a table once.
type traverser struct {
	ordering
	visitedFaces []bool
}

// traverse returns the ordering that a method gives to one of the tables of a mesh.
func traverse(r *reader, mesh *connectivity, table *cornerTable, method traversalMethod) (*ordering, error) {
	t := &traverser{
		ordering: ordering{
			pointValues:  allocate[int32](r, mesh.points, 1),
			table:        table,
			corners:      allocateStack[corner](r, len(table.leftmost)),
			bases:        allocateStack[base](r, len(table.leftmost)),
			vertexValues: allocate[int32](r, len(table.leftmost), 1),
		},
		visitedFaces: allocate[bool](r, table.faces(), 1),
	}
	var walk func(start corner)
	switch method {
	case depthFirst:
		walk = (&depthFirstWalker{t, allocateStack[corner](r, table.faces())}).walk
	case byPredictionDegree:
		walk = newDegreeWalker(r, t).walk
	default:
		return nil, r.errorf("there is no traversal method %d", method)
	}
	if r.err != nil {
		return nil, r.err
	}
	fill(t.vertexValues, unvisited)
	for face := range t.visitedFaces {
		if start := corner(3 * face); t.isPending(start) {
			t.visitVertex(start.next())
			t.visitVertex(start.previous())
			walk(start)
		}
	}
	t.values = len(t.corners)
	for point, c := range mesh.pointCorners {
		t.pointValues[point] = t.valueAt(c)
	}
	return &t.ordering, nil
}

// isPending reports whether c is a corner of a face that is still to be visited.
func (t *traverser) isPending(c corner) bool { return c != noCorner && !t.visitedFaces[c.face()] }

// visitVertex gives the vertex at c the next value if it has none, and reports whether it did.
func (t *traverser) visitVertex(c corner) bool {
	if t.valueAt(c) != unvisited {
		return false
	}
	t.addValue(c)
	return true
}

// addValue notes the base too, as its faces are in the cache now and would not be at prediction.
func (t *traverser) addValue(c corner) {
	t.bases = append(t.bases, t.baseAcross(c))
	t.vertexValues[t.table.vertex[c]] = int32(len(t.corners))
	t.corners = append(t.corners, c)
}

// A depthFirstWalker spirals as Edgebreaker does: to the right where it can, and else to the left.
type depthFirstWalker struct {
	*traverser
	branches []corner // A stack of the left turns that were passed by.
}

func (w *depthFirstWalker) walk(start corner) {
	w.branches = append(w.branches, start)
	for len(w.branches) > 0 {
		for c := pop(&w.branches); w.isPending(c); {
			c = w.step(c)
		}
	}
}

// step visits the face of c, and returns the corner to go on to.
func (w *depthFirstWalker) step(c corner) corner {
	w.visitedFaces[c.face()] = true
	right := w.table.right(c)
	if w.visitVertex(c) && !w.table.onBoundary(w.table.vertex[c]) {
		return right // The way around the new vertex leads to the left face too.
	}
	left := w.table.left(c)
	if !w.isPending(right) {
		return left
	}
	if w.isPending(left) {
		w.branches = append(w.branches, left)
	}
	return right
}

// The priorities of a corner in a degreeWalker, most urgent first.
const (
	vertexVisited = iota
	vertexFacedAgain
	vertexFacedOnce
	priorities
)

// A degreeWalker puts off a vertex until several visited faces look at it (its prediction degree), so that more
// parallelograms predict it.
type degreeWalker struct {
	*traverser
	faced    []bool             // For each vertex, whether a visited face looks at it across an edge.
	tops     [priorities]corner // A linked stack for each priority.
	below    []corner           // For each corner on a stack, the one under it. None is pushed twice.
	priority int                // The stacks that are more urgent than this are empty.
}

func newDegreeWalker(r *reader, t *traverser) *degreeWalker {
	return &degreeWalker{
		traverser: t,
		faced:     allocate[bool](r, len(t.vertexValues), 1),
		tops:      [priorities]corner{noCorner, noCorner, noCorner},
		below:     allocate[corner](r, t.table.faces(), 3),
	}
}

func (w *degreeWalker) walk(start corner) {
	w.priority = vertexVisited
	for c := start; c != noCorner; c = w.pop() {
		for w.isPending(c) {
			c = w.step(c)
		}
	}
}

// step visits the face of c. It returns the last pending neighbour, of left and right, if nothing more
// urgent waits, and stacks the others.
func (w *degreeWalker) step(c corner) corner {
	w.visitedFaces[c.face()] = true
	w.visitVertex(c)
	next := w.table.left(c)
	if right := w.table.right(c); w.isPending(right) {
		if w.isPending(next) {
			w.push(next, w.rate(next))
		}
		next = right
	}
	if !w.isPending(next) {
		return noCorner
	}
	if priority := w.rate(next); priority > w.priority {
		w.push(next, priority)
		return noCorner
	}
	return next
}

// rate returns the priority of a corner that a visited face looks at, and notes that one does.
func (w *degreeWalker) rate(c corner) int {
	vertex := w.table.vertex[c]
	switch {
	case w.vertexValues[vertex] != unvisited:
		return vertexVisited
	case w.faced[vertex]:
		return vertexFacedAgain
	}
	w.faced[vertex] = true
	return vertexFacedOnce
}

func (w *degreeWalker) push(c corner, priority int) {
	w.below[c] = w.tops[priority]
	w.tops[priority] = c
	w.priority = min(w.priority, priority)
}

func (w *degreeWalker) pop() corner {
	for ; w.priority < priorities; w.priority++ {
		if c := w.tops[w.priority]; c != noCorner {
			w.tops[w.priority] = w.below[c]
			return c
		}
	}
	return noCorner
}
