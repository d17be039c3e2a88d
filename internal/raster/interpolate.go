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

func (t triangle) vertex(vertices []pipeline.Vertex, corner int) *vertexFloats {
	return (*vertexFloats)(unsafe.Pointer(&vertices[t.int(&t.corners[corner])]))
}

func (t triangle) floats(vertices []pipeline.Vertex, corner, first int) lane.Float {
	return *(*lane.Float)(t.vertex(vertices, corner)[first:])
}

func (t triangle) attributes(vertices []pipeline.Vertex, first int) attributes {
	g := gradient{t.vec2(&t.gradient.second), t.vec2(&t.gradient.third), t.vec2(&t.gradient.origin)}
	return attributes{g.plane(t.floats(vertices, 0, first), t.floats(vertices, 1, first), t.floats(vertices, 2, first)), first}
}

// packetValues are attributes at one packet.
type packetValues struct {
	attributes
	start lane.Float // All the floats at its first pixel.
}

func (a attributes) atPatch(p patch) packetValues {
	return packetValues{a, plane{a.value, a.perX.Scale(pixelsPerX), a.perY.Scale(pixelsPerY)}.at(p.place())}
}

// linear returns one of the floats in each lane, as it is on the screen.
func (v packetValues) linear(index int) lane.Float {
	k := index - v.first
	return laneX().Float().Scale(v.perX.Lane(k)).Add(laneY().Float().Scale(v.perY.Lane(k))).Plus(v.start.Lane(k))
}

// interpolated are the floats from U on at one packet, with each pixel's w for perspective-correct interpolation.
type interpolated struct {
	packetValues
	w lane.Float
}

func (s tileSettings) interpolated(a attributes, p patch) interpolated {
	v := a.atPatch(p)
	return interpolated{v, v.linear(floatInvDepth).Scale(s.wPerDepth).Plus(s.wOffset).Reciprocal()}
}

func (p interpolated) uv() lane.Vec2 {
	return lane.Vec2{X: p.linear(floatU).Mul(p.w), Y: p.linear(floatV).Mul(p.w)}
}
func (p interpolated) rgb() lane.Vec3 { return p.vec3(floatR).Scale(p.w) }

func (v packetValues) vec3(first int) lane.Vec3 {
	return lane.Vec3{X: v.linear(first), Y: v.linear(first + 1), Z: v.linear(first + 2)}
}

// interpolateKernel fills in the texture coordinates and the colour of each patch's fragment, by perspective-correct
// interpolation. If they are wanted, it fills in alpha and depth too.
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
			p := s.interpolated(main, patches[i])
			invDepth := p.linear(floatInvDepth)
			f.uv, f.rgb = p.uv(), p.rgb()
			if fully {
				f.extra = more.atPatch(patches[i]).vec3(floatExtra).Scale(p.w)
				s.reconstruct(f, patches[i], invDepth, p.w)
			}
			if s.wantsAlpha {
				f.a, f.invDepth, f.testDepth = p.linear(floatA).Mul(p.w), invDepth, invDepth.Add(t.float(&t.slack))
			}
			if fully && s.affine {
				f.uv = lane.Vec2{X: p.linear(floatU), Y: p.linear(floatV)}
			}
		}
	}
}

// reconstruct sets a fragment's pixel, and its position from its depth.
func (s tileSettings) reconstruct(f *fragment, p patch, invDepth, w lane.Float) {
	centre := func(origin int32, lanes lane.Int) lane.Float {
		return lanes.Plus(origin >> subpixelBits).Float().Plus(0.5)
	}
	x, y := p.place()
	pixel := lane.Vec2{X: centre(s.x, laneX()).Add(x.Scale(pixelsPerX)), Y: centre(s.y, laneY()).Add(y.Scale(pixelsPerY))}
	distance := w.Scale(s.wPerDepth).Add(invDepth.Scale(s.slope).Plus(s.base))
	f.pixel = pixel
	f.position = shading.Unproject(pixel, distance, w, lane.Splat3(s.viewport))
}
