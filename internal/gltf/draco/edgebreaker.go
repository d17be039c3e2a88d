package draco

// An edgebreakerStream is connectivity as Edgebreaker (Rossignac, 1999) encodes it. The encoder
// spirals over the faces, and writes a symbol for how each meets those that it has visited.
type edgebreakerStream struct {
	faces    int // One for each symbol, and the start faces that are interior.
	symbols  int
	merges   int // One for each S symbol.
	vertices int // Before the merges.

	splits     []topologySplit // The next to be decoded is last.
	clers      clersDecoder
	startFaces flagDecoder   // For each component, whether the encoder started from an interior face.
	seams      []flagDecoder // For each set of seams, whether each interior edge is in it.
}

// A topologySplit joins the face of an S symbol to an edge that is not on the stack, as holes and
// handles need. Faces are numbered in the order of decoding.
type topologySplit struct {
	source    int // The face that has the edge.
	target    int // The face of the S symbol.
	rightEdge bool
}

func readEdgebreaker(r *reader) (*connectivity, error) {
	stream, err := readEdgebreakerStream(r)
	if err != nil {
		return nil, err
	}
	table, err := buildCornerTable(r, stream)
	if err != nil {
		return nil, err
	}
	mesh := &connectivity{table: table}
	mesh.cutTables = allocate[*cornerTable](r, len(stream.seams), 1)
	for i := range mesh.cutTables {
		mesh.cutTables[i], err = cutAlongSeams(r, table, stream.seams[i])
		if err != nil {
			return nil, err
		}
	}
	return mesh, assignPoints(r, mesh)
}

func readEdgebreakerStream(r *reader) (*edgebreakerStream, error) {
	const (
		standard = 0
		valence  = 2
	)
	s := new(edgebreakerStream)
	traversal := r.byte()
	vertices := r.count()
	s.faces = r.count()
	seamSets := int(r.byte())
	s.symbols = r.count()
	s.merges = min(r.count(), s.symbols)
	s.vertices = min(vertices+s.merges, 3*s.symbols)
	if s.symbols > s.faces || s.faces > 2*s.symbols {
		return nil, r.errorf("%d symbols cannot make %d faces", s.symbols, s.faces)
	}
	if err := s.readSplits(r); err != nil {
		return nil, err
	}
	var err error
	switch traversal {
	case standard:
		s.clers = &prefixDecoder{bitReader{data: r.section()}}
		s.readFlags(r, seamSets)
	case valence:
		s.readFlags(r, seamSets)
		s.clers, err = readValenceDecoder(r, s.symbols)
	default:
		err = r.errorf("the Edgebreaker traversal %d is not supported", traversal)
	}
	if err != nil {
		return nil, err
	}
	return s, r.err
}

// readSplits reads the faces of each split, as differences in the encoder's order, and then their edges.
func (s *edgebreakerStream) readSplits(r *reader) error {
	s.splits = allocate[topologySplit](r, r.count(), 1)
	source := s.symbols - 1
	for i := range s.splits {
		source -= r.count()
		target := source + r.count()
		if source < 0 || target >= s.symbols || r.err != nil {
			return r.errorf("a topology split is outside the %d symbols", s.symbols)
		}
		s.splits[i] = topologySplit{source: source, target: target}
	}
	edges := bitReader{data: r.take((len(s.splits) + 7) / 8)}
	for i := range s.splits {
		s.splits[i].rightEdge = edges.read(1) == 1
	}
	return r.err
}

func (s *edgebreakerStream) readFlags(r *reader, seamSets int) {
	s.startFaces = readFlagDecoder(r)
	s.seams = allocate[flagDecoder](r, seamSets, 1)
	for i := range s.seams {
		s.seams[i] = readFlagDecoder(r)
	}
}
