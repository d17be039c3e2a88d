package raster

import (
	"math/bits"

	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/pipeline"
)

// A coverMode says what the cover kernel leaves behind.
type coverMode int

const (
	patchesOnly     coverMode = iota // The pixels that pass the depth test.
	patchesAndDepth                  // Their depth is written too.
	depthOnly                        // The biased depth of a shadow's casters.
)

// coverKernel walks the triangles from one number to another. It writes their patches to dst, which has room for
// all the packets of each and one more, and returns how many there are.
//
//lane:kernel
func coverKernel(e *tileBuffer, depth *tile, from, to int, dst []patch) (count int) {
	switch {
	case e.pass != pipeline.Opaque:
		count = e.coverAll(patchesOnly, depth, from, to, dst)
	case e.casting:
		e.coverAll(depthOnly, depth, from, to, dst)
	default:
		count = e.coverAll(patchesAndDepth, depth, from, to, dst)
	}
	dst[count] = 0
	return count
}

func (e *tileBuffer) coverAll(mode coverMode, depth *tile, from, to int, dst []patch) (count int) {
	for number := from; number < to; number++ {
		t := e.triangle(number)
		w := walker{t, mode, depth, dst}
		switch size := t.int(&t.size); {
		case size == large:
			count = w.begin().walkBlocks(count)
		case size == noPixels:
		case lane.Width() < lanes:
			count = w.begin().walkBox(count)
		case size == tiny:
			count = w.begin().walkStamp(count, blockSize/2)
		default:
			count = w.begin().walkStamp(count, blockSize)
		}
	}
	return count
}

// An edge is an edge function of the pixels, counted from where a walk starts.
type edge struct{ value, perX, perY int }

func (e edge) at(x, y int) int { return e.value + e.perX*x + e.perY*y }

// greatest returns how much the function can grow within a rectangle, from its first pixel.
func (e edge) greatest(width, height int) int {
	return max(e.perX, 0)*(width-1) + max(e.perY, 0)*(height-1)
}

// least is the opposite.
func (e edge) least(width, height int) int {
	return min(e.perX, 0)*(width-1) + min(e.perY, 0)*(height-1)
}

func splat(x int) lane.Int { return lane.SplatInt(int32(x)) }

// A walker covers one triangle.
type walker struct {
	triangle
	mode coverMode
	tile *tile
	dst  []patch
}

// A walk is a walker with its triangle's numbers in registers.
type walk struct {
	walker
	x, y     int
	edges    [3]edge
	spreads  [3]lane.Int // How each edge differs between a packet's first pixel and its lanes.
	steps    [3]point    // And from one packet to the next, across and down.
	invDepth plane
	slack    lane.Float
}

func (t walker) begin() walk {
	w := walk{walker: t, x: t.int(&t.x), y: t.int(&t.y), slack: t.float(&t.slack)}
	for i := range w.edges {
		e := edge{t.int(&t.edges[i].value), t.int(&t.edges[i].perX), t.int(&t.edges[i].perY)}
		w.edges[i] = e
		w.spreads[i] = splat(e.perX).Mul(laneX()).Add(splat(e.perY).And(lane.Int{}.Sub(laneY())))
		w.steps[i] = point{splat(e.perX).Scale(packetWidth), splat(e.perY).Scale(packetHeight)}
	}
	w.invDepth = plane{t.float(&t.invDepth.value), t.float(&t.invDepth.perX), t.float(&t.invDepth.perY)}
	if t.mode == depthOnly {
		w.invDepth.value = w.invDepth.value.Add(w.slack)
	}
	return w
}

// walkStamp covers a triangle that fits two columns of packets, so many pixels high.
func (w walk) walkStamp(count, height int) int {
	count, _ = w.stamp(count, w.x, w.y, height, false)
	return count
}

// edgesAt returns the edge functions over the packet whose first pixel is (x, y).
func (w walk) edgesAt(x, y int) (values [3]lane.Int) {
	for i, e := range w.edges {
		values[i] = splat(e.at(x-w.x, y-w.y)).Add(w.spreads[i])
	}
	return values
}

// rejects reports whether one edge has all of a packet outside.
func (w walk) rejects(x, y int) bool {
	signs := 0
	for _, e := range w.edges {
		signs |= e.at(x-w.x, y-w.y) + e.greatest(packetWidth, packetHeight)
	}
	return signs < 0
}

// walkBox covers just the packets of the triangle's box. It has more branches than a stamp, and less arithmetic.
func (w walk) walkBox(count int) int {
	t := w.triangle
	for y := w.y; y <= t.int(&t.bottom); y += packetHeight {
		for x := w.x; x <= t.int(&t.right); x += packetWidth {
			if !w.rejects(x, y) {
				invDepth := w.invDepth.at(splat(x).Add(laneX()).Float(), splat(y).Add(laneY()).Float())
				count, _ = w.packet(count, w.at(packetAt(x, y)), outside(w.edgesAt(x, y)), invDepth)
			}
		}
	}
	return count
}

