package pipeline

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/simd"
)

// A Morph is what a target adds to each vertex at a weight of 1. A short slice goes on with zeros.
type Morph struct{ Positions, Normals []geom.Vector3 }

// A morphDelta is what one morph target adds to one block. The blocks that it leaves alone have none.
type morphDelta struct {
	x, y, z, nx, ny, nz [lanes]float32
	morph, block        int32
}

func (c *cluster) fillMorphDeltas(morphs []Morph) {
	c.deltas = c.deltas[:0]
	for m := range morphs {
		for block := range c.blocks {
			var s morphDelta
			for lane, vertex := range c.members[block*lanes : min((block+1)*lanes, len(c.members))] {
				p := itemOr(morphs[m].Positions, vertex, geom.Vector3{})
				n := itemOr(morphs[m].Normals, vertex, geom.Vector3{})
				s.x[lane] = p.X
				s.y[lane] = p.Y
				s.z[lane] = p.Z
				s.nx[lane] = n.X
				s.ny[lane] = n.Y
				s.nz[lane] = n.Z
			}
			if s != (morphDelta{}) {
				s.morph = int32(m)
				s.block = int32(block)
				c.deltas = append(c.deltas, s)
			}
		}
	}
	c.morphs = int32(len(morphs))
}

// morphGo applies morph targets (blend shapes): it adds each delta to its block, times its target's
// weight.
func morphGo(blocks []vertexBlock, deltas []morphDelta, weights []float32) {
	for i := range deltas {
		s := &deltas[i]
		b := &blocks[s.block]
		k := weights[s.morph]
		for lane := 0; lane < lanes && k != 0; lane++ {
			b.x[lane] = simd.Mad(s.x[lane], k, b.x[lane])
			b.y[lane] = simd.Mad(s.y[lane], k, b.y[lane])
			b.z[lane] = simd.Mad(s.z[lane], k, b.z[lane])
			b.nx[lane] = simd.Mad(s.nx[lane], k, b.nx[lane])
			b.ny[lane] = simd.Mad(s.ny[lane], k, b.ny[lane])
			b.nz[lane] = simd.Mad(s.nz[lane], k, b.nz[lane])
		}
	}
}
