package pipeline

import (
	"math"
	"unsafe"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/space"
)

// A row holds one component of a cluster's vertices. The padding staggers rows over the cache's sets.
type row [clusterVertices + 2*lanes]float32

func (r *row) block(i int) *lane.Float { return (*lane.Float)(r[i*lanes:]) }

// A triangleSet has a bit for each of a cluster's triangles.
type triangleSet [clusterTriangles / lanes]uint8

// A vertexScratch is the kernels' memory: the uniforms of one item, and the intermediate results for one
// of its clusters.
type vertexScratch struct {
	x, y, z          row // In view space.
	screenX, screenY row
	weight, invDepth row
	r, g, b, a       row
	extra            [3]row // Unless the lighting is PerVertex.

	// points are the screen positions again, in subpixels from the centre of the first pixel, and in pairs to be
	// gathered by index. A vertex that needs clipping has clippedPoint for its x.
	points [clusterVertices][2]int32

	front, back triangleSet // Those that may cover a pixel centre, by how they wind on the screen.
	toClip      triangleSet // Those with a vertex that needs clipping.

	corners [3 * clusterTriangles]uint16 // Of the triangles on the side being drawn.
	used    [clusterVertices]uint8       // 1 for the vertices to shade and pack.
	slots   [clusterVertices]uint16      // The indices that packing gave them.

	screen    screen
	modelView space.Affine    // From object space to view space.
	normals   [3]geom.Vector3 // The same for normals, at any scale.
	ambient   geom.Vector3
	tint      geom.Vector3 // Linear.
	alpha     float32
	facing    facingTerms
	uv        UVMap

	lighting           Lighting
	unlitWithoutNormal bool // A vertex with no normal shows its own colour.
}

const clippedPoint = math.MinInt32

// anyUsed reports whether a block has a vertex to shade.
func (w *vertexScratch) anyUsed(block int) bool {
	halves := (*[2]uint32)(unsafe.Pointer(&w.used[block*lanes]))
	return halves[0]|halves[1] != 0
}
