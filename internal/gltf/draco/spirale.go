package draco

import "fmt"

// A tableBuilder undoes Edgebreaker by Spirale Reversi (Isenburg and Snoeyink, 2001): it takes the
// symbols last first, and glues the face of each to the boundary of the faces before it.
//
// It glues only boundary edges, and so keeps one fan at each vertex, whatever the symbols are. All
// later steps rely on that to stay in range and to end.
//
// While it builds, only the two corners at the ends of an open fan are sure to have the right vertex.
// It reads no others, and to relabel a whole fan at each merge could take quadratic time.
type tableBuilder struct {
	cornerTable
	fanSize    []int32  // For each vertex.
	active     []corner // A stack of the edges that faces are still to be glued to.
	splitEdges []corner // For each face, the edge that a topology split gives it, or noCorner.
	merges     []merge
}

func buildCornerTable(r *reader, s *edgebreakerStream) (*cornerTable, error) {
	b := &tableBuilder{
		cornerTable: cornerTable{
			vertex:   allocate[int32](r, s.faces, 3),
			opposite: allocate[corner](r, s.faces, 3),
			leftmost: allocateStack[corner](r, s.vertices),
		},
		fanSize:    allocate[int32](r, s.vertices, 1),
		active:     allocateStack[corner](r, s.vertices/3),
		splitEdges: allocate[corner](r, s.symbols, 1),
		merges:     allocateStack[merge](r, s.merges),
	}
	if r.err != nil {
		return nil, r.err
	}
	fill(b.opposite, noCorner)
	fill(b.splitEdges, noCorner)
	if err := b.addSymbolFaces(s); err != nil {
		return nil, err
	}
	if err := b.addStartFaces(s); err != nil {
		return nil, err
	}
	return &b.cornerTable, b.renumber(r, b.merges, len(s.seams) == 0)
}

func (b *tableBuilder) addSymbolFaces(s *edgebreakerStream) error {
	var valence int32
	for face := range s.symbols {
		tip := corner(3 * face)
		if !b.addFace(tip, s.clers.next(valence)) {
			return fmt.Errorf("face %d does not fit the faces before it", face)
		}
		b.active = append(b.active, tip)
		valence = b.fanSize[b.vertex[tip+1]] + 1
		for len(s.splits) > 0 && s.splits[len(s.splits)-1].source == face {
			split := pop(&s.splits)
			b.splitEdges[split.target] = tip + 2
			if split.rightEdge {
				b.splitEdges[split.target] = tip + 1
			}
		}
	}
	return nil
}

// addFace adds the face whose corners start at tip, and reports whether it fits.
func (b *tableBuilder) addFace(tip corner, symbol clersSymbol) bool {
	if symbol == symbolE {
		return b.addVertex(tip) && b.addVertex(tip+1) && b.addVertex(tip+2)
	}
	edge := b.popActive()
	if !b.isBoundary(edge) {
		return false
	}
	switch symbol {
	case symbolC:
		return b.closeFan(tip, edge)
	case symbolS:
		return b.mergeFans(tip, edge)
	case symbolL:
		return b.addEar(tip+1, edge)
	case symbolR:
		return b.addEar(tip+2, edge)
	}
	return false
}

// addEar glues a face along one edge, so that it has a new vertex at c.
func (b *tableBuilder) addEar(c, edge corner) bool {
	b.glue(c, edge)
	b.prependToFan(c.next(), b.vertex[edge.previous()])
	b.appendToFan(c.previous(), b.vertex[edge.next()])
	return b.addVertex(c)
}

// closeFan glues a face along an edge and the next one of the boundary, which makes their vertex interior.
func (b *tableBuilder) closeFan(tip, right corner) bool {
	left := b.nextBoundaryEdge(right)
	if left == right {
		return false
	}
	b.appendToFan(tip, b.vertex[right.next()])
	b.glueSides(tip, left, right)
	return true
}

// mergeFans glues a face along two edges that do not meet, so that a vertex of each becomes its tip.
func (b *tableBuilder) mergeFans(tip, right corner) bool {
	left := b.splitEdges[tip.face()]
	if left == noCorner {
		left = b.popActive()
	}
	if !b.isBoundary(left) || left == right {
		return false
	}
	kept := b.vertex[left.previous()]
	merged := b.vertex[right.next()]
	if kept == merged || len(b.merges) == cap(b.merges) {
		return false
	}
	b.appendToFan(tip, kept)
	b.glueSides(tip, left, right)
	b.leftmost[kept] = b.leftmost[merged]
	b.vertex[b.leftmost[kept]] = kept
	b.fanSize[kept] += b.fanSize[merged]
	b.leftmost[merged] = noCorner
	b.merges = append(b.merges, merge{merged, kept})
	return true
}

// glueSides glues the two edges that meet at a face's tip.
func (b *tableBuilder) glueSides(tip, left, right corner) {
	b.glue(tip+1, right)
	b.glue(tip+2, left)
	b.appendToFan(tip+1, b.vertex[left.next()])
	b.prependToFan(tip+2, b.vertex[right.previous()])
}

// addStartFaces fills the three-sided hole that is left in each component where the encoder started
// from an interior face, which has no symbol.
func (b *tableBuilder) addStartFaces(s *edgebreakerStream) error {
	face := s.symbols
	for len(b.active) > 0 {
		edge := pop(&b.active)
		if !s.startFaces.next() {
			continue
		}
		if face == s.faces || !b.fillHole(corner(3*face), edge) {
			return fmt.Errorf("start face %d does not fit the faces before it", face)
		}
		face++
	}
	if face != s.faces {
		return fmt.Errorf("there are %d faces, not %d", face, s.faces)
	}
	return nil
}

func (b *tableBuilder) fillHole(tip, first corner) bool {
	if !b.isBoundary(first) {
		return false
	}
	second := b.nextBoundaryEdge(first)
	third := b.nextBoundaryEdge(second)
	if second == first || b.nextBoundaryEdge(third) != first {
		return false
	}
	for i, edge := range [3]corner{first, second, third} {
		c := tip + corner(i)
		b.glue(c, edge)
		b.appendToFan(c.previous(), b.vertex[edge.next()])
	}
	return true
}

func (b *tableBuilder) popActive() corner {
	if len(b.active) == 0 {
		return noCorner
	}
	return pop(&b.active)
}

func (b *tableBuilder) isBoundary(edge corner) bool {
	return edge != noCorner && b.opposite[edge] == noCorner
}

// nextBoundaryEdge returns the other boundary edge at the vertex that a boundary edge starts from.
func (b *tableBuilder) nextBoundaryEdge(edge corner) corner {
	return b.leftmost[b.vertex[edge.next()]].next()
}

func (b *tableBuilder) glue(c, other corner) {
	b.opposite[c] = other
	b.opposite[other] = c
}

// addVertex starts a fan at c, and reports whether the stream declared that many vertices.
func (b *tableBuilder) addVertex(c corner) bool {
	vertex := len(b.leftmost)
	if vertex == len(b.fanSize) {
		return false
	}
	b.leftmost = append(b.leftmost, c)
	b.appendToFan(c, int32(vertex))
	return true
}

func (b *tableBuilder) appendToFan(c corner, vertex int32) {
	b.vertex[c] = vertex
	b.fanSize[vertex]++
}

func (b *tableBuilder) prependToFan(c corner, vertex int32) {
	b.appendToFan(c, vertex)
	b.leftmost[vertex] = c
}
