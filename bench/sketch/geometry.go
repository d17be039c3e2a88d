package main

import (
	"cmp"
	"math"
	"slices"

	"github.com/facet3d/facet/bench/scene"
	"github.com/hajimehoshi/ebiten/v2"
)

// A chunk is one draw call: as many vertices as 16-bit indices reach.
type chunk struct {
	mesh     int
	vertices []ebiten.Vertex
	indices  []uint16
}

// A clipVertex is a lit vertex in clip space; w is the distance in front of the camera.
type clipVertex struct{ x, y, w, u, v, light float32 }

func (a clipVertex) lerp(b clipVertex, t float32) clipVertex {
	mix := func(p, q float32) float32 { return p + (q-p)*t }
	return clipVertex{mix(a.x, b.x), mix(a.y, b.y), mix(a.w, b.w), mix(a.u, b.u), mix(a.v, b.v), mix(a.light, b.light)}
}

type geometry struct {
	*scene.Scene
	radii        []float32
	visible      [][]scene.Mat
	chunks       []chunk
	clipVertices []clipVertex
	projected    []ebiten.Vertex
	remap        []int32 // Each vertex's index in the current chunk, or -1.
}

func newGeometry(s *scene.Scene) *geometry {
	g := &geometry{Scene: s, visible: make([][]scene.Mat, len(s.Meshes))}
	for _, m := range s.Meshes {
		g.radii = append(g.radii, m.Radius())
	}
	return g
}

// build fills g.chunks with the triangles seen at time t, in plain scalar Go on one thread.
func (g *geometry) build(t float32) {
	view := g.View(t)
	projection := g.Projection()
	sun := view.Point(g.Sun(t)).Sub(view.Point(scene.Vec{}))
	side := scene.Vec{projection[0], 0, 1}.Unit()
	top := scene.Vec{0, projection[5], 1}.Unit()
	for i := range g.visible {
		g.visible[i] = g.visible[i][:0]
	}
	for _, o := range g.Objects { // Frustum culling, by bounding sphere.
		p := view.Point(o.Position)
		r := g.radii[o.Mesh] * o.Scale
		if -p[2]-r < g.Far && p[2] < r && max(p[0], -p[0])*side[0]+p[2]*side[2] < r && max(p[1], -p[1])*top[1]+p[2]*top[2] < r {
			g.visible[o.Mesh] = append(g.visible[o.Mesh], view.Mul(scene.TRS(o.Position, o.Rotation, o.Scale)))
		}
	}
	g.chunks = g.chunks[:0]
	for mesh, models := range g.visible {
		if g.Meshes[mesh].Material.Alpha == scene.Blend {
			slices.SortFunc(models, func(a, b scene.Mat) int {
				return cmp.Compare(scene.Vec(b[12:15]).Len(), scene.Vec(a[12:15]).Len())
			})
		}
		for i := range models {
			g.model(mesh, &models[i], &projection, sun)
		}
	}
}

func (g *geometry) model(mesh int, modelView, projection *scene.Mat, sun scene.Vec) {
	m := g.Meshes[mesh]
	local := scene.Vec{scene.Vec(modelView[0:3]).Dot(sun), scene.Vec(modelView[4:7]).Dot(sun), scene.Vec(modelView[8:11]).Dot(sun)}.Unit()
	g.clipVertices = g.clipVertices[:0]
	g.projected = g.projected[:0]
	g.remap = g.remap[:0]
	for i, p := range m.Positions {
		p = modelView.Point(p)
		c := clipVertex{p[0] * projection[0], p[1] * projection[5], -p[2], m.UVs[i][0], m.UVs[i][1], 0.3 + 0.7*max(m.Normals[i].Dot(local), 0)}
		g.clipVertices = append(g.clipVertices, c)
		g.projected = append(g.projected, g.project(c, m))
		g.remap = append(g.remap, -1)
	}
	for i := 0; i < len(m.Indices); i += 3 {
		tri := m.Indices[i : i+3]
		a := &g.clipVertices[tri[0]]
		b := &g.clipVertices[tri[1]]
		c := &g.clipVertices[tri[2]]
		if min(a.w, b.w, c.w) < g.Near || max(a.w, b.w, c.w) > g.Far {
			g.clipTriangle(mesh, []clipVertex{*a, *b, *c})
			continue
		}
		if !g.survivesCulling(&g.projected[tri[0]], &g.projected[tri[1]], &g.projected[tri[2]], m) {
			continue
		}
		out := g.chunkFor(mesh)
		for _, v := range tri {
			if g.remap[v] < 0 {
				g.remap[v] = int32(len(out.vertices))
				out.vertices = append(out.vertices, g.projected[v])
			}
			out.indices = append(out.indices, uint16(g.remap[v]))
		}
	}
}

