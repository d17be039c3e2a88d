package raster

import (
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/simd"
)

// edges are the three edge functions (Pineda, 1988) of a tile's pixels, value + x·perX + y·perY, of which one or more is
// negative outside a triangle. The fourth of each is padding.
type edges struct{ value, perX, perY [4]int32 }

// set makes edge i from a to b, which are in subpixels from the centre of the tile's first pixel.
//
// It is exact. A step of one pixel changes the true edge function by a multiple of 256, so dividing
// that out, rounding down, changes no sign. By the top-left rule,
// a centre that is right on the edge belongs to the triangle only if this is a top or left edge, so of two neighbours just one draws it.
func (e *edges) set(i int, ax, ay, bx, by int32) {
	perX, perY := by-ay, ax-bx
	value := -int64(perX)*int64(ax) - int64(perY)*int64(ay)
	if topLeft := perX > 0 || perX == 0 && perY > 0; !topLeft {
		value--
	}
	const beyondTheTile = 1 << 30 // No pixel of the tile can change the sign of this.
	e.value[i] = int32(min(max(value>>subpixelBits, -beyondTheTile), beyondTheTile))
	e.perX[i] = perX
	e.perY[i] = perY
}

func (e *edges) at(i int, x, y int32) int32 { return e.value[i] + e.perX[i]*x + e.perY[i]*y }

// best returns an edge's greatest value in the packet whose first pixel is (x, y).
func (e *edges) best(i int, x, y int32) int32 {
	return e.at(i, x, y) + max(e.perX[i], 0)*(packetWidth-1) + max(e.perY[i], 0)*(packetHeight-1)
}

// A triangle is set up for one tile, whose first pixel is (0, 0).
type triangle struct {
	edges                    edges
	left, top, right, bottom int32 // The pixels that its box spans, inclusive.

	// At a pixel, inverse depth is (inverse depth + x·nearnessX) + y·nearnessY. It passes the depth test if it
	// comes within slack of what is stored, so that the later of two coplanar triangles always shows.
	invDepthX, invDepthY, invDepth, slack float32

	// The barycentric coordinates of the second and third corners grow by these for each pixel across and down.
	bary1X, bary1Y, bary2X, bary2Y float32
	fromX, fromY                   float32 // From the first corner to pixel (0, 0).

	corners [3]uint32 // In the vertices of its batch.
}

// setUpGo prepares the triangles that the indices list, from e.triangles[first] on, and returns how
// many it kept: those that have some area and wind the right way. The binner must have passed them.
func setUpGo(e *tileBuffer, first int, vertices []pipeline.Vertex, indices []uint16) (count int) {
	for t := indices; len(t) >= 3; t = t[3:] {
		if e.triangles[first+count].set(e, &vertices[t[0]], &vertices[t[1]], &vertices[t[2]]) {
			e.triangles[first+count].corners = [3]uint32{uint32(t[0]), uint32(t[1]), uint32(t[2])}
			count++
		}
	}
	return count
}

func (t *triangle) set(e *tileBuffer, a, b, c *pipeline.Vertex) bool {
	ax := fixed(a.X) - e.x
	ay := fixed(a.Y) - e.y
	bx := fixed(b.X) - e.x
	by := fixed(b.Y) - e.y
	cx := fixed(c.X) - e.x
	cy := fixed(c.Y) - e.y
	area := int64(by-ay)*int64(cx-ax) - int64(bx-ax)*int64(cy-ay)
	if area <= 0 {
		return false
	}
	inTile := func(pixel int32) int32 { return min(max(pixel, 0), tileSize-1) }
	t.left = inTile(ceilPixel(min(ax, bx, cx)))
	t.right = inTile(floorPixel(max(ax, bx, cx)))
	t.top = inTile(ceilPixel(min(ay, by, cy)))
	t.bottom = inTile(floorPixel(max(ay, by, cy)))
	t.edges.set(0, ax, ay, bx, by)
	t.edges.set(1, bx, by, cx, cy)
	t.edges.set(2, cx, cy, ax, ay)

	scale := pipeline.Subpixels / float32(area)
	t.bary1X = float32(ay-cy) * scale
	t.bary1Y = float32(cx-ax) * scale
	t.bary2X = float32(by-ay) * scale
	t.bary2Y = float32(ax-bx) * scale
	t.fromX = float32(ax) * (-1.0 / pipeline.Subpixels)
	t.fromY = float32(ay) * (-1.0 / pipeline.Subpixels)
	t.invDepth, t.invDepthX, t.invDepthY = t.plane(a.InvDepth, b.InvDepth, c.InvDepth)
	// Snapping moves each of two triangles by up to half a subpixel.
	t.slack = simd.Mad(simd.Abs(t.invDepthX)+simd.Abs(t.invDepthY), 1.0/pipeline.Subpixels, float32(simd.Abs(t.invDepth)*e.tolerance))
	return true
}

// plane returns a value at pixel (0, 0) and its steps across and down, given it at the corners.
func (t *triangle) plane(a, b, c float32) (value, perX, perY float32) {
	b, c = b-a, c-a
	perX = float32(b*t.bary1X) + float32(c*t.bary2X)
	perY = float32(b*t.bary1Y) + float32(c*t.bary2Y)
	return a + float32(perX*t.fromX) + float32(perY*t.fromY), perX, perY
}

// at evaluates a plane at a pixel.
func at(value, perX, perY, x, y float32) float32 { return simd.Mad(perY, y, simd.Mad(perX, x, value)) }
