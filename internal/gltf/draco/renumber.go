package draco

import "slices"

// A merge records that one vertex became part of another, which leaves a gap in their numbers.
type merge struct{ gone, kept int32 }

// renumber closes the gaps that merges left, and gives every corner its final vertex.
//
// The new numbers decide the order of points. Vertices keep their order, except in a mesh with no sets
// of seams: there Draco's own decoder moves the last ones into the gaps, which the specification omits.
func (t *cornerTable) renumber(r *reader, merges []merge, moveLast bool) error {
	numbers := allocate[int32](r, len(t.leftmost), 1)
	if r.err != nil {
		return r.err
	}
	if moveLast {
		t.moveLastIntoGaps(merges)
	}
	t.leftmost = slices.DeleteFunc(t.leftmost, func(c corner) bool { return c == noCorner })
	for number, c := range t.leftmost {
		numbers[t.vertex[c]] = int32(number)
	}
	for _, m := range slices.Backward(merges) {
		numbers[m.gone] = numbers[m.kept]
	}
	for c, vertex := range t.vertex {
		t.vertex[c] = numbers[vertex]
	}
	return nil
}

func (t *cornerTable) moveLastIntoGaps(merges []merge) {
	last := int32(len(t.leftmost) - 1)
	for _, m := range merges {
		for t.leftmost[last] == noCorner {
			last--
		}
		if m.gone < last {
			t.leftmost[m.gone] = t.leftmost[last]
			t.leftmost[last] = noCorner
		}
	}
}
