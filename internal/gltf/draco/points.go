package draco

// assignPoints sets the points and indices of a mesh from its tables. It numbers the points vertex by
// vertex, with a new one wherever a fan crosses a seam that parts the values of some attribute.
func assignPoints(r *reader, mesh *connectivity) error {
	table := mesh.table
	mesh.indices = allocate[uint32](r, table.faces(), 3)
	cuts := allocateStack[*cornerTable](r, len(mesh.cutTables))
	if r.err != nil {
		return r.err
	}
	for _, cut := range mesh.cutTables {
		if cut != table {
			cuts = append(cuts, cut)
		}
	}
	for vertex, start := range table.leftmost {
		if start == noCorner {
			continue
		}
		if !table.onBoundary(int32(vertex)) {
			start = firstAfterSeam(table, cuts, start)
		}
		before := start
		for c := range table.fan(start) {
			if areParted(cuts, before, c) {
				mesh.points++
			}
			mesh.indices[c] = uint32(mesh.points)
			before = c
		}
		mesh.points++
	}
	return nil
}

// firstAfterSeam returns where the points of a closed fan start: after the first seam of the first
// table that parts the fan, so that no point is met twice on the way around.
func firstAfterSeam(whole *cornerTable, cuts []*cornerTable, start corner) corner {
	for _, cut := range cuts {
		if cut.vertex[start] == whole.vertex[start] {
			continue
		}
		for c := range whole.fan(start) {
			if cut.vertex[c] != cut.vertex[start] {
				return c
			}
		}
	}
	return start
}

// areParted reports whether some table has two corners at different vertices.
func areParted(cuts []*cornerTable, a, b corner) bool {
	for _, cut := range cuts {
		if cut.vertex[a] != cut.vertex[b] {
			return true
		}
	}
	return false
}
