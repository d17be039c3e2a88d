package pipeline

import (
	"math"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/simd"
	"github.com/facet3d/facet/internal/space"
)

// A row holds one component of a cluster's vertices. The padding staggers rows over the cache's sets.
type row [clusterVertices + 2*lanes]float32

// A triangleSet has a bit for each of a cluster's triangles.
type triangleSet [clusterTriangles / lanes]uint8

// A bench is the kernels' memory: what they are told about an item, and what they leave for each
// other about one of its clusters.
type bench struct {
	x, y, z          row // In the camera's space.
	screenX, screenY row // screenX is NaN if the vertex needs clipping.
	weight, nearness row
	r, g, b, a       row

	points [clusterVertices]point // screenX and screenY again, in pairs, to be fetched by index.

	front, back triangleSet // Those that may cover a pixel centre, by how they wind on the screen.
	unclipped   triangleSet // Those with a vertex that needs clipping.

	used  [clusterVertices]uint8  // 1 for the vertices to shade and pack.
	slots [clusterVertices]uint16 // The indices that packing gave them.

	screen  screen
	place   space.Affine    // From the item's space to the camera's.
	normals [3]geom.Vector3 // The same for normals, at any scale.
	ambient geom.Vector3
	tint    [4]float32 // Linear.
	uv      UVMap
	suns    []Sun
	lamps   []PunctualLight

	lighting Lighting
	primed   bool   // The rows r, g and b come to shade with some light already in them.
	extra    [3]row // Unless the lighting is PerVertex.
}

// dot is a dot product with the rounding of the vector code.
func dot(x, y, z, a, b, c float32) float32 { return simd.Mad(z, c, simd.Mad(y, b, float32(x*a))) }

// snapperFor returns a number so large that adding it rounds a position within the guard band to a
// multiple of step, which is a power of two.
func snapperFor(step float32) float32 { return float32(1.5 * (1 << 23) * step) }

// project returns where a point in the camera's space lands, relative to the picture's centre.
func (s *screen) project(x, y, z float32) (right, up, weight, nearness float32) {
	weight = 1 / simd.Mad(-z, s.divide, s.keep)
	scale := weight * s.zoom
	return simd.Mad(x, scale, s.snapper) - s.snapper, simd.Mad(y, scale, s.snapper) - s.snapper, weight, weight * simd.Mad(-z, s.slope, s.base)
}

// projectGo fills the rows from x to nearness.
func projectGo(w *bench, blocks []vertexBlock) {
	m, s := &w.place, &w.screen
	for i := range len(blocks) * lanes {
		block := &blocks[i/lanes]
		lane := i % lanes
		px := block.x[lane]
		py := block.y[lane]
		pz := block.z[lane]
		x := dot(px, py, pz, m.X.X, m.Y.X, m.Z.X) + m.Origin.X
		y := dot(px, py, pz, m.X.Y, m.Y.Y, m.Z.Y) + m.Origin.Y
		z := dot(px, py, pz, m.X.Z, m.Y.Z, m.Z.Z) + m.Origin.Z
		right, up, weight, nearness := s.project(x, y, z)
		w.x[i] = x
		w.y[i] = y
		w.z[i] = z
		w.weight[i] = weight
		w.nearness[i] = nearness
		w.screenX[i] = float32(math.NaN())
		w.screenY[i] = s.centreY - up
		if s.near <= -z && -z <= s.far && max(right, -right) <= guardBand && max(up, -up) <= guardBand {
			w.screenX[i] = s.centreX + right
		}
		w.points[i] = point{w.screenX[i] - 0.5, w.screenY[i] - 0.5}
	}
}

// A point is a place on the screen, shifted so that pixel centres are whole numbers.
type point struct{ x, y float32 }

// winding is positive if the points go anticlockwise on the screen. Its sign is exact.
func winding(a, b, c point) float64 {
	return float64(b.y-a.y)*float64(c.x-a.x) - float64(b.x-a.x)*float64(c.y-a.y)
}

// mayCover reports whether a triangle with some area may hold a pixel centre. The answer is exact
// for one that spans at most two columns and two rows, but for centres on its edges.
func (s *screen) mayCover(a, b, c point) bool {
	left, right := centresBetween(a.x, b.x, c.x)
	top, bottom := centresBetween(a.y, b.y, c.y)
	if max(left, 0) > min(right, s.lastX) || max(top, 0) > min(bottom, s.lastY) {
		return false
	}
	if right-left > 1 || bottom-top > 1 {
		return true
	}
	for _, p := range [4]point{{left, top}, {left + 1, top}, {left, top + 1}, {left + 1, top + 1}} {
		ab := winding(a, b, p)
		bc := winding(b, c, p)
		ca := winding(c, a, p)
		if ab >= 0 && bc >= 0 && ca >= 0 || ab <= 0 && bc <= 0 && ca <= 0 {
			return true
		}
	}
	return false
}

func centresBetween(a, b, c float32) (first, last float32) {
	return float32(math.Ceil(float64(simd.AtMost(simd.AtMost(a, b), c)))), float32(math.Floor(float64(simd.AtLeast(simd.AtLeast(a, b), c))))
}

