package pipeline

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/simd"
	"github.com/facet3d/facet/internal/space"
)

// A row holds one component of a cluster's vertices. The padding staggers rows over the cache's sets.
type row [clusterVertices + 2*lanes]float32

// A triangleSet has a bit for each of a cluster's triangles.
type triangleSet [clusterTriangles / lanes]uint8

// A vertexScratch is the kernels' memory: the uniforms of one item, and the intermediate results for one
// of its clusters.
type vertexScratch struct {
	x, y, z          row // In view space.
	screenX, screenY row // screenX is NaN if the vertex needs clipping.
	weight, invDepth row
	r, g, b, a       row

	points [clusterVertices]point // screenX and screenY again, in pairs, to be fetched by index.

	front, back triangleSet // Those that may cover a pixel centre, by how they wind on the screen.
	toClip      triangleSet // Those with a vertex that needs clipping.

	used  [clusterVertices]uint8  // 1 for the vertices to shade and pack.
	slots [clusterVertices]uint16 // The indices that packing gave them.

	screen    screen
	modelView space.Affine    // From object space to view space.
	normals   [3]geom.Vector3 // The same for normals, at any scale.
	ambient   geom.Vector3
	tint      [4]float32 // Linear.
	uv        UVMap
	suns      []Sun
	punctual  []PunctualLight

	lighting Lighting
	prelit   bool   // The rows r, g and b come to shade with some light already in them.
	extra    [3]row // Unless the lighting is PerVertex.
}

// dot is a dot product with the rounding of the vector code.
func dot(x, y, z, a, b, c float32) float32 { return simd.Mad(z, c, simd.Mad(y, b, float32(x*a))) }
