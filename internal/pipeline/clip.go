package pipeline

import (
	"math/bits"

	"github.com/facet3d/facet/geom"
)

// maxPolygon is the most corners that six planes can give a triangle.
const maxPolygon = 3 + 6

// A clipVertex is a lit vertex in view space: x, y, z, u, v, r, g, b, a, and the three extras.
// Clipping is rare, and its triangles huge, so it can afford float64 and has need of it.
type clipVertex [12]float64

// A clipPlane keeps the corners where x·[0] + y·[1] + z·[2] + [3] ≥ 0.
type clipPlane [4]float64

func (p *clipPlane) distance(c *clipVertex) float64 {
	return float64(c[0]*p[0]) + float64(c[1]*p[1]) + float64(c[2]*p[2]) + p[3]
}

// A clipper does near-plane clipping, far-plane clipping and guard-band clipping of triangles, in view
// space. What lies outside the picture but inside the guard band is left to the rasterizer.
type clipper struct {
	polygons [2][2 * maxPolygon]clipVertex // Twice the need: rounding can make a sliver concave.
}

func (s *screen) clipPlanes() [6]clipPlane {
	reach := guardBand / float64(s.pixelsPerUnit)
	z := -reach * float64(s.wPerDepth)
	w := reach * float64(s.wOffset)
	return [6]clipPlane{
		{0, 0, -1, -float64(s.near)}, {0, 0, 1, float64(s.far)},
		{1, 0, z, w}, {-1, 0, z, w}, {0, 1, z, w}, {0, -1, z, w},
	}
}

// clip returns the part of a triangle that the screen can take.
func (c *clipper) clip(s *screen, triangle *[3]clipVertex) []clipVertex {
	polygon := triangle[:]
	for i, plane := range s.clipPlanes() {
		polygon = clipPolygon(c.polygons[i%2][:0], polygon, &plane)
		polygon = polygon[:min(len(polygon), maxPolygon)]
	}
	return polygon
}

// clipPolygon appends to dst the part of a polygon on the inner side of a plane: one stage of
// Sutherland-Hodgman clipping ("Reentrant Polygon Clipping", 1974).
func clipPolygon(dst, polygon []clipVertex, plane *clipPlane) []clipVertex {
	for i := range polygon {
		from := &polygon[i]
		to := &polygon[(i+1)%len(polygon)]
		dFrom := plane.distance(from)
		dTo := plane.distance(to)
		if dFrom >= 0 {
			dst = append(dst, *from)
		}
		// Always measuring from the inside gives both triangles on an edge the same new corner.
		if dFrom > 0 && dTo < 0 {
			dst = append(dst, lerpVertex(from, to, dFrom/(dFrom-dTo)))
		} else if dFrom < 0 && dTo > 0 {
			dst = append(dst, lerpVertex(to, from, dTo/(dTo-dFrom)))
		}
	}
	return dst
}

// clipSegment shortens a segment to the part that the screen can take, and reports whether there is one.
func (s *screen) clipSegment(a, b *clipVertex) bool {
	for _, plane := range s.clipPlanes() {
		atA := plane.distance(a)
		atB := plane.distance(b)
		switch {
		case atA < 0 && atB < 0:
			return false
		case atA < 0:
			*a = lerpVertex(b, a, atB/(atB-atA))
		case atB < 0:
			*b = lerpVertex(a, b, atA/(atA-atB))
		}
	}
	return true
}

func lerpVertex(a, b *clipVertex, t float64) (c clipVertex) {
	for i := range c {
		c[i] = a[i] + float64((b[i]-a[i])*t)
	}
	return c
}

// vertex projects c to just where the project kernel would.
func (s *screen) vertex(c *clipVertex) (v Vertex) {
	var weight float32
	projectOne(s, &geom.Vector3{X: float32(c[0]), Y: float32(c[1]), Z: float32(c[2])}, &v, &weight)
	weighted := func(i int) float32 { return float32(c[i]) * weight }
	v.U, v.V = weighted(3), weighted(4)
	v.R, v.G, v.B, v.A = weighted(5), weighted(6), weighted(7), weighted(8)
	v.Extra = [3]float32{weighted(9), weighted(10), weighted(11)}
	return v
}

func (w *vertexScratch) position(vertex uint16) geom.Vector3 {
	return geom.NewVector3(w.x[vertex], w.y[vertex], w.z[vertex])
}

