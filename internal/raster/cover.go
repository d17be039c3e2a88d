package raster

import (
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/simd"
)

// coverGo writes to dst the patches of triangles from to to that pass the depth test, and returns
// their number. In the opaque pass it also writes their depth. dst has room for all the packets of
// each triangle, and one more.
func coverGo(e *tileBuffer, from, to int, dst []patch) (count int) {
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

func (e *tileBuffer) coverPacket(t *triangle, packet int) (mask uint8) {
	if x, y := lanePosition(packet, 0); t.edges.best(0, x, y)|t.edges.best(1, x, y)|t.edges.best(2, x, y) < 0 {
		return 0
	}
	for lane := range lanes {
		x, y := lanePosition(packet, lane)
		if t.edges.at(0, x, y)|t.edges.at(1, x, y)|t.edges.at(2, x, y) < 0 {
			continue
		}
		invDepth := at(t.invDepth, t.invDepthX, t.invDepthY, float32(x), float32(y))
		stored := &e.tile.depth[packet][lane]
		if invDepth+t.slack >= *stored {
			mask |= 1 << lane
		}
		if e.pass == pipeline.Opaque {
			*stored = simd.AtLeast(invDepth, *stored)
		}
	}
	return mask
}
