//go:build !headless

package kage

import (
	"math"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/simd"
)

// The grid of clusters. shaders/clusters.kage describes their lists.
const (
	clusterColumns = 16
	clusterRows    = 9
	clusterSlices  = 16
	clusterCount   = clusterColumns * clusterRows * clusterSlices

	entryLightBits = 12
)

// A clusterBuilder does light assignment: it lists the lights whose spheres may touch each cluster.
type clusterBuilder struct {
	projection *pipeline.Projection
	grid       [4]float32                 // As the shader has it.
	depths     [clusterSlices + 1]float32 // Where each slice starts.

	entries []uint32
	origin  int // Of the indices that entries hold, which count from the start of their table.
	heads   int // Where the clusters' first entries are.
	lengths [clusterCount]uint16
	tails   [clusterCount]int32 // Where their last ones are.
}

// appendLists appends the lists of some lights, to a table that has so many texels already. It also returns the grid.
func (b *clusterBuilder) appendLists(texels []uint32, used int, lights []pipeline.PunctualLight, p *pipeline.Projection) ([]uint32, [4]float32) {
	b.entries, b.origin, b.heads = texels, len(texels)-used, len(texels)
	clear(b.lengths[:])
	for range clusterCount {
		b.entries = append(b.entries, uint32(len(lights))) // The black one.
	}
	b.fitGrid(lights, p)
	for i := range lights {
		b.assign(uint32(i), &lights[i])
	}
	return b.entries, b.grid
}

// fitGrid spreads the slices over the depths that the lights reach, but for the nearest, which few pixels have.
func (b *clusterBuilder) fitGrid(lights []pipeline.PunctualLight, p *pipeline.Projection) {
	const widestRatio = 64
	near, far := p.Far, p.Near
	for i := range lights {
		near, far = simd.AtMost(-lights[i].Position.Z-lights[i].Range, near), simd.AtLeast(-lights[i].Position.Z+lights[i].Range, far)
	}
	near, far = max(near, p.Near), min(far, p.Far)
	if !(near < far) {
		near, far = p.Near, p.Far
	}
	from, to := float64(near), float64(far)
	if !p.Orthographic {
		from, to = math.Log2(max(from, to/widestRatio)), math.Log2(to)
	}
	step := max(to-from, 1e-3) / clusterSlices
	for i := range b.depths {
		depth := from + step*float64(i)
		if !p.Orthographic {
			depth = math.Exp2(depth)
		}
		b.depths[i] = float32(depth)
	}
	b.depths[0], b.depths[clusterSlices] = p.Near, p.Far
	b.projection = p
	b.grid = [4]float32{clusterColumns / float32(p.Width), clusterRows / float32(p.Height), float32(1 / step), float32(-from / step)}
}

// assign adds a light to the clusters that its sphere's part in each slice spans on the screen.
func (b *clusterBuilder) assign(number uint32, light *pipeline.PunctualLight) {
	depth := -light.Position.Z
	for slice := range clusterSlices {
		near, far := max(b.depths[slice], depth-light.Range), min(b.depths[slice+1], depth+light.Range)
		if !(near <= far) {
			continue
		}
		gap := float64(min(max(depth, near), far) - depth)
		radius := float32(math.Sqrt(max(float64(light.Range)*float64(light.Range)-gap*gap, 0)))
		left, right := b.span(light.Position.X, radius, near, far, b.grid[0], clusterColumns)
		top, bottom := b.span(-light.Position.Y, radius, near, far, b.grid[1], clusterRows)
		for row := top; row < bottom; row++ {
			for column := left; column < right; column++ {
				b.push((slice*clusterRows+row)*clusterColumns+column, number)
			}
		}
	}
}

// span returns the tiles along one axis of what lies within a radius of an offset from the view's axis, between two depths.
func (b *clusterBuilder) span(offset, radius, near, far, tilesPerPixel, tiles float32) (first, end int) {
	low, high := offset-radius, offset+radius
	if !b.projection.Orthographic {
		low, high = min(low/near, low/far), max(high/near, high/far)
	}
	scale := b.projection.PixelsPerUnit * tilesPerPixel
	return int(simd.AtMost(simd.AtLeast(low*scale+tiles/2, 0), tiles)), int(simd.AtMost(simd.AtLeast(high*scale+tiles/2+1, 0), tiles))
}

// push puts a light at the end of a cluster's list, so that lights add up in the frame's order.
func (b *clusterBuilder) push(cluster int, light uint32) {
	at := b.heads + cluster
	switch b.lengths[cluster] {
	case 0:
		b.entries[at] = light
	case maxLoopedLights:
		return
	default:
		at = len(b.entries)
		b.entries = append(b.entries, light)
		b.entries[b.tails[cluster]] |= uint32(at-b.origin) << entryLightBits
	}
	b.lengths[cluster]++
	b.tails[cluster] = int32(at)
}
