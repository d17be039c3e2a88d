package raster

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/simd"
)

// lanePlace returns where a lane of a packet lies in its tile.
func lanePlace(packet, lane int) (x, y int32) {
	return int32(packet%packetsAcross*packetWidth + lane%packetWidth), int32(packet/packetsAcross*packetHeight + lane/packetWidth)
}

// at evaluates a plane at a pixel.
func at(value, perX, perY, x, y float32) float32 { return simd.Mad(perY, y, simd.Mad(perX, x, value)) }

// coverGo writes to dst the patches of triangles from to to that pass the depth test, and returns
// their number. In the opaque pass it also writes their depth. dst has room for all the packets of
// each triangle, and one more.
func coverGo(e *easel, from, to int, dst []patch) (count int) {
	for number := from; number < to; number++ {
		t := &e.triangles[number]
		for row := t.top / packetHeight; row <= t.bottom/packetHeight; row++ {
			for column := t.left / packetWidth; column <= t.right/packetWidth; column++ {
				packet := int(row*packetsAcross + column)
				if mask := e.coverPacket(t, packet); mask != 0 {
					dst[count] = patch(number<<patchTriangleShift|packet<<patchPacketShift) | patch(mask)
					count++
				}
			}
		}
	}
	return count
}

func (e *easel) coverPacket(t *triangle, packet int) (mask uint8) {
	if x, y := lanePlace(packet, 0); t.edges.best(0, x, y)|t.edges.best(1, x, y)|t.edges.best(2, x, y) < 0 {
		return 0
	}
	for lane := range lanes {
		x, y := lanePlace(packet, lane)
		if t.edges.at(0, x, y)|t.edges.at(1, x, y)|t.edges.at(2, x, y) < 0 {
			continue
		}
		nearness := at(t.nearness, t.nearnessX, t.nearnessY, float32(x), float32(y))
		stored := &e.tile.depth[packet][lane]
		if nearness+t.slack >= *stored {
			mask |= 1 << lane
		}
		if e.pass == pipeline.Opaque {
			*stored = simd.AtLeast(nearness, *stored)
		}
	}
	return mask
}

// A gradient is eight of a vertex's floats as planes over one triangle, and their values at one packet.
type gradient struct {
	t                        *triangle
	value, perX, perY, first [8]float32
}

// moveTo turns to a patch, whose triangle was set up from these vertices.
func (g *gradient) moveTo(e *easel, p patch, vertices []pipeline.Vertex, floats func(*pipeline.Vertex) [8]float32) {
	if t := &e.triangles[p.triangle()]; t != g.t {
		a := floats(&vertices[t.corners[0]])
		b := floats(&vertices[t.corners[1]])
		c := floats(&vertices[t.corners[2]])
		for k := range g.value {
			g.value[k], g.perX[k], g.perY[k] = t.plane(a[k], b[k], c[k])
		}
		g.t = t
	}
	column, row := lanePlace(p.packet(), 0)
	for k := range g.first {
		g.first[k] = at(g.value[k], g.perX[k], g.perY[k], float32(column), float32(row))
	}
}

func (g *gradient) at(k, lane int) float32 {
	return g.first[k] + simd.Mad(g.perY[k], float32(lane/packetWidth), float32(g.perX[k]*float32(lane%packetWidth)))
}

// lanesOf returns the lanes of a patch that must be filled. The others may hold anything.
func (e *easel) lanesOf(p patch) uint8 {
	if e.wholePackets {
		return 1<<lanes - 1
	}
	return p.mask()
}

func floatsFromU(v *pipeline.Vertex) [8]float32 {
	return [8]float32{v.U, v.V, v.R, v.G, v.B, v.A, v.InvDepth}
}

func floatsFromNearness(v *pipeline.Vertex) [8]float32 {
	return [8]float32{v.InvDepth, v.Extra[0], v.Extra[1], v.Extra[2]}
}

// interpolateGo fills the fragments of each patch.
func interpolateGo(e *easel, patches []patch, vertices []pipeline.Vertex) {
	var g gradient
	f := &e.fragments
	for n, p := range patches {
		g.moveTo(e, p, vertices, floatsFromU)
		for mask := e.lanesOf(p); mask != 0; mask &= mask - 1 {
			lane := bits.TrailingZeros8(mask) % lanes
			i := n*lanes + lane
			nearness := g.at(6, lane)
			unweight := 1 / simd.Mad(nearness, e.divide, e.keep)
			f.u[i] = g.at(0, lane) * unweight
			f.v[i] = g.at(1, lane) * unweight
			f.a[i] = g.at(5, lane) * unweight
			f.rgb[0][i] = g.at(2, lane) * unweight
			f.rgb[1][i] = g.at(3, lane) * unweight
			f.rgb[2][i] = g.at(4, lane) * unweight
			f.nearness[i] = nearness
			f.reach[i] = nearness + g.t.slack
		}
	}
}

// surveyGo fills the easel's place and extra for each patch.
func surveyGo(e *easel, patches []patch, vertices []pipeline.Vertex) {
	var g gradient
	s := &e.sight
	for n, p := range patches {
		g.moveTo(e, p, vertices, floatsFromNearness)
		for mask := e.lanesOf(p); mask != 0; mask &= mask - 1 {
			lane := bits.TrailingZeros8(mask) % lanes
			i := n*lanes + lane
			nearness := g.at(0, lane)
			unweight := 1 / simd.Mad(nearness, e.divide, e.keep)
			x, y := lanePlace(p.packet(), lane)
			e.place[0][i] = simd.Mad(float32(x), s.step, s.left) * unweight
			e.place[1][i] = (s.top - float32(float32(y)*s.step)) * unweight
			e.place[2][i] = simd.Mad(nearness, s.slope, s.base) - float32(unweight*e.divide)
			e.extra[0][i] = g.at(1, lane) * unweight
			e.extra[1][i] = g.at(2, lane) * unweight
			e.extra[2][i] = g.at(3, lane) * unweight
		}
	}
}

