package draco

// readSequential reads connectivity that is a list of indices, in the order of the original mesh.
func readSequential(r *reader) (*connectivity, error) {
	const (
		compressed = 0
		plain      = 1
	)
	faces := r.count()
	points := r.count()
	method := r.byte()
	indices := allocate[uint32](r, faces, 3)
	switch method {
	case compressed:
		if err := readIndexDeltas(r, indices); err != nil {
			return nil, err
		}
	case plain:
		readPlainIndices(r, indices, points)
	default:
		return nil, r.errorf("there is no index coding %d", method)
	}
	for _, index := range indices {
		if index >= uint32(points) {
			return nil, r.errorf("index %d, but only %d vertices", index, points)
		}
	}
	return &connectivity{points: points, indices: indices}, r.err
}

// readIndexDeltas reads the difference of each index from the last, as a magnitude above a sign bit.
func readIndexDeltas(r *reader, indices []uint32) error {
	deltas, err := readSymbols(r, len(indices), 1)
	if err != nil {
		return err
	}
	var index uint32
	for i, delta := range deltas {
		if delta&1 == 0 {
			index += uint32(delta) >> 1
		} else {
			index -= uint32(delta) >> 1
		}
		indices[i] = index
	}
	return nil
}

// readPlainIndices reads indices in the shortest form that holds every point.
func readPlainIndices(r *reader, indices []uint32, points int) {
	switch {
	case points < 1<<8:
		readUints(r, indices, 1)
	case points < 1<<16:
		readUints(r, indices, 2)
	case points < 1<<21:
		for i := range indices {
			indices[i] = r.varint()
		}
	default:
		readUints(r, indices, 4)
	}
}
