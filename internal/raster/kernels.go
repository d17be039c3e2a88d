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
		nearness, stored := at(t.nearness, t.nearnessX, t.nearnessY, float32(x), float32(y)), &e.tile.depth[packet][lane]
		if nearness+t.slack >= *stored {
			mask |= 1 << lane
		}
		if e.pass == pipeline.Opaque {
			*stored = simd.AtLeast(nearness, *stored)
		}
	}
	return mask
}

// interpolateGo fills the fragments of each patch, whose triangles were set up from these vertices.
// Lanes outside a patch's mask may hold anything.
func interpolateGo(e *easel, patches []patch, vertices []pipeline.Vertex) {
	var t *triangle
	var value, perX, perY, first [7]float32
	for i, p := range patches {
		if next := &e.triangles[p.triangle()]; next != t {
			t = next
			a, b, c := attributes(&vertices[t.corners[0]]), attributes(&vertices[t.corners[1]]), attributes(&vertices[t.corners[2]])
			for k := range value {
				value[k], perX[k], perY[k] = t.plane(a[k], b[k], c[k])
			}
		}
		column, row := lanePlace(p.packet(), 0)
		for k := range first {
			first[k] = at(value[k], perX[k], perY[k], float32(column), float32(row))
		}
		f := &e.fragments[i]
		for mask := p.mask(); mask != 0; mask &= mask - 1 {
			lane := bits.TrailingZeros8(mask) % lanes
			x, y := float32(lane%packetWidth), float32(lane/packetWidth)
			here := func(k int) float32 { return first[k] + simd.Mad(perY[k], y, float32(perX[k]*x)) }
			nearness := here(6)
			unweight := 1 / simd.Mad(nearness, e.divide, e.keep)
			f.u[lane], f.v[lane] = here(0)*unweight, here(1)*unweight
			f.r[lane], f.g[lane], f.b[lane], f.a[lane] = here(2)*unweight, here(3)*unweight, here(4)*unweight, here(5)*unweight
			f.nearness[lane], f.reach[lane] = nearness, nearness+t.slack
		}
	}
}

func attributes(v *pipeline.Vertex) [7]float32 {
	return [7]float32{v.U, v.V, v.R, v.G, v.B, v.A, v.Nearness}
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

// tint multiplies a lane by a texel.
func (t *texture) tint(f *fragments, lane int, texel uint32) {
	channel := func(shift int) float32 { return float32(uint8(texel>>shift)) * (1.0 / 255) }
	f.r[lane], f.g[lane], f.b[lane] = f.r[lane]*channel(0), f.g[lane]*channel(8), f.b[lane]*channel(16)
	if t.hasAlpha {
		f.a[lane] *= channel(24)
	}
}

// sampleNearestGo multiplies the first fragments by their nearest texels.
func sampleNearestGo(e *easel, count int) {
	t := &e.texture
	for i := range count * lanes {
		f, lane := &e.fragments[i/lanes], i%lanes
		t.tint(f, lane, t.fetch(t.across.wrap(float32(f.u[lane]*t.across.size)), t.down.wrap(float32(f.v[lane]*t.down.size))))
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

// sampleLinearGo multiplies the first fragments by a blend of their four nearest texels.
func sampleLinearGo(e *easel, count int) {
	t := &e.texture
	for i := range count * lanes {
		f, lane := &e.fragments[i/lanes], i%lanes
		left, right, across := t.across.between(f.u[lane])
		top, bottom, down := t.down.between(f.v[lane])
		t.tint(f, lane, mix(mix(t.fetch(left, top), t.fetch(right, top), across), mix(t.fetch(left, bottom), t.fetch(right, bottom), across), down))
	}
}

func saturate(x float32) float32 { return simd.AtMost(simd.AtLeast(x, 0), 1) }

// mergeGo puts each patch's fragments on the easel, as the pass says.
func mergeGo(e *easel, patches []patch) {
	for i, p := range patches {
		f := &e.fragments[i]
		for mask := p.mask(); mask != 0; mask &= mask - 1 {
			lane := bits.TrailingZeros8(mask) % lanes
			x, y := lanePlace(p.packet(), lane)
			pixel, stored := (*[4]uint8)(e.color[4*(y*tileSize+x):]), &e.tile.depth[p.packet()][lane]
			color, alpha := [4]float32{saturate(f.r[lane]), saturate(f.g[lane]), saturate(f.b[lane]), 1}, saturate(f.a[lane])
			switch e.pass {
			case pipeline.Blended:
				for k, old := range pixel {
					pixel[k] = uint8(simd.Mad(float32(old), 1-alpha, simd.Mad(color[k], alpha*255, 0.5)))
				}
				continue
			case pipeline.Cutout: // An earlier patch of this group may have come in front since cover.
				if !(alpha >= e.cutoff && f.reach[lane] >= *stored) {
					continue
				}
				*stored = simd.AtLeast(f.nearness[lane], *stored)
			}
			for k := range pixel {
				pixel[k] = uint8(simd.Mad(color[k], 255, 0.5))
			}
		}
	}
}
