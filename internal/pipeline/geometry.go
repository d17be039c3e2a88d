package pipeline

import "github.com/facet3d/facet/geom"

const (
	lanes = 8 // Floats in a vector register.

	// A cluster's limits. Smaller ones repeat more vertices at their borders (a tenth do at this
	// size); larger ones overflow the first-level cache.
	clusterVertices  = 512
	clusterTriangles = 1024
)

// A Topology is a kind of primitive.
type Topology uint8

// The topologies.
const (
	Triangles Topology = iota
	Lines
	Points
)

// Corners returns the number of indices that make one primitive.
func (t Topology) Corners() int { return 3 - int(t) }

// A vertexBlock is eight vertices, a component to a register.
type vertexBlock struct{ x, y, z, nx, ny, nz, u, v [lanes]float32 }

// A colorBlock is their linear colours.
type colorBlock struct{ r, g, b, a [lanes]float32 }

// A uvBlock is their second texture coordinates.
type uvBlock struct{ u, v [lanes]float32 }

// A triangleBlock is eight triangles. Unused ones are (0, 0, 0), which has no area.
// A segment or a point is kept as a triangle that repeats its last corner.
type triangleBlock struct{ a, b, c [lanes]uint16 }

// A cluster is a run of a geometry's primitives, with its own copy of their vertices.
type cluster struct {
	bounds    geom.Box
	blocks    []vertexBlock
	colors    []colorBlock // One for each block, or none for white.
	triangles []triangleBlock

	primitives int
	secondUVs  []uvBlock // One for each block, or none.
	members    []uint32  // Where its vertices came from.
}

// A Geometry is a list of primitives in the form that the kernels read. A [Builder] fills it, and
// must not do so during a run that draws it.
type Geometry struct {
	Bounds   geom.Box
	topology Topology
	clusters []cluster

	// indices are what the clusters were cut from, if none was left out. They are kept from the
	// second build on, so a mesh that never changes does not pay for them.
	indices []uint32
}

func blocksFor(n int) int { return (n + lanes - 1) / lanes }

// An understudy stands in for a cluster whose second texture coordinates are wanted. Copying them
// into place spares the kernels a choice, and every other mesh the memory.
type understudy struct {
	cluster cluster
	blocks  []vertexBlock
}

// withSecondUVs returns c with its second texture coordinates as the first, until the next call.
func (s *understudy) withSecondUVs(c *cluster) *cluster {
	s.blocks = append(s.blocks[:0], c.blocks...)
	for i := range c.secondUVs {
		s.blocks[i].u, s.blocks[i].v = c.secondUVs[i].u, c.secondUVs[i].v
	}
	s.cluster = *c
	s.cluster.blocks = s.blocks
	return &s.cluster
}
