package raster

import (
	"image"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/simd"
)

// fragments are the pixels of a group of patches on their way through the shading stages.
type fragments struct {
	u, v        simd.Column
	rgb         simd.Vector
	a, invDepth simd.Column
	testDepth   simd.Column // invDepth plus the slack of the depth test.
}

// A tileBuffer is the kernels' memory while they draw one tile.
type tileBuffer struct {
	fragments fragments
	color     [tileSize * tileSize * 4]uint8 // In rows, like the picture.
	triangles [maxTriangles]triangle
	tile      *tile

	position, extra simd.Vector // From reconstruct: each pixel's position in view space, and its vertices' Extra.
	dstFactor       fragments   // For combine: the destination blend factors.
	unprojection    unprojection

	x, y               int32   // The tile's origin, in subpixels.
	tolerance          float32 // The fraction of its inverse depth by which a pixel may miss the depth test and pass.
	wPerDepth, wOffset float32 // A pixel's weight is invDepth·wPerDepth + wOffset.
	cutoff             float32
	pass               pipeline.Pass
	depthOnly          bool // merge writes no colour.
	casting            bool // The picture is a shadow map.
	wholePackets       bool // The Go fallbacks must fill the lanes outside a patch's mask too, as the assembly does.
}

// An unprojection takes a pixel of the tile to view space. With w for the pixel's clip-space w, that is
// (left + x·step)·w, (top − y·step)·w, and invDepth·slope + base − w·wPerDepth.
type unprojection struct{ left, top, step, slope, base float32 }

// setProjection tells the kernels about the projection, and where the tile's corner is.
func (e *tileBuffer) setProjection(projection *pipeline.Projection, corner image.Point) {
	e.x = int32(corner.X << subpixelBits)
	e.y = int32(corner.Y << subpixelBits)
	step := 1 / projection.PixelsPerUnit
	e.unprojection = unprojection{left: float32(2*corner.X+1-projection.Width) / 2 * step, top: float32(projection.Height-1-2*corner.Y) / 2 * step, step: step}
	// The tolerance is about one step of the Kage back end's depth, so that both settle ties alike.
	e.wPerDepth = 1
	e.wOffset = 0
	e.tolerance = 1e-5
	if projection.Orthographic {
		e.wPerDepth = 0
		e.wOffset = 1
		e.tolerance = 3e-6
		e.unprojection.slope = projection.Far - projection.Near
		e.unprojection.base = -projection.Far
	}
}

// lanePosition returns where a lane of a packet lies in its tile.
func lanePosition(packet, lane int) (x, y int32) {
	return int32(packet%packetsAcross*packetWidth + lane%packetWidth), int32(packet/packetsAcross*packetHeight + lane/packetWidth)
}
