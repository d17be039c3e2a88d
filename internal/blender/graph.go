package blender

import (
	"slices"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/gltf"
)

// A Graph is points and the links between them.
type Graph struct {
	Points []geom.Vector3
	Links  [][2]int // In order, each once, and from the lower point to the higher.
}

func (g *Graph) link(a, b int) {
	if a != b {
		g.Links = append(g.Links, [2]int{min(a, b), max(a, b)})
	}
}

func (g *Graph) deduplicate() {
	slices.SortFunc(g.Links, func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })
	g.Links = slices.Compact(g.Links)
}

// edgesOf returns a mesh's vertices and edges. Exporters split a vertex wherever its normals or
// texture coordinates differ, so those at one position are welded.
func edgesOf(mesh *gltf.Mesh) (g Graph) {
	numbers := map[geom.Vector3]int{}
	for _, p := range mesh.Primitives {
		for _, vertex := range slices.Compact(slices.Sorted(slices.Values(p.Indices))) {
			point := p.Positions[vertex]
			if _, known := numbers[point]; !known && point.IsFinite() {
				numbers[point] = len(g.Points)
				g.Points = append(g.Points, point)
			}
		}
		for shape := range slices.Chunk(p.Indices, [...]int{gltf.Triangles: 3, gltf.Lines: 2, gltf.Points: 1}[p.Topology]) {
			for i, vertex := range shape {
				a := p.Positions[vertex]
				b := p.Positions[shape[(i+1)%len(shape)]]
				if a.IsFinite() && b.IsFinite() {
					g.link(numbers[a], numbers[b])
				}
			}
		}
	}
	g.deduplicate()
	return g
}

// polyline returns the points in the order of their links, from the earlier end or, in a loop, from the
// first point. It returns nil unless the links make one line or one loop through them all.
func (g Graph) polyline() (line []geom.Vector3) {
	neighbours := make([][]int, len(g.Points))
	for _, link := range g.Links {
		a, b := link[0], link[1]
		neighbours[a] = append(neighbours[a], b)
		neighbours[b] = append(neighbours[b], a)
	}
	if len(g.Links) == 0 || slices.ContainsFunc(neighbours, func(n []int) bool { return len(n) > 2 }) {
		return nil
	}
	at := max(slices.IndexFunc(neighbours, func(n []int) bool { return len(n) == 1 }), 0)
	for visited := make([]bool, len(g.Points)); ; {
		line = append(line, g.Points[at])
		visited[at] = true
		next := slices.IndexFunc(neighbours[at], func(i int) bool { return !visited[i] })
		if next < 0 {
			break
		}
		at = neighbours[at][next]
	}
	if len(line) < len(g.Points) {
		return nil
	}
	return line
}
