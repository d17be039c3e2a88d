package convex

import (
	"cmp"
	"math"
	"slices"
)

// finish merges the facets that lie in one plane, from the largest, into a hull's faces.
func (b *builder) finish() *Hull {
	slices.SortStableFunc(b.facets, func(f, g *facet) int { return cmp.Compare(g.area, f.area) })
	across := map[[2]int]*facet{} // By directed edge: the facet on its right.
	for _, f := range b.facets {
		for i, corner := range f.corners {
			across[[2]int{f.corners[(i+1)%3], corner}] = f
		}
	}
	h, faceOf, numbers := new(Hull), map[*facet]uint8{}, map[int]uint8{}
	var rims [][][2]int
	for _, f := range b.facets {
		if _, merged := faceOf[f]; !merged {
			rims = append(rims, b.flood(f, uint8(len(h.Faces)), across, faceOf))
			h.Faces = append(h.Faces, Face{Normal: f.normal.narrow()})
		}
	}
	number := func(i int) uint8 {
		if _, known := numbers[i]; !known {
			numbers[i] = uint8(len(h.Vertices))
			h.Vertices = append(h.Vertices, b.points[i].narrow())
		}
		return numbers[i]
	}
	for face, rim := range rims {
		for _, e := range inOrder(rim) {
			h.Faces[face].Corners = append(h.Faces[face].Corners, number(e[0]))
			if other := faceOf[across[e]]; uint8(face) < other {
				h.Edges = append(h.Edges, Edge{[2]uint8{number(e[0]), number(e[1])}, [2]uint8{uint8(face), other}})
			}
		}
	}
	for i := range h.Faces {
		_, h.Faces[i].Offset = h.Support(h.Faces[i].Normal)
	}
	return h
}

// flood gives a face all the facets that adjoin a first one in its plane, and returns the edges around them.
func (b *builder) flood(first *facet, face uint8, across map[[2]int]*facet, faceOf map[*facet]uint8) (rim [][2]int) {
	offPlane := func(corner int) bool { return math.Abs(first.distance(b.points[corner])) > b.tolerance }
	faceOf[first] = face
	for queue := []*facet{first}; len(queue) > 0; queue = queue[1:] {
		for i, corner := range queue[0].corners {
			edge := [2]int{corner, queue[0].corners[(i+1)%3]}
			next := across[edge]
			switch other, taken := faceOf[next]; {
			case taken && other == face:
			case taken || next == nil || slices.ContainsFunc(next.corners[:], offPlane):
				rim = append(rim, edge)
			default:
				faceOf[next] = face
				queue = append(queue, next)
			}
		}
	}
	return rim
}

// inOrder arranges edges so that each starts where the last ends.
func inOrder(rim [][2]int) [][2]int {
	for i := 1; i < len(rim); i++ {
		next := slices.IndexFunc(rim[i:], func(e [2]int) bool { return e[0] == rim[i-1][1] })
		if next < 0 {
			return rim[:i]
		}
		rim[i], rim[i+next] = rim[i+next], rim[i]
	}
	return rim
}