func (w *vertexScratch) needsClipping(vertex uint16) bool {
	return w.points[vertex][0] == clippedPoint
}

// classifyToClip sorts the triangles that need clipping into front and back, leaving out those
// that are wholly out of view. It returns how many it kept.
func (w *worker) classifyToClip(c *cluster) (kept int) {
	for i, set := range w.toClip[:len(c.triangles)] {
		for ; set != 0; set &= set - 1 {
			t := &c.triangles[i]
			lane := bits.TrailingZeros8(set)
			switch facing := w.view.facing(w.position(t.a[lane]), w.position(t.b[lane]), w.position(t.c[lane])); {
			case facing > 0:
				w.front[i] |= 1 << lane
				kept++
			case facing < 0:
				w.back[i] |= 1 << lane
				kept++
			}
		}
	}
	return kept
}

// facing is positive for a front face in view space, negative for a back face, and zero for a triangle
// that is edge-on, not finite or outside the frustum.
func (v *view) facing(a, b, c geom.Vector3) float64 {
	for i := range v.frustum {
		if plane := &v.frustum[i]; plane.Distance(a) < 0 && plane.Distance(b) < 0 && plane.Distance(c) < 0 {
			return 0
		}
	}
	if !a.IsFinite() || !b.IsFinite() || !c.IsFinite() {
		return 0
	}
	ax := float64(a.X)
	ay := float64(a.Y)
	az := float64(a.Z)
	ux := float64(b.X) - ax
	uy := float64(b.Y) - ay
	uz := float64(b.Z) - az
	vx := float64(c.X) - ax
	vy := float64(c.Y) - ay
	vz := float64(c.Z) - az
	if v.orthographic {
		return ux*vy - uy*vx
	}
	return -(ax*(uy*vz-uz*vy) + ay*(uz*vx-ux*vz) + az*(ux*vy-uy*vx))
}

// emitClipping emits shaded triangles of which some need clipping, keeping their order.
func (w *worker) emitClipping(dst *output, c *cluster, corners []uint16) {
	whole := func(t []uint16) bool {
		return !w.needsClipping(t[0]) && !w.needsClipping(t[1]) && !w.needsClipping(t[2])
	}
	clear(w.used[:])
	for t := corners; len(t) > 0; t = t[3:] {
		if whole(t) {
			w.used[t[0]] = 1
			w.used[t[1]] = 1
			w.used[t[2]] = 1
		}
	}
	w.packInto(dst, c)
	for t := corners; len(t) > 0; t = t[3:] {
		if whole(t) {
			dst.indices = append(dst.indices, w.slots[t[0]], w.slots[t[1]], w.slots[t[2]])
			continue
		}
		triangle := [3]clipVertex{w.clipVertex(c, t[0]), w.clipVertex(c, t[1]), w.clipVertex(c, t[2])}
		w.emitPolygon(dst, w.clipper.clip(&w.screen, &triangle))
	}
}

func (w *worker) clipVertex(c *cluster, i uint16) (wide clipVertex) {
	block := &c.blocks[i/lanes]
	u, v := w.uv.apply(block.u[i%lanes], block.v[i%lanes])
	for k, value := range [...]float32{w.x[i], w.y[i], w.z[i], u, v, w.r[i], w.g[i], w.b[i], w.a[i]} {
		wide[k] = float64(value)
	}
	for k := 0; k < len(w.extra) && w.lighting != PerVertex; k++ {
		wide[9+k] = float64(w.extra[k][i])
	}
	return wide
}

// emitPolygon emits a fan, without the slivers that snapping has flattened or turned over.
func (w *worker) emitPolygon(dst *output, polygon []clipVertex) {
	var points [maxPolygon]point
	first := uint16(dst.nextIndex())
	for i := range polygon {
		v := w.screen.vertex(&polygon[i])
		dst.vertices = append(dst.vertices, v)
		points[i] = point{v.X, v.Y}
		if i >= 2 && winding(points[0], points[i-1], points[i]) > 0 {
			dst.indices = append(dst.indices, first, first+uint16(i-1), first+uint16(i))
		}
	}
}

// A point is a position on the screen.
type point struct{ x, y float32 }

// winding is positive if the points go anticlockwise on the screen. Its sign is exact.
func winding(a, b, c point) float64 {
	return float64(b.y-a.y)*float64(c.x-a.x) - float64(b.x-a.x)*float64(c.y-a.y)
}
