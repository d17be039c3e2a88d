package raster

import (
	"math/bits"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/simd"
)

// A gradient is eight of a vertex's floats as planes over one triangle, and their values at one packet.
type gradient struct {
	t                        *triangle
	value, perX, perY, first [8]float32
}

// moveTo turns to a patch, whose triangle was set up from these vertices.
func (g *gradient) moveTo(e *tileBuffer, p patch, vertices []pipeline.Vertex, floats func(*pipeline.Vertex) [8]float32) {
	if t := &e.triangles[p.triangle()]; t != g.t {
		a := floats(&vertices[t.corners[0]])
		b := floats(&vertices[t.corners[1]])
		c := floats(&vertices[t.corners[2]])
		for k := range g.value {
			g.value[k], g.perX[k], g.perY[k] = t.plane(a[k], b[k], c[k])
		}
		g.t = t
	}
	column, row := lanePosition(p.packet(), 0)
	for k := range g.first {
		g.first[k] = at(g.value[k], g.perX[k], g.perY[k], float32(column), float32(row))
	}
}

func (g *gradient) at(k, lane int) float32 {
	return g.first[k] + simd.Mad(g.perY[k], float32(lane/packetWidth), float32(g.perX[k]*float32(lane%packetWidth)))
}

// lanesOf returns the lanes of a patch that must be filled. The others may hold anything.
func (e *tileBuffer) lanesOf(p patch) uint8 {
	if e.wholePackets {
		return 1<<lanes - 1
	}
	return p.mask()
}

func floatsFromU(v *pipeline.Vertex) [8]float32 {
	return [8]float32{v.U, v.V, v.R, v.G, v.B, v.A, v.InvDepth}
}

func floatsFromInvDepth(v *pipeline.Vertex) [8]float32 {
	return [8]float32{v.InvDepth, v.Extra[0], v.Extra[1], v.Extra[2]}
}

// interpolateGo fills the fragments of each patch by perspective-correct interpolation.
func interpolateGo(e *tileBuffer, patches []patch, vertices []pipeline.Vertex) {
	var g gradient
	f := &e.fragments
	for n, p := range patches {
		g.moveTo(e, p, vertices, floatsFromU)
		for mask := e.lanesOf(p); mask != 0; mask &= mask - 1 {
			lane := bits.TrailingZeros8(mask) % lanes
			i := n*lanes + lane
			invDepth := g.at(6, lane)
			w := 1 / simd.Mad(invDepth, e.wPerDepth, e.wOffset)
			f.u[i] = g.at(0, lane) * w
			f.v[i] = g.at(1, lane) * w
			f.a[i] = g.at(5, lane) * w
			f.rgb[0][i] = g.at(2, lane) * w
			f.rgb[1][i] = g.at(3, lane) * w
			f.rgb[2][i] = g.at(4, lane) * w
			f.invDepth[i] = invDepth
			f.testDepth[i] = invDepth + g.t.slack
		}
	}
}

// reconstructGo reconstructs each pixel's view-space position from its depth, and interpolates Extra.
func reconstructGo(e *tileBuffer, patches []patch, vertices []pipeline.Vertex) {
	var g gradient
	s := &e.unprojection
	for n, p := range patches {
		g.moveTo(e, p, vertices, floatsFromInvDepth)
		for mask := e.lanesOf(p); mask != 0; mask &= mask - 1 {
			lane := bits.TrailingZeros8(mask) % lanes
			i := n*lanes + lane
			invDepth := g.at(0, lane)
			w := 1 / simd.Mad(invDepth, e.wPerDepth, e.wOffset)
			x, y := lanePosition(p.packet(), lane)
			e.position[0][i] = simd.Mad(float32(x), s.step, s.left) * w
			e.position[1][i] = (s.top - float32(float32(y)*s.step)) * w
			e.position[2][i] = simd.Mad(invDepth, s.slope, s.base) - float32(w*e.wPerDepth)
			e.extra[0][i] = g.at(1, lane) * w
			e.extra[1][i] = g.at(2, lane) * w
			e.extra[2][i] = g.at(3, lane) * w
		}
	}
}
