package raster

import (
	"math"

	"github.com/facet3d/facet/internal/pipeline"
)

// An edge is a function of a tile's pixels, value + x·perX + y·perY, that is negative outside a triangle.
type edge struct{ value, perX, perY int32 }

// set makes the edge from a to b, which are in subpixels from the centre of the tile's first pixel.
//
// It is exact. A step of one pixel changes the true edge function by a multiple of 256, so dividing
// that out, rounding down, changes no sign. A centre that is right on the edge belongs to the
// triangle only if this is a top or left edge, so of two neighbours just one draws it.
func (e *edge) set(ax, ay, bx, by int32) {
	e.perX, e.perY = by-ay, ax-bx
	notTopLeft := (int64(e.perX)<<32 + int64(e.perY) - 1) >> 63
	value := (notTopLeft - int64(e.perX)*int64(ax) - int64(e.perY)*int64(ay)) >> subpixelBits
	const beyondTheTile = 1 << 30 // No pixel of the tile can change the sign of this.
	e.value = int32(min(max(value, -beyondTheTile), beyondTheTile))
}

// A triangle is set up for one tile, whose first pixel is (0, 0).
type triangle struct {
	corners [3]*pipeline.Vertex
	edges   [3]edge

	left, right, top, bottom int32 // The pixels that its box spans, inclusive.

	// At a pixel, nearness is (nearness + x·nearnessX) + y·nearnessY. It passes the depth test if it
	// comes within slack of what is stored, so that the later of two coplanar triangles always shows.
	nearness, nearnessX, nearnessY, slack float32

	// The shares of the second and third corners grow by these for each pixel across and down.
	secondX, thirdX, secondY, thirdY float32
	fromX, fromY                     float32 // From the first corner to pixel (0, 0).
}

// set prepares t, whose corners the binner has passed, for the tile at (x, y) in subpixels. It
// reports whether t has any area and winds the right way.
func (t *triangle) set(a, b, c *pipeline.Vertex, x, y int32, tolerance float32) bool {
	ax, ay, bx, by, cx, cy := fixed(a.X)-x, fixed(a.Y)-y, fixed(b.X)-x, fixed(b.Y)-y, fixed(c.X)-x, fixed(c.Y)-y
	area := int64(by-ay)*int64(cx-ax) - int64(bx-ax)*int64(cy-ay)
	if area <= 0 {
		return false
	}
	scale := pipeline.Subpixels / float32(area)
	t.corners[0], t.corners[1], t.corners[2] = a, b, c
	t.left, t.right = max(ceilPixel(min(ax, bx, cx)), 0), min(floorPixel(max(ax, bx, cx)), tileSize-1)
	t.top, t.bottom = max(ceilPixel(min(ay, by, cy)), 0), min(floorPixel(max(ay, by, cy)), tileSize-1)
	t.edges[0].set(ax, ay, bx, by)
	t.edges[1].set(bx, by, cx, cy)
	t.edges[2].set(cx, cy, ax, ay)

	t.secondX, t.secondY = float32(ay-cy)*scale, float32(cx-ax)*scale
	t.thirdX, t.thirdY = float32(by-ay)*scale, float32(ax-bx)*scale
	t.fromX, t.fromY = float32(-ax)*(1.0/pipeline.Subpixels), float32(-ay)*(1.0/pipeline.Subpixels)
	t.nearness, t.nearnessX, t.nearnessY = t.plane(a.Nearness, b.Nearness, c.Nearness)
	// Snapping moves each of two triangles by up to half a subpixel.
	t.slack = (abs(t.nearnessX)+abs(t.nearnessY))*(1.0/pipeline.Subpixels) + abs(t.nearness)*tolerance
	return true
}

// plane returns a value at pixel (0, 0) and its steps across and down, given it at the corners.
func (t *triangle) plane(a, b, c float32) (value, perX, perY float32) {
	b, c = b-a, c-a
	perX, perY = float32(b*t.secondX)+float32(c*t.thirdX), float32(b*t.secondY)+float32(c*t.thirdY)
	return a + float32(perX*t.fromX) + float32(perY*t.fromY), perX, perY
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
