package pipeline

import (
	"slices"

	"github.com/facet3d/facet/geom"
)

// A triangleSorter puts the triangles of one blended item in order, from far to near (the painter's algorithm).
type triangleSorter struct {
	piece        *piece // Which of the triangles to keep, or nil for all.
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
func (s *triangleSorter) finish(dst *output, shading *Shading, v *view) {
	s.listTriangles(v)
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
func (s *triangleSorter) listTriangles(v *view) {
	s.triangles = s.triangles[:0]
	s.order = s.order[:0]
	for i, start := range s.unsorted.starts {
		batch := s.unsorted.batch(i)
		base := int32(start.vertex)
		for t := batch.Indices; len(t) > 0; t = t[3:] {
			a := &batch.Vertices[t[0]]
			b := &batch.Vertices[t[1]]
			c := &batch.Vertices[t[2]]
			if s.piece != nil && !s.piece.holds(a, b, c, &v.screen) {
				continue
			}
			invDepth := a.InvDepth + b.InvDepth + c.InvDepth
			if !v.orthographic {
				invDepth = -(1/a.InvDepth + 1/b.InvDepth + 1/c.InvDepth)
			}
			s.order = append(s.order, sortEntry{key: uint64(sortableBits(invDepth)), index: int32(len(s.triangles))})
			s.triangles = append(s.triangles, [3]int32{base + int32(t[0]), base + int32(t[1]), base + int32(t[2])})
		}
	}
}

// holds reports whether a triangle belongs to the piece.
func (p *piece) holds(a, b, c *Vertex, s *screen) bool {
	for i, point := range p.points[:p.count] {
		if s.planeHides(a, b, c, point) {
			return i == p.count-1 && !p.remainder
		}
	}
	return p.remainder
}

// planeHides reports whether a screen triangle's plane passes between the eye and a point in view space. The
// point is left in homogeneous coordinates, so it may be anywhere.
func (s *screen) planeHides(a, b, c *Vertex, point geom.Vector3) bool {
	w := -point.Z*s.wPerDepth + s.wOffset
	offset := geom.NewVector3(
		(s.centreX-a.X)*w+point.X*s.pixelsPerUnit,
		(s.centreY-a.Y)*w-point.Y*s.pixelsPerUnit,
		-point.Z*s.slope+s.base-a.InvDepth*w)
	ab := geom.NewVector3(b.X-a.X, b.Y-a.Y, b.InvDepth-a.InvDepth)
	ac := geom.NewVector3(c.X-a.X, c.Y-a.Y, c.InvDepth-a.InvDepth)
	return ab.Cross(ac).Dot(offset) > 0 // Every triangle winds the same way, so that normal points away from the eye.
}