func floor(x float32) float32 { return float32(math.Floor(float64(x))) }

// wrap returns the texel that holds c. Whatever c is, that is inside the texture.
func (a *axis) wrap(c float32) int32 {
	c -= float32(floor(c*a.perPeriod) * a.period)
	return int32(simd.AtMost(simd.AtLeast(simd.AtMost(c, a.fold-c), 0), a.last))
}

func (t *texture) fetch(x, y int32) uint32 {
	return binary.LittleEndian.Uint32(t.texels[4*int(y*t.width+x):])
}

// tint multiplies a fragment by a texel.
func (t *texture) tint(f *fragments, i int, texel uint32) {
	channel := func(shift int) float32 { return float32(uint8(texel>>shift)) * (1.0 / 255) }
	f.rgb[0][i], f.rgb[1][i], f.rgb[2][i] = f.rgb[0][i]*channel(0), f.rgb[1][i]*channel(8), f.rgb[2][i]*channel(16)
	if t.hasAlpha {
		f.a[i] *= channel(24)
	}
}

// sampleNearestGo multiplies the fragments of some packets by their nearest texels.
func sampleNearestGo(t *texture, f *fragments, from, to int) {
	for i := from * lanes; i < to*lanes; i++ {
		t.tint(f, i, t.fetch(t.across.wrap(float32(f.u[i]*t.across.size)), t.down.wrap(float32(f.v[i]*t.down.size))))
	}
}

// between returns the two texels on either side of a coordinate, and the second's share in 256ths.
func (a *axis) between(c float32) (first, second int32, share uint32) {
	c = simd.Mad(c, a.size, -0.5)
	whole := floor(c)
	return a.wrap(whole + 0.5), a.wrap(whole + 1.5), uint32(simd.Mad(simd.AtLeast(c-whole, 0), 256, 0.5))
}

// mix blends two texels, two channels at a time.
func mix(a, b, share uint32) uint32 {
	const alternate, half = 0x00ff00ff, 0x00800080
	pair := func(a, b uint32) uint32 { return (a&alternate*(256-share) + b&alternate*share + half) >> 8 & alternate }
	return pair(a, b) | pair(a>>8, b>>8)<<8
}

// sampleLinearGo multiplies the fragments of some packets by a blend of their four nearest texels.
func sampleLinearGo(t *texture, f *fragments, from, to int) {
	for i := from * lanes; i < to*lanes; i++ {
		left, right, across := t.across.between(f.u[i])
		top, bottom, down := t.down.between(f.v[i])
		t.tint(f, i, mix(mix(t.fetch(left, top), t.fetch(right, top), across), mix(t.fetch(left, bottom), t.fetch(right, bottom), across), down))
	}
}

func (e *easel) pixel(packet, lane int) *[4]uint8 {
	x, y := lanePlace(packet, lane)
	return (*[4]uint8)(e.color[4*(y*tileSize+x):])
}

func (f *fragments) color(i int) [4]float32 {
	return [4]float32{simd.Saturate(f.rgb[0][i]), simd.Saturate(f.rgb[1][i]), simd.Saturate(f.rgb[2][i]), simd.Saturate(f.a[i])}
}

// mergeGo puts each patch's fragments on the easel, as the pass says.
func mergeGo(e *easel, patches []patch) {
	f := &e.fragments
	for n, p := range patches {
		for mask := p.mask(); mask != 0; mask &= mask - 1 {
			lane := bits.TrailingZeros8(mask) % lanes
			i := n*lanes + lane
			pixel := e.pixel(p.packet(), lane)
			stored := &e.tile.depth[p.packet()][lane]
			color := f.color(i)
			alpha := color[3]
			switch color[3] = 1; e.pass {
			case pipeline.Blended:
				for k, old := range pixel {
					pixel[k] = uint8(simd.Mad(float32(old), 1-alpha, simd.Mad(color[k], alpha*255, 0.5)))
				}
				continue
			case pipeline.Cutout: // An earlier patch of this group may have come in front since cover.
				if !(alpha >= e.cutoff && f.reach[i] >= *stored) {
					continue
				}
				*stored = simd.AtLeast(f.nearness[i], *stored)
				if e.depthOnly {
					continue
				}
			}
			for k := range pixel {
				pixel[k] = uint8(simd.Mad(color[k], 255, 0.5))
			}
		}
	}
}

// combineGo adds each patch's fragments, which are premultiplied, to the share of the easel that is kept.
func combineGo(e *easel, patches []patch) {
	for n, p := range patches {
		for mask := p.mask(); mask != 0; mask &= mask - 1 {
			lane := bits.TrailingZeros8(mask) % lanes
			pixel := e.pixel(p.packet(), lane)
			color := e.fragments.color(n*lanes + lane)
			kept := e.kept.color(n*lanes + lane)
			for k, old := range pixel {
				pixel[k] = uint8(simd.AtMost(simd.Mad(float32(old), kept[k], simd.Mad(color[k], 255, 0.5)), 255))
			}
		}
	}
}
