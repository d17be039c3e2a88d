package raster

import (
	"unsafe"

	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/pipeline"
)

// A triangleBlock is eight triangles that are set up for one tile, whose first pixel is (0, 0).
type triangleBlock struct {
	// The walk starts at the pixel (x, y), the first of a packet. The box ends at (right, bottom), inclusive.
	size, x, y, right, bottom lane.Int

	// The three edge functions (Pineda, 1988), of which one or more is negative outside the triangle: their values where
	// the walk starts, and their steps for a pixel across and down.
	edges [3]struct{ value, perX, perY lane.Int }

	// A pixel passes the depth test if it comes within slack of what is stored, so that the later of two coplanar
	// triangles always shows.
	invDepth plane
	slack    lane.Float

	gradient gradient
	corners  [3]lane.Int // Indices of the vertices of its batch.
}

// The sizes of a triangle. One that fits a fixed stamp of packets is not worth testing blocks for.
const (
	noPixels = iota
	tiny     // Within 2×2 packets.
	small    // Within 2×4, which is the size of a block.
	large
)

// A plane is a value that is linear on the screen: what it is at pixel (0, 0), and its steps across and down.
type plane struct{ value, perX, perY lane.Float }

func (p plane) at(x, y lane.Float) lane.Float { return p.perX.Mul(x).Add(p.value).Add(p.perY.Mul(y)) }

// A gradient turns values at a triangle's corners into a plane.
type gradient struct {
	second, third lane.Vec2 // The steps of those corners' barycentric coordinates, across and down.
	origin        lane.Vec2 // From the first corner to pixel (0, 0).
}

func (g gradient) plane(a, b, c lane.Float) plane {
	b, c = b.Sub(a), c.Sub(a)
	p := plane{a, b.Mul(g.second.X).Add(c.Mul(g.third.X)), b.Mul(g.second.Y).Add(c.Mul(g.third.Y))}
	p.value = p.at(g.origin.X, g.origin.Y)
	return p
}

// A point is a position in subpixels.
type point struct{ x, y lane.Int }

// gatherIndices returns the corners of the triangles at some offsets, in bytes, among the indices. Whatever those hold, each
// is one of so many vertices.
func gatherIndices(indices []uint16, offsets lane.Int, vertices int) [3]lane.Int {
	firstTwo := lane.Gather(indices, offsets)
	lastTwo := lane.Gather(indices, offsets.Plus(2))
	last := lane.SplatInt(int32(vertices - 1))
	return [3]lane.Int{firstTwo.Keep(0xffff).Min(last), lastTwo.Keep(0xffff).Min(last), lastTwo.Shr(16).Min(last)}
}

const (
	vertexSize     = int32(unsafe.Sizeof(pipeline.Vertex{}))
	invDepthOffset = int32(unsafe.Offsetof(pipeline.Vertex{}.InvDepth))
	triangleBytes  = 3 * 2 // Among the indices.
)

func gatherPosition(vertices []pipeline.Vertex, index lane.Int) lane.Vec2 {
	x, y := lane.GatherPair(vertices, index.Scale(vertexSize))
	return lane.Vec2{X: x.AsFloat(), Y: y.AsFloat()}
}

// setUpKernel prepares the first count triangles of the queue, which the binner has passed. Those that have no area or
// wind the wrong way get the size noPixels, as do the lanes that are left over.
//
//lane:kernel
func setUpKernel(e *tileBuffer, dst []triangleBlock, count int, vertices []pipeline.Vertex, indices []uint16) {
	for i := 0; i*lanes < count; i++ {
		t := &dst[i]
		queued := lane.Indices().Less(lane.SplatInt(int32(count - i*lanes)))
		corners := gatherIndices(indices, queued.SelectInt(*(*lane.Int)(e.queue[i*lanes:]), lane.Int{}), len(vertices))
		t.corners = corners

		var p [3]point
		for k, index := range corners {
			position := gatherPosition(vertices, index)
			p[k] = point{pipeline.ToSubpixels(position.X).Plus(-e.x), pipeline.ToSubpixels(position.Y).Plus(-e.y)}
		}
		area := lane.DifferenceOfProducts(p[1].y.Sub(p[0].y), p[2].x.Sub(p[0].x), p[1].x.Sub(p[0].x), p[2].y.Sub(p[0].y))
		t.setEdges(p, t.setBox(p, lane.Float{}.Less(area).And(queued)))

		var invDepths [3]lane.Float
		for k, index := range corners {
			invDepths[k] = lane.Gather(vertices, index.Scale(vertexSize).Plus(invDepthOffset)).AsFloat()
		}
		g := newGradient(p, area)
		t.gradient = g
		t.setDepth(e, g.plane(invDepths[0], invDepths[1], invDepths[2]))
	}
}

