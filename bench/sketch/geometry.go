package main

import (
	"cmp"
	"math"
	"slices"

	"github.com/facet3d/facet/bench/scene"
	"github.com/hajimehoshi/ebiten/v2"
)

// A chunk is one draw call: Ebitengine 2.8 has 16-bit indices.
type chunk struct {
	mesh     int
	vertices []ebiten.Vertex
	indices  []uint16
}

// A corner is a lit vertex in clip space; w is the distance in front of the camera.
type corner struct{ x, y, w, u, v, light float32 }

func (a corner) towards(b corner, t float32) corner {
	mix := func(p, q float32) float32 { return p + (q-p)*t }
	return corner{mix(a.x, b.x), mix(a.y, b.y), mix(a.w, b.w), mix(a.u, b.u), mix(a.v, b.v), mix(a.light, b.light)}
}

type geometry struct {
	*scene.Scene
	radii     []float32
	visible   [][]scene.Mat
	chunks    []chunk
	corners   []corner
	projected []ebiten.Vertex
	slots     []int32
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
	view, lens := g.View(t), g.Projection()
	sun := view.Point(g.Sun(t)).Sub(view.Point(scene.Vec{}))
	side, top := scene.Vec{lens[0], 0, 1}.Unit(), scene.Vec{0, lens[5], 1}.Unit()
	for i := range g.visible {
		g.visible[i] = g.visible[i][:0]
	}
	for _, o := range g.Objects {
		p, r := view.Point(o.Position), g.radii[o.Mesh]*o.Scale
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
			g.model(mesh, &models[i], &lens, sun)
		}
	}
}

func (g *geometry) model(mesh int, at, lens *scene.Mat, sun scene.Vec) {
	m := g.Meshes[mesh]
	local := scene.Vec{scene.Vec(at[0:3]).Dot(sun), scene.Vec(at[4:7]).Dot(sun), scene.Vec(at[8:11]).Dot(sun)}.Unit()
	g.corners, g.projected, g.slots = g.corners[:0], g.projected[:0], g.slots[:0]
	for i, p := range m.Positions {
		p = at.Point(p)
		c := corner{p[0] * lens[0], p[1] * lens[5], -p[2], m.UVs[i][0], m.UVs[i][1], 0.3 + 0.7*max(m.Normals[i].Dot(local), 0)}
		g.corners, g.projected, g.slots = append(g.corners, c), append(g.projected, g.project(c, m)), append(g.slots, -1)
	}
	for i := 0; i < len(m.Indices); i += 3 {
		tri := m.Indices[i : i+3]
		a, b, c := &g.corners[tri[0]], &g.corners[tri[1]], &g.corners[tri[2]]
		if min(a.w, b.w, c.w) < g.Near || max(a.w, b.w, c.w) > g.Far {
			g.clipped(mesh, []corner{*a, *b, *c})
			continue
		}
		if !g.shows(&g.projected[tri[0]], &g.projected[tri[1]], &g.projected[tri[2]], m) {
			continue
		}
		out := g.room(mesh)
		for _, v := range tri {
			if g.slots[v] < 0 {
				g.slots[v], out.vertices = int32(len(out.vertices)), append(out.vertices, g.projected[v])
			}
			out.indices = append(out.indices, uint16(g.slots[v]))
		}
	}
}

func (g *geometry) project(c corner, m *scene.Mesh) ebiten.Vertex {
	inv, alpha := 1/c.w, m.Material.Color[3]
	shade := c.light * alpha
	return ebiten.Vertex{
		DstX: (1 + c.x*inv) * float32(g.Width) / 2, DstY: (1 - c.y*inv) * float32(g.Height) / 2,
		ColorR: shade, ColorG: shade, ColorB: shade, ColorA: alpha,
		Custom0: c.u * inv, Custom1: c.v * inv, Custom2: inv,
	}
}

// shows rejects back faces and triangles whose box holds no pixel centre.
func (g *geometry) shows(a, b, c *ebiten.Vertex, m *scene.Mesh) bool {
	if (b.DstX-a.DstX)*(c.DstY-a.DstY) >= (b.DstY-a.DstY)*(c.DstX-a.DstX) && !m.Material.DoubleSided {
		return false
	}
	spans := func(p, q, r float32, size int) bool {
		lo, hi := max(min(p, q, r), 0), min(max(p, q, r), float32(size))
		return math.Ceil(float64(lo)-0.505) <= math.Floor(float64(hi)-0.495)
	}
	return spans(a.DstX, b.DstX, c.DstX, g.Width) && spans(a.DstY, b.DstY, c.DstY, g.Height)
}

func (g *geometry) clipped(mesh int, polygon []corner) {
	polygon = cut(cut(polygon, g.Near, 1), g.Far, -1)
	m := g.Meshes[mesh]
	for i := 2; i < len(polygon); i++ {
		a, b, c := g.project(polygon[0], m), g.project(polygon[i-1], m), g.project(polygon[i], m)
		if g.shows(&a, &b, &c, m) {
			out := g.room(mesh)
			n := uint16(len(out.vertices))
			out.vertices, out.indices = append(out.vertices, a, b, c), append(out.indices, n, n+1, n+2)
		}
	}
}

// cut keeps the part of a polygon on one side of the plane at distance w.
func cut(polygon []corner, w, side float32) (kept []corner) {
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		if (a.w-w)*side >= 0 {
			kept = append(kept, a)
		}
		if (a.w-w)*(b.w-w) < 0 {
			kept = append(kept, a.towards(b, (w-a.w)/(b.w-a.w)))
		}
	}
	return kept
}

// room returns a chunk for the mesh that can take one more triangle.
func (g *geometry) room(mesh int) *chunk {
	n := len(g.chunks)
	if n > 0 && g.chunks[n-1].mesh == mesh && len(g.chunks[n-1].vertices) <= math.MaxUint16-3 {
		return &g.chunks[n-1]
	}
	for i := range g.slots {
		g.slots[i] = -1
	}
	g.chunks = slices.Grow(g.chunks, 1)[:n+1]
	c := &g.chunks[n]
	*c = chunk{mesh, c.vertices[:0], c.indices[:0]}
	return c
}
