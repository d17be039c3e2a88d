package pipeline

import "github.com/facet3d/facet/geom"

const (
	lanes = 8 // Floats in a vector register.

	// A cluster's limits. Smaller ones repeat more vertices at their borders (a tenth do at this
	// size); larger ones overflow the first-level cache.
	clusterVertices  = 512
	clusterTriangles = 1024
)

// A vertexBlock is eight vertices, a component to a register.
type vertexBlock struct{ x, y, z, nx, ny, nz, u, v [lanes]float32 }

// A colorBlock is their linear colours.
type colorBlock struct{ r, g, b, a [lanes]float32 }

// A triangleBlock is eight triangles. Unused ones are (0, 0, 0), which has no area.
type triangleBlock struct{ a, b, c [lanes]uint16 }

// A cluster is a run of a geometry's triangles, with its own copy of their vertices.
type cluster struct {
	bounds    geom.Box
	blocks    []vertexBlock
	colors    []colorBlock // One for each block, or nil for white.
	triangles []triangleBlock
}

// A Geometry is a list of triangles in the form that the kernels read. It never changes.
type Geometry struct {
	Bounds   geom.Box
	clusters []cluster
}

// Attributes are a mesh's vertices. A slice that is too short is taken to go on with zeros, or white.
type Attributes struct {
	Positions []geom.Vector3
	Normals   []geom.Vector3
	UVs       []geom.Vector2
	Colors    [][4]float32 // Linear.
}

// A Builder makes geometries that draw from one set of vertices.
type Builder struct {
	attributes Attributes
	local      []uint16 // For each vertex, 1 + its index in the open cluster, or 0.
	members    []uint32 // The vertices of the open cluster.
	corners    []uint16 // Its triangles.
}

// NewBuilder returns a builder for the vertices.
func NewBuilder(a Attributes) *Builder {
	return &Builder{attributes: a, local: make([]uint16, len(a.Positions))}
}

// Triangles returns the geometry of a list of triangles, whose indices must be in range. Their order
// is kept, since it decides between coplanar ones. Those with a corner that is not finite are left out.
func (b *Builder) Triangles(indices []uint32) *Geometry {
	g := &Geometry{Bounds: geom.EmptyBox()}
	positions := b.attributes.Positions
	for ; len(indices) >= 3; indices = indices[3:] {
		if !positions[indices[0]].IsFinite() || !positions[indices[1]].IsFinite() || !positions[indices[2]].IsFinite() {
			continue
		}
		if len(b.members)+3 > clusterVertices || len(b.corners) == 3*clusterTriangles {
			b.closeCluster(g)
		}
		for _, vertex := range indices[:3] {
			if b.local[vertex] == 0 {
				b.members = append(b.members, vertex)
				b.local[vertex] = uint16(len(b.members))
			}
			b.corners = append(b.corners, b.local[vertex]-1)
		}
	}
	if len(b.corners) > 0 {
		b.closeCluster(g)
	}
	return g
}

func blocksFor(n int) int { return (n + lanes - 1) / lanes }

func (b *Builder) closeCluster(g *Geometry) {
	c := cluster{
		bounds:    geom.EmptyBox(),
		blocks:    make([]vertexBlock, blocksFor(len(b.members))),
		triangles: make([]triangleBlock, blocksFor(len(b.corners)/3)),
	}
	if b.attributes.Colors != nil {
		c.colors = make([]colorBlock, len(c.blocks))
	}
	for i, vertex := range b.members {
		c.setVertex(i, &b.attributes, int(vertex))
		b.local[vertex] = 0
	}
	for i := range len(b.corners) / 3 {
		t, lane := &c.triangles[i/lanes], i%lanes
		t.a[lane], t.b[lane], t.c[lane] = b.corners[3*i], b.corners[3*i+1], b.corners[3*i+2]
	}
	b.members, b.corners = b.members[:0], b.corners[:0]
	g.clusters, g.Bounds = append(g.clusters, c), g.Bounds.Union(c.bounds)
}

func (c *cluster) setVertex(i int, a *Attributes, vertex int) {
	block, lane := &c.blocks[i/lanes], i%lanes
	p := a.Positions[vertex]
	block.x[lane], block.y[lane], block.z[lane] = p.X, p.Y, p.Z
	c.bounds = c.bounds.Include(p)
	if vertex < len(a.Normals) {
		n := a.Normals[vertex]
		block.nx[lane], block.ny[lane], block.nz[lane] = n.X, n.Y, n.Z
	}
	if vertex < len(a.UVs) {
		block.u[lane], block.v[lane] = a.UVs[vertex].X, a.UVs[vertex].Y
	}
	if c.colors != nil {
		colors, color := &c.colors[i/lanes], [4]float32{1, 1, 1, 1}
		if vertex < len(a.Colors) {
			color = a.Colors[vertex]
		}
		colors.r[lane], colors.g[lane], colors.b[lane], colors.a[lane] = color[0], color[1], color[2], color[3]
	}
}