// setBox sets the size and the box, and returns the pixel where the walk starts. A stamp is shifted back if it would
// overhang the tile.
func (t *triangleBlock) setBox(p [3]point, drawn lane.Mask) point {
	left, right := pipeline.PixelSpan(pipeline.Extent(p[0].x, p[1].x, p[2].x))
	top, bottom := pipeline.PixelSpan(pipeline.Extent(p[0].y, p[1].y, p[2].y))
	x := left.Clamp(0, tileSize-blockSize).Keep(-packetWidth)
	y := top.Clamp(0, tileSize-blockSize/2).Keep(-packetHeight)
	right = right.Clamp(0, tileSize-1)
	bottom = bottom.Clamp(0, tileSize-1)

	isSmall := right.Sub(x).Max(bottom.Sub(y)).Less(lane.SplatInt(blockSize))
	isTiny := isSmall.And(bottom.Sub(y).Less(lane.SplatInt(blockSize / 2)))
	y = isTiny.SelectInt(y, y.Min(lane.SplatInt(tileSize-blockSize)))
	alignment := isSmall.SelectInt(lane.SplatInt(-1), lane.SplatInt(-blockSize))
	size := isSmall.SelectInt(isTiny.SelectInt(lane.SplatInt(tiny), lane.SplatInt(small)), lane.SplatInt(large))
	t.size = drawn.SelectInt(size, lane.SplatInt(noPixels))
	t.x, t.y, t.right, t.bottom = x.And(alignment), y.And(alignment), right, bottom
	return point{x.And(alignment), y.And(alignment)}
}

// setEdges is exact. A step of one pixel changes the true edge function by a multiple of 256, so dividing that out,
// rounding down, changes no sign. By the top-left rule, a centre that is right on an edge belongs to the triangle only if
// that is a top or left edge, so of two neighbours just one draws it.
func (t *triangleBlock) setEdges(p [3]point, start point) {
	const beyondTheTile = 1 << 30 // No pixel of the tile can change the sign of this.
	for i, a := range p {
		b := p[(i+1)%3]
		perX, perY := b.y.Sub(a.y), a.x.Sub(b.x)
		topLeft := lane.Int{}.Less(perX.Shl(1).Add(perY.Clamp(0, 1)))

		// The products would overflow, so the corner is split into whole pixels and a remainder.
		pixel := point{a.x.Plus(halfPixel).Sar(subpixelBits), a.y.Plus(halfPixel).Sar(subpixelBits)}
		remainder := perX.Mul(pixel.x.Shl(subpixelBits).Sub(a.x)).Add(perY.Mul(pixel.y.Shl(subpixelBits).Sub(a.y)))
		remainder = remainder.Add(topLeft.SelectInt(lane.Int{}, lane.SplatInt(-1))).Sar(subpixelBits)
		dx, dy := start.x.Sub(pixel.x), start.y.Sub(pixel.y)
		estimate := perX.Float().Mul(dx.Float()).Add(perY.Float().Mul(dy.Float()))
		saturated := estimate.Bits().Sar(31).Xor(lane.SplatInt(beyondTheTile))

		edge := &t.edges[i]
		edge.value = estimate.Abs().Less(lane.Splat(beyondTheTile)).SelectInt(perX.Mul(dx).Add(perY.Mul(dy)).Add(remainder), saturated)
		edge.perX, edge.perY = perX, perY
	}
}

func newGradient(p [3]point, area lane.Float) gradient {
	scale := lane.Splat(pipeline.Subpixels).Div(area)
	steps := func(a, b point) lane.Vec2 {
		return lane.Vec2{X: b.y.Sub(a.y).Float().Mul(scale), Y: a.x.Sub(b.x).Float().Mul(scale)}
	}
	origin := lane.Vec2{X: p[0].x.Float().Scale(-1.0 / pipeline.Subpixels), Y: p[0].y.Float().Scale(-1.0 / pipeline.Subpixels)}
	return gradient{steps(p[2], p[0]), steps(p[0], p[1]), origin}
}

func (t *triangleBlock) setDepth(e *tileBuffer, invDepth plane) {
	slope := invDepth.perX.Abs().Add(invDepth.perY.Abs())
	t.invDepth = invDepth
	if e.casting {
		t.slack = slope.Scale(-e.slopeBias)
	} else { // Snapping moves each of two triangles by up to half a subpixel.
		t.slack = slope.Scale(1.0 / pipeline.Subpixels).Add(invDepth.value.Abs().Scale(e.tolerance))
	}
}

// A triangle is one lane of a block. Its methods give its numbers in every lane.
type triangle struct {
	*triangleBlock
	lane   int
	number int
}

func (e *tileBuffer) triangle(number int) triangle {
	return triangle{&e.triangles[number/lanes], number % lanes, number}
}

func (t triangle) float(field *lane.Float) lane.Float { return lane.Splat(field[t.lane]) }
func (t triangle) int(field *lane.Int) int            { return int(field[t.lane]) }

func (t triangle) vec2(field *lane.Vec2) lane.Vec2 {
	return lane.Vec2{X: t.float(&field.X), Y: t.float(&field.Y)}
}
