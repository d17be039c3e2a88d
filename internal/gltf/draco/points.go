package draco

// A pointAssigner numbers the points of a mesh vertex by vertex, with a new one wherever a fan crosses
// a seam that parts the values of some attribute.
type pointAssigner struct {
	*connectivity
	cuts       []*cornerTable // The tables that have seams.
	onSeam     []bool         // For each vertex.
	firstPoint []uint32       // For each vertex.
}

// assignPoints sets the points and indices of a mesh from its tables.
func assignPoints(r *reader, mesh *connectivity) error {
	table := mesh.table
	a := pointAssigner{
		connectivity: mesh,
		cuts:         allocateStack[*cornerTable](r, len(mesh.cutTables)),
		onSeam:       allocate[bool](r, len(table.leftmost), 1),
		firstPoint:   allocate[uint32](r, len(table.leftmost), 1),
	}
	if r.err != nil {
		return r.err
	}
	newFans := a.findSeams()
	mesh.indices = allocate[uint32](r, table.faces(), 3)
	mesh.pointCorners = allocateStack[corner](r, min(len(table.leftmost)+newFans, len(table.vertex)))
	if r.err != nil {
		return r.err
	}
	for vertex, start := range table.leftmost {
		a.firstPoint[vertex] = uint32(len(mesh.pointCorners))
		if a.onSeam[vertex] {
			a.splitFan(int32(vertex))
		} else {
			mesh.pointCorners = append(mesh.pointCorners, start)
		}
	}
	for c, vertex := range table.vertex {
		mesh.indices[c] += a.firstPoint[vertex]
	}
	mesh.points = len(mesh.pointCorners)
	return nil
}

// findSeams sets cuts and onSeam, and returns how many fans the seams start.
func (a *pointAssigner) findSeams() (fans int) {
	for _, cut := range a.cutTables {
		if cut == a.table {
			continue
		}
		a.cuts = append(a.cuts, cut)
		for _, start := range cut.leftmost[len(a.table.leftmost):] {
			a.onSeam[a.table.vertex[start]] = true
			fans++
		}
	}
	return fans
}

// splitFan adds the points of a vertex, and sets the indices of its corners relative to the first.
func (a *pointAssigner) splitFan(vertex int32) {
	start := a.table.leftmost[vertex]
	if !a.table.onBoundary(vertex) {
		start = firstAfterSeam(a.table, a.cuts, start)
	}
	a.pointCorners = append(a.pointCorners, start)
	var point uint32
	for c := range a.table.fan(start) {
		if areParted(a.cuts, a.pointCorners[len(a.pointCorners)-1], c) {
			a.pointCorners = append(a.pointCorners, c)
			point++
		}
		a.indices[c] = point
	}
}

// firstAfterSeam returns where the points of a closed fan start: after the first seam of the first
// table that parts the fan, so that no point is met twice on the way around.
func firstAfterSeam(whole *cornerTable, cuts []*cornerTable, start corner) corner {
	for _, cut := range cuts {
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
