package pipeline

import "slices"

// A triangleSorter puts the triangles of one blended item in order, from far to near (the painter's algorithm).
type triangleSorter struct {
	unsorted     output
	triangles    [][3]int32 // Indices into unsorted.vertices.
	order, spare []sortEntry
	slots        []int32 // For each unsorted vertex, 1 + its index in the open batch, or 0.
}

// begin returns the output to draw the item into.
func (s *triangleSorter) begin() *output {
	s.unsorted.reset()
	return &s.unsorted
}

// finish adds what was drawn to dst.
func (s *triangleSorter) finish(dst *output, shading *Shading, orthographic bool) {
	s.listTriangles(orthographic)
	s.order, s.spare = radixSort(s.order, s.spare)

	vertices := s.unsorted.vertices
	s.slots = slices.Grow(s.slots[:0], len(vertices))[:len(vertices)]
	clear(s.slots)
	for _, r := range s.order {
		if dst.open(shading, 3) {
			clear(s.slots)
		}
		for _, vertex := range s.triangles[r.index] {
			if s.slots[vertex] == 0 {
				s.slots[vertex] = int32(dst.nextIndex()) + 1
				dst.vertices = append(reserve(dst.vertices, 1, jobLoad), vertices[vertex])
			}
			dst.indices = append(reserve(dst.indices, 1, 4*jobLoad), uint16(s.slots[vertex]-1))
		}
	}
}

// listTriangles keys each triangle by the depth of its centre.
func (s *triangleSorter) listTriangles(orthographic bool) {
	s.triangles = s.triangles[:0]
	s.order = s.order[:0]
	for i, start := range s.unsorted.starts {
		batch := s.unsorted.batch(i)
		base := int32(start.vertex)
		for t := batch.Indices; len(t) > 0; t = t[3:] {
			a := batch.Vertices[t[0]].InvDepth
			b := batch.Vertices[t[1]].InvDepth
			c := batch.Vertices[t[2]].InvDepth
			invDepth := a + b + c
			if !orthographic {
				invDepth = -(1/a + 1/b + 1/c)
			}
			s.order = append(s.order, sortEntry{uint64(sortableBits(invDepth)), int32(len(s.triangles))})
			s.triangles = append(s.triangles, [3]int32{base + int32(t[0]), base + int32(t[1]), base + int32(t[2])})
		}
	}
}
