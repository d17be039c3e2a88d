package raster

import (
	"unsafe"

	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/shading"
)

// vertexFloats are the fields of a [pipeline.Vertex]. Eight neighbours are interpolated as the lanes of one vector.
type vertexFloats [vertexSize / 4]float32

// The indices of those fields.
const (
	floatU = iota + 2
	floatV
	floatR
	floatG
	floatB
	floatA
	floatInvDepth
	floatExtra
)

// attributes are eight of a vertex's floats, from some index on, as planes over one triangle.
type attributes struct {
	plane
	first int
}

func (t triangle) attributes(vertices []pipeline.Vertex, first int) attributes {
	at := func(corner int) lane.Float {
		return *(*lane.Float)((*vertexFloats)(unsafe.Pointer(&vertices[t.int(&t.corners[corner])]))[first:])
	}
	g := &t.gradient
	return attributes{gradient{t.vec2(&g.second), t.vec2(&g.third), t.vec2(&g.origin)}.plane(at(0), at(1), at(2)), first}
}

// atPacket returns all the floats at the first pixel of a packet, whose place comes from its patch.
func (a attributes) atPacket(x, y lane.Float) lane.Float {
	return plane{a.value, a.perX.Scale(pixelsPerX), a.perY.Scale(pixelsPerY)}.at(x, y)
}

// over returns one of the floats in each lane of a packet, given them all at its first pixel.
func (a attributes) over(start lane.Float, index int) lane.Float {
	k := index - a.first
	return laneX().Float().Scale(a.perX.Lane(k)).Add(laneY().Float().Scale(a.perY.Lane(k))).Plus(start.Lane(k))
}

// interpolateKernel fills in the texture coordinates and the colour of each patch's fragment, by perspective-correct
// interpolation. Unless the pass is opaque, it fills in alpha and depth too.
//
//lane:kernel
func interpolateKernel(e *tileBuffer, fragments []fragment, patches []patch, vertices []pipeline.Vertex) {
	e.interpolateAll(fragments, patches, vertices, false)
}

// interpolateFullyKernel fills in all of those, the pixel, its position in view space, and the vertices' Extra.
//
//lane:kernel
func interpolateFullyKernel(e *tileBuffer, fragments []fragment, patches []patch, vertices []pipeline.Vertex) {
	e.interpolateAll(fragments, patches, vertices, true)
}

func (e *tileBuffer) interpolateAll(fragments []fragment, patches []patch, vertices []pipeline.Vertex, fully bool) {
	s := e.tileSettings
	for i := 0; i < len(patches); {
		t := e.triangle(patches[i].triangle())
		main := t.attributes(vertices, floatU)
		more := t.attributes(vertices, floatExtra+3-lanes)
		for ; i < len(patches) && patches[i].triangle() == t.number; i++ {
			f := &fragments[i]
			x, y := patches[i].place()
			start := main.atPacket(x, y)
			invDepth := main.over(start, floatInvDepth)
			w := invDepth.Scale(s.wPerDepth).Plus(s.wOffset).Reciprocal()
			corrected := func(index int) lane.Float { return main.over(start, index).Mul(w) }
			f.uv = lane.Vec2{X: corrected(floatU), Y: corrected(floatV)}
			f.rgb = lane.Vec3{X: corrected(floatR), Y: corrected(floatG), Z: corrected(floatB)}
			if fully {
				extra := func(k int) lane.Float { return more.over(more.atPacket(x, y), floatExtra+k).Mul(w) }
				f.extra = lane.Vec3{X: extra(0), Y: extra(1), Z: extra(2)}
				s.reconstruct(f, x.Scale(pixelsPerX), y.Scale(pixelsPerY), invDepth, w)
			}
			if fully || s.pass != pipeline.Opaque {
				f.a, f.invDepth, f.testDepth = corrected(floatA), invDepth, invDepth.Add(t.float(&t.slack))
			}
			if fully && s.affine {
				f.uv = lane.Vec2{X: main.over(start, floatU), Y: main.over(start, floatV)}
			}
		}
	}
}

// reconstruct sets a fragment's pixel, and its position from its depth. Its packet starts at (x, y) in the tile.
func (s tileSettings) reconstruct(f *fragment, x, y, invDepth, w lane.Float) {
	centre := func(origin int32, lanes lane.Int) lane.Float {
		return lanes.Plus(origin >> subpixelBits).Float().Plus(0.5)
	}
	pixel := lane.Vec2{X: centre(s.x, laneX()).Add(x), Y: centre(s.y, laneY()).Add(y)}
	distance := w.Scale(s.wPerDepth).Add(invDepth.Scale(s.slope).Plus(s.base))
	f.pixel = pixel
	f.position = shading.Unproject(pixel, distance, w, lane.Splat3(s.viewport))
}