// walkBlocks covers the blocks that no edge rules out and that pass the hierarchical Z test, a row of eight at a time.
func (w walk) walkBlocks(count int) int {
	t := w.triangle
	blockX := lane.Indices().Scale(blockSize)
	inBox := 2<<(t.int(&t.right)/blockSize) - 1<<(w.x/blockSize)
	growth := w.invDepth.perX.Max(lane.Float{}).Add(w.invDepth.perY.Max(lane.Float{})).Scale(blockSize - 1)
	growth = growth.Add(w.slack.Abs().Scale(2)) // Twice the slack leaves room for any rounding.
	for y := w.y; y <= t.int(&t.bottom); y += blockSize {
		var best, worst [3]lane.Int
		for i, e := range w.edges {
			first := splat(e.perX).Mul(blockX).Add(splat(e.at(-w.x, y-w.y)))
			best[i] = first.Add(splat(e.greatest(blockSize, blockSize)))
			worst[i] = first.Add(splat(e.least(blockSize, blockSize)))
		}
		hiZ := &w.tile.hiZ[y/blockSize]
		hidden := w.invDepth.at(blockX.Float(), splat(y).Float()).Add(growth).Less(*hiZ)
		partial := outside(worst).Bits()
		for left := uint(inBox &^ outside(best).Or(hidden).Bits()); left != 0; left &= left - 1 {
			block := bits.TrailingZeros(left)
			var farthest lane.Float
			if partial>>block&1 == 0 {
				count, farthest = w.stamp(count, block*blockSize, y, blockSize, true)
			} else {
				count, farthest = w.stamp(count, block*blockSize, y, blockSize, false)
			}
			if w.mode != patchesOnly {
				hiZ[block] = farthest.Least()
			}
		}
	}
	return count
}

// outside returns where one of three edge functions is negative.
func outside(edges [3]lane.Int) lane.Mask { return edges[0].Or(edges[1]).Or(edges[2]).Negative() }

// stamp covers two columns of packets, so many pixels high, and returns the farthest depth that each lane is left with.
// The edges are not tested if they are known to have it all inside.
func (w walk) stamp(count, x, y, height int, inside bool) (_ int, farthest lane.Float) {
	first := w.at(packetAt(x, y))
	edges := w.edgesAt(x, y)
	pixel := lane.Vec2{X: splat(x).Add(laneX()).Float(), Y: splat(y).Add(laneY()).Float()}
	for row := range height / packetHeight {
		for column := range 2 {
			missed := lane.SplatMask(false)
			if !inside {
				missed = outside(w.stepped(edges, column, 0))
			}
			invDepth := w.invDepth.at(pixel.X.Plus(float32(column*packetWidth)), pixel.Y.Plus(float32(row*packetHeight)))
			var stored lane.Float
			count, stored = w.packet(count, first.plus(row*packetsAcross+column), missed, invDepth)
			if row+column > 0 {
				stored = stored.Min(farthest)
			}
			farthest = stored
		}
		edges = w.stepped(edges, 0, 1)
	}
	return count, farthest
}

func (w walk) stepped(edges [3]lane.Int, across, down int) [3]lane.Int {
	for i, step := range w.steps {
		edges[i] = edges[i].Add(step.x.Scale(int32(across))).Add(step.y.Scale(int32(down)))
	}
	return edges
}

// A site is a packet of the tile: its depth, with that of the later ones, and its patch with no lanes.
type site struct {
	depth []lane.Float
	patch int
}

func (w walk) at(packet int) site {
	return site{w.tile.depth[packet:], w.number<<patchTriangleShift + packet<<patchPacketShift}
}

func (s site) plus(packets int) site {
	return site{s.depth[packets:], s.patch + packets<<patchPacketShift}
}

// packet does the depth test of one packet. Its patch is always written, and kept if it has a pixel, since a branch
// on that would be unpredictable.
func (w walk) packet(count int, at site, missed lane.Mask, invDepth lane.Float) (_ int, stored lane.Float) {
	invDepth = missed.Select(lane.SplatInt(-1).AsFloat(), invDepth) // That is a NaN, which fails the test and loses to Max.
	stored = at.depth[0]
	passed := stored.LessEq(invDepth.Add(w.slack)).Bits()
	if w.mode != patchesOnly {
		stored = invDepth.Max(stored)
		at.depth[0] = stored
	}
	if w.mode != depthOnly {
		w.dst[count] = patch(at.patch + passed)
		count += (passed + lane.All) >> lanes
	}
	return count, stored
}

// dropHiddenKernel removes overdraw before shading. Each opaque patch passed the depth test when its turn came, so the
// last one on a pixel is the one that shows, and a walk backwards finds it. It moves what is kept to the end, and
// returns where that starts.
//
//lane:kernel
func dropHiddenKernel(patches []patch, occluded *[tilePackets]uint8) int {
	last := len(patches) - 1
	for i := len(patches); i != 0; {
		i--
		p := patches[i]
		taken := &occluded[p.packet()]
		visible := p &^ patch(*taken)
		*taken |= uint8(visible)
		patches[last] = visible
		last -= (visible.mask() + lane.All) >> lanes
	}
	return last + 1
}