func (g *geometry) project(c clipVertex, m *scene.Mesh) ebiten.Vertex {
	invW := 1 / c.w
	alpha := m.Material.Color[3]
	shade := c.light * alpha
	return ebiten.Vertex{
		DstX: (1 + c.x*invW) * float32(g.Width) / 2, DstY: (1 - c.y*invW) * float32(g.Height) / 2,
		ColorR: shade, ColorG: shade, ColorB: shade, ColorA: alpha,
		Custom0: c.u * invW, Custom1: c.v * invW, Custom2: invW,
	}
}

// survivesCulling rejects back faces and triangles whose box holds no pixel centre.
func (g *geometry) survivesCulling(a, b, c *ebiten.Vertex, m *scene.Mesh) bool {
	if (b.DstX-a.DstX)*(c.DstY-a.DstY) >= (b.DstY-a.DstY)*(c.DstX-a.DstX) && !m.Material.DoubleSided {
		return false
	}
	spans := func(p, q, r float32, size int) bool {
		lo := max(min(p, q, r), 0)
		hi := min(max(p, q, r), float32(size))
		return math.Ceil(float64(lo)-0.505) <= math.Floor(float64(hi)-0.495)
	}
	return spans(a.DstX, b.DstX, c.DstX, g.Width) && spans(a.DstY, b.DstY, c.DstY, g.Height)
}

// clipTriangle clips against the near and far planes, and emits the result as a fan.
func (g *geometry) clipTriangle(mesh int, polygon []clipVertex) {
	polygon = clipPolygon(clipPolygon(polygon, g.Near, 1), g.Far, -1)
	m := g.Meshes[mesh]
	for i := 2; i < len(polygon); i++ {
		a := g.project(polygon[0], m)
		b := g.project(polygon[i-1], m)
		c := g.project(polygon[i], m)
		if g.survivesCulling(&a, &b, &c, m) {
			out := g.chunkFor(mesh)
			n := uint16(len(out.vertices))
			out.vertices = append(out.vertices, a, b, c)
			out.indices = append(out.indices, n, n+1, n+2)
		}
	}
}

// clipPolygon keeps the part of a polygon on one side of the plane at distance w (Sutherland–Hodgman).
func clipPolygon(polygon []clipVertex, w, side float32) (kept []clipVertex) {
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		if (a.w-w)*side >= 0 {
			kept = append(kept, a)
		}
		if (a.w-w)*(b.w-w) < 0 {
			kept = append(kept, a.lerp(b, (w-a.w)/(b.w-a.w)))
		}
	}
	return kept
}

// chunkFor returns a chunk for the mesh that can take one more triangle.
func (g *geometry) chunkFor(mesh int) *chunk {
	n := len(g.chunks)
	if n > 0 && g.chunks[n-1].mesh == mesh && len(g.chunks[n-1].vertices) <= math.MaxUint16-3 {
		return &g.chunks[n-1]
	}
	for i := range g.remap {
		g.remap[i] = -1
	}
	g.chunks = slices.Grow(g.chunks, 1)[:n+1]
	c := &g.chunks[n]
	*c = chunk{mesh, c.vertices[:0], c.indices[:0]}
	return c
}
