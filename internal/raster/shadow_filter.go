package raster

import (
	"math"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/simd"
)

// A shadowLookup is one map in the form that the filter reads.
type shadowLookup struct {
	rows         [4][4]float32
	depths       []int16 // From the map's first texel.
	stride       int32
	last, fade   float32 // The last column and row, and 1 over the width of the border.
	lastCentred  float32 // The last that the filter can be centred on. Its loads run on into the row below.
	orthographic bool    // The fourth row always gives 1.
}

// shadow sets lit to the fraction of each pixel that a map's light reaches.
func (s *shader) shadow(lit *simd.Column, index int) {
	shadows := s.frame.Shadows
	m := &shadows.Maps[index]
	lookup := shadowLookup{
		rows: m.Matrix, depths: shadows.Depths[int(m.Top)*shadows.Width:][:int(m.Size)*shadows.Width], stride: int32(shadows.Width),
		last: m.Size - 1, fade: 1 / (m.Size * pipeline.ShadowBorder), lastCentred: m.Size - 3, orthographic: m.Matrix[3] == [4]float32{3: 1},
	}
	filterShadow(lit, &s.position, len(s.group), &lookup)
}

// spline returns the texel nearest to c, and the B-spline weights of the one before, itself and the next.
func (l *shadowLookup) spline(c float32) (texel int32, weights [3]float32) {
	c = simd.AtMost(simd.AtLeast(c, 1), l.lastCentred)
	whole := floor(c + 0.5)
	after := c + 0.5 - whole
	first := float32((1-after)*(1-after)) * 0.5
	last := float32(after*after) * 0.5
	return int32(whole), [3]float32{first, 1 - first - last, last}
}

// fixedOne is 1 in the filter's integer sums.
const fixedOne = 1 << 14

func toFixed(weight float32) int32 { return int32(math.RoundToEven(float64(weight * fixedOne))) }

// filterShadowGo is the shadow filter: percentage-closer filtering (PCF; Reeves, Salesin and Cook, 1987)
// of 3×3 texels under the weights of a quadratic B-spline. Shadows fade out at the map's border.
func filterShadowGo(lit *simd.Column, position *simd.Vector, packets int, l *shadowLookup) {
	for i := range packets * lanes {
		row := func(r *[4]float32) float32 {
			return simd.Mad(position[2][i], r[2], simd.Mad(position[1][i], r[1], simd.Mad(position[0][i], r[0], r[3])))
		}
		perW := float32(1)
		if !l.orthographic {
			perW /= simd.AtLeast(row(&l.rows[3]), epsilon)
		}
		x := float32(row(&l.rows[0]) * perW)
		y := float32(row(&l.rows[1]) * perW)
		depth := int16(simd.AtMost(simd.AtLeast(row(&l.rows[2]), 0), pipeline.FarthestDepth))
		inside := simd.Saturate(simd.AtMost(simd.AtMost(x, y), l.last-simd.AtLeast(x, y)) * l.fade)

		column, across := l.spline(x)
		line, down := l.spline(y)
		// The three must sum exactly, or a bright light leaks.
		first := toFixed(across[0])
		last := toFixed(across[2])
		whole := [3]int32{first, fixedOne - first - last, last}
		var dark float32
		for dy, weight := range down {
			var sum int32
			for dx, stored := range l.depths[(line-1+int32(dy))*l.stride+column-1:][:3] {
				if depth > stored {
					sum -= whole[dx]
				}
			}
			dark = simd.Mad(float32(sum), weight, dark)
		}
		lit[i] = simd.Mad(dark*(1.0/fixedOne), inside, 1)
	}
}
