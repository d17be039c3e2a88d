package draco

// cutAlongSeams returns the connectivity as an attribute sees it: its seams are boundaries, and each
// part of a fan between them is a vertex. Without seams, that is the same table.
func cutAlongSeams(r *reader, whole *cornerTable, isSeam flagDecoder) (*cornerTable, error) {
	cut := &cornerTable{opposite: allocate[corner](r, whole.faces(), 3)}
	if r.err != nil {
		return nil, r.err
	}
	copy(cut.opposite, whole.opposite)
	seams := cut.unglueSeams(isSeam)
	if seams == 0 {
		return whole, nil
	}
	cut.vertex = allocate[int32](r, whole.faces(), 3)
	cut.leftmost = allocateStack[corner](r, len(whole.leftmost)+2*seams)
	if r.err != nil {
		return nil, r.err
	}
	cut.splitFans(whole)
	return cut, nil
}

// unglueSeams reads a flag for each interior edge, makes boundaries of those that are set, and counts them.
func (t *cornerTable) unglueSeams(isSeam flagDecoder) (seams int) {
	for c, across := range t.opposite {
		if across > corner(c) && isSeam.next() {
			t.opposite[c] = noCorner
			t.opposite[across] = noCorner
			seams++
		}
	}
	return seams
}

// splitFans takes the vertices of the whole table, and adds one for the fan that starts on each side
// of a seam. So a closed fan that is cut leaves its old number to no corner.
func (t *cornerTable) splitFans(whole *cornerTable) {
	copy(t.vertex, whole.vertex)
	t.leftmost = append(t.leftmost, whole.leftmost...)
	for c, across := range t.opposite {
		if across != whole.opposite[c] {
			t.addFan(corner(c).previous())
		}
	}
}

func (t *cornerTable) addFan(start corner) {
	for c := range t.fan(start) {
		t.vertex[c] = int32(len(t.leftmost))
	}
	t.leftmost = append(t.leftmost, start)
}