// classifyGo fills the three triangle sets.
func classifyGo(w *bench, triangles []triangleBlock) {
	for i := range triangles {
		t := &triangles[i]
		var front, back, unclipped uint8
		for lane := range lanes {
			a := w.points[t.a[lane]]
			b := w.points[t.b[lane]]
			c := w.points[t.c[lane]]
			switch area := winding(a, b, c); {
			case math.IsNaN(area):
				unclipped |= 1 << lane
			case area == 0 || !w.screen.mayCover(a, b, c):
			case area > 0:
				front |= 1 << lane
			default:
				back |= 1 << lane
			}
		}
		w.front[i] = front
		w.back[i] = back
		w.unclipped[i] = unclipped
	}
}

// tiny keeps a zero normal, or a vertex at a lamp's very centre, from dividing by zero.
const tiny = 1e-30

// shadeGo fills the rows r to a for the used vertices.
func shadeGo(w *bench, blocks []vertexBlock, colors []colorBlock) {
	for i := range len(blocks) * lanes {
		if w.used[i] == 0 {
			continue
		}
		block := &blocks[i/lanes]
		lane := i % lanes
		nx, ny, nz := w.normal(block.nx[lane], block.ny[lane], block.nz[lane])
		if w.lighting == PerPixel {
			w.extra[0][i] = nx
			w.extra[1][i] = ny
			w.extra[2][i] = nz
		}
		w.paint(i, w.light(i, nx, ny, nz), colors)
	}
}

// paint fills the rows r to a for vertex i, given the light that falls on it.
func (w *bench) paint(i int, light geom.Vector3, colors []colorBlock) {
	r := light.X * w.tint[0]
	g := light.Y * w.tint[1]
	b := light.Z * w.tint[2]
	a := w.tint[3]
	if len(colors) > 0 {
		c, lane := &colors[i/lanes], i%lanes
		r = r * c.r[lane]
		g = g * c.g[lane]
		b = b * c.b[lane]
		a = a * c.a[lane]
	}
	w.r[i] = encode(r)
	w.g[i] = encode(g)
	w.b[i] = encode(b)
	w.a[i] = a
}

// normal takes a normal from the item's space to the camera's, at length 1.
func (w *bench) normal(px, py, pz float32) (nx, ny, nz float32) {
	m := &w.normals
	nx = dot(px, py, pz, m[0].X, m[1].X, m[2].X)
	ny = dot(px, py, pz, m[0].Y, m[1].Y, m[2].Y)
	nz = dot(px, py, pz, m[0].Z, m[1].Z, m[2].Z)
	unit := 1 / sqrt(simd.AtLeast(dot(nx, ny, nz, nx, ny, nz), tiny))
	return nx * unit, ny * unit, nz * unit
}

// light sums what falls on vertex i.
func (w *bench) light(i int, nx, ny, nz float32) geom.Vector3 {
	sum := w.ambient
	if w.primed {
		sum = sum.Add(geom.NewVector3(w.r[i], w.g[i], w.b[i]))
	}
	add := func(color geom.Vector3, share float32) {
		sum = geom.NewVector3(simd.Mad(color.X, share, sum.X), simd.Mad(color.Y, share, sum.Y), simd.Mad(color.Z, share, sum.Z))
	}
	for _, sun := range w.suns {
		add(sun.Color, simd.AtLeast(dot(nx, ny, nz, sun.ToLight.X, sun.ToLight.Y, sun.ToLight.Z), 0))
	}
	for _, lamp := range w.lamps {
		dx := lamp.Position.X - w.x[i]
		dy := lamp.Position.Y - w.y[i]
		dz := lamp.Position.Z - w.z[i]
		square := simd.AtLeast(dot(dx, dy, dz, dx, dy, dz), tiny)
		reach := square / (lamp.Range * lamp.Range)
		window := simd.AtLeast(1-float32(reach*reach), 0)
		if lamp.ConeOffset != 0 {
			cone := simd.Saturate(dot(dx, dy, dz, lamp.ConeAxis.X, lamp.ConeAxis.Y, lamp.ConeAxis.Z)/sqrt(square) - lamp.ConeOffset)
			window *= cone * cone
		}
		add(lamp.Color, simd.AtLeast(dot(nx, ny, nz, dx, dy, dz)*window/(square*sqrt(square)), 0))
	}
	return sum
}

// packGo writes the used vertices to dst, gives them slots from first on, and returns their number.
// dst has room for every vertex of the blocks, and what lies beyond those written is spoiled.
func packGo(w *bench, blocks []vertexBlock, dst []Vertex, first int) (count int) {
	for i := range len(blocks) * lanes {
		if w.used[i] == 0 {
			continue
		}
		block := &blocks[i/lanes]
		lane := i % lanes
		k := w.weight[i]
		u, v := w.uv.apply(block.u[lane], block.v[lane])
		dst[count] = Vertex{
			X: w.screenX[i], Y: w.screenY[i], U: u * k, V: v * k,
			R: w.r[i] * k, G: w.g[i] * k, B: w.b[i] * k, A: w.a[i] * k, InvDepth: w.nearness[i],
		}
		if w.lighting != PerVertex {
			dst[count].Extra = [3]float32{w.extra[0][i] * k, w.extra[1][i] * k, w.extra[2][i] * k}
		}
		w.slots[i] = uint16(first + count)
		count++
	}
	return count
}
