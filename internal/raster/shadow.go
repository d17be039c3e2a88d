package raster

import (
	"math"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/simd"
)

// A ShadowTarget draws shadow maps, for both back ends. A tile's depth never leaves the first-level
// cache but as the finished texels, and that is quicker than handing the casters to Ebitengine twice more.
type ShadowTarget struct {
	target Target
	depths []int16
	stride int
	scale  depthConversion
}

// A depthConversion takes nearness n to a map's depth: inverse/n + linear·n + offset.
type depthConversion struct{ inverse, linear, offset float32 }

// Draw fills a map with the depth of some batches, which are DepthOnly. Its side, which is the lens's,
// is a multiple of 64; depths begins with its first texel, and has stride of them to a row.
func (s *ShadowTarget) Draw(frame *pipeline.Frame, batches []pipeline.Batch, depths []int16, stride int, scale pipeline.DepthScale) {
	lens := &frame.Projection
	s.depths = depths
	s.stride = stride
	s.scale = depthConversion{inverse: scale.Factor, offset: scale.Offset}
	if lens.Orthographic {
		s.scale = depthConversion{linear: (lens.Near - lens.Far) * scale.Factor, offset: lens.Far*scale.Factor + scale.Offset}
	}
	s.target.shadow = s
	s.target.setSize(lens.Width, lens.Height)
	s.target.Draw(frame, batches)
}

// castSlope is how many texels' worth of its own slope a caster is pushed away from the light. That is
// as far as the filter reaches, so a plane never shadows itself, however the light grazes it.
const castSlope = 1.5

// pushBack biases the triangles that are about to be covered.
func (p *painter) pushBack(triangles []triangle) {
	for i := range triangles {
		t := &triangles[i]
		t.slack = -castSlope * (simd.Abs(t.nearnessX) + simd.Abs(t.nearnessY))
		if p.pass == pipeline.Opaque {
			t.nearness = t.nearness + t.slack
			t.slack = 0
		}
	}
}

// tiniest stands in for a nearness of 0.
const tiniest = 1e-30

// exportGo writes a tile as texels, in rows of stride, and leaves it empty.
func exportGo(dst []int16, stride int, t *tile, c *depthConversion) {
	for packet := range t.depth {
		for lane, nearness := range t.depth[packet] {
			x, y := lanePlace(packet, lane)
			depth := simd.Mad(nearness, c.linear, c.inverse/simd.AtLeast(nearness, tiniest)) + c.offset
			dst[int(y)*stride+int(x)] = int16(simd.AtMost(simd.AtLeast(depth, 0), pipeline.FarthestDepth))
		}
	}
	clear(t.depth[:])
}

// A shadowLookup is one map in the form that the filter reads.
type shadowLookup struct {
	rows        [4][4]float32
	depths      []int16 // From the map's first texel.
	stride      int32
	last, fade  float32 // The last column and row, and 1 over the width of the border.
	lastCentred float32 // The last that the filter can be centred on. Its loads run on into the row below.
	parallel    bool    // The fourth row always gives 1.
}

// shadow sets lit to the share of each pixel that a map's light reaches.
func (s *shader) shadow(lit *simd.Column, index int) {
	shadows := s.frame.Shadows
	m := &shadows.Maps[index]
	lookup := shadowLookup{
		rows: m.Matrix, depths: shadows.Depths[int(m.Top)*shadows.Width:][:int(m.Size)*shadows.Width], stride: int32(shadows.Width),
		last: m.Size - 1, fade: 1 / (m.Size * pipeline.ShadowBorder), lastCentred: m.Size - 3, parallel: m.Matrix[3] == [4]float32{3: 1},
	}
	filterShadow(lit, &s.place, len(s.group), &lookup)
}

// spline returns the texel nearest to c, and the weights of the one before, itself and the next.
func (l *shadowLookup) spline(c float32) (texel int32, weights [3]float32) {
	c = simd.AtMost(simd.AtLeast(c, 1), l.lastCentred)
	whole := floor(c + 0.5)
	after := c + 0.5 - whole
	first := float32((1-after)*(1-after)) * 0.5
	last := float32(after*after) * 0.5
	return int32(whole), [3]float32{first, 1 - first - last, last}
}

// wholeWeight is 1 in the filter's integer sums.
const wholeWeight = 1 << 14

func toWhole(weight float32) int32 { return int32(math.RoundToEven(float64(weight * wholeWeight))) }

func filterShadowGo(lit *simd.Column, place *simd.Vector, packets int, l *shadowLookup) {
	for i := range packets * lanes {
		row := func(r *[4]float32) float32 {
			return simd.Mad(place[2][i], r[2], simd.Mad(place[1][i], r[1], simd.Mad(place[0][i], r[0], r[3])))
		}
		perW := float32(1)
		if !l.parallel {
			perW /= simd.AtLeast(row(&l.rows[3]), tiniest)
		}
		x := float32(row(&l.rows[0]) * perW)
		y := float32(row(&l.rows[1]) * perW)
		depth := int16(simd.AtMost(simd.AtLeast(row(&l.rows[2]), 0), pipeline.FarthestDepth))
		inside := simd.Saturate(simd.AtMost(simd.AtMost(x, y), l.last-simd.AtLeast(x, y)) * l.fade)

		column, across := l.spline(x)
		line, down := l.spline(y)
		// The three must sum exactly, or a bright light leaks.
		first := toWhole(across[0])
		last := toWhole(across[2])
		whole := [3]int32{first, wholeWeight - first - last, last}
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
		lit[i] = simd.Mad(dark*(1.0/wholeWeight), inside, 1)
	}
}
