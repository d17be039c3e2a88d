package pipeline

import (
	"math"

	"github.com/facet3d/facet/internal/simd"
)

// snapMagicFor returns the magic number whose addition rounds a position within the guard band to a multiple
// of step, which is a power of two.
func snapMagicFor(step float32) float32 { return float32(1.5 * (1 << 23) * step) }

// project returns where a point in view space lands, relative to the picture's centre.
func (s *screen) project(x, y, z float32) (right, up, weight, invDepth float32) {
	weight = 1 / simd.Mad(-z, s.wPerDepth, s.wOffset)
	scale := weight * s.pixelsPerUnit
	return simd.Mad(x, scale, s.snapMagic) - s.snapMagic, simd.Mad(y, scale, s.snapMagic) - s.snapMagic, weight, weight * simd.Mad(-z, s.slope, s.base)
}

// projectGo fills the rows from x to inverse depth.
func projectGo(w *vertexScratch, blocks []vertexBlock) {
	m := &w.modelView
	s := &w.screen
	for i := range len(blocks) * lanes {
		block := &blocks[i/lanes]
		lane := i % lanes
		px := block.x[lane]
		py := block.y[lane]
		pz := block.z[lane]
		x := dot(px, py, pz, m.X.X, m.Y.X, m.Z.X) + m.Origin.X
		y := dot(px, py, pz, m.X.Y, m.Y.Y, m.Z.Y) + m.Origin.Y
		z := dot(px, py, pz, m.X.Z, m.Y.Z, m.Z.Z) + m.Origin.Z
		right, up, weight, invDepth := s.project(x, y, z)
		w.x[i] = x
		w.y[i] = y
		w.z[i] = z
		w.weight[i] = weight
		w.invDepth[i] = invDepth
		w.screenX[i] = float32(math.NaN())
		w.screenY[i] = s.centreY - up
		if s.near <= -z && -z <= s.far && max(right, -right) <= guardBand && max(up, -up) <= guardBand {
			w.screenX[i] = s.centreX + right
		}
		w.points[i] = point{w.screenX[i] - 0.5, w.screenY[i] - 0.5}
	}
}
