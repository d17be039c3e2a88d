package convex

import (
	"cmp"
	"math"
	"slices"

	"github.com/facet3d/facet/geom"
)

// A point is in float64, in which the side of a plane that a float32 point lies on is all but exact.
type point struct{ x, y, z float64 }

func (p point) sub(q point) point     { return point{p.x - q.x, p.y - q.y, p.z - q.z} }
func (p point) scale(k float64) point { return point{p.x * k, p.y * k, p.z * k} }
func (p point) dot(q point) float64   { return p.x*q.x + p.y*q.y + p.z*q.z }
func (p point) length() float64       { return math.Sqrt(p.dot(p)) }
func (p point) narrow() geom.Vector3 {
	return geom.NewVector3(float32(p.x), float32(p.y), float32(p.z))
}
func (p point) cross(q point) point {
	return point{p.y*q.z - p.z*q.y, p.z*q.x - p.x*q.z, p.x*q.y - p.y*q.x}
}

// flatness is the distance from a plane within which a point is on it, as a fraction of the hull's size.
const flatness = 2e-5

// A facet is a triangle of a hull in the making.
type facet struct {
	corners      [3]int
	normal       point
	offset, area float64
	outside      []int // The points that it has yet to take in, the farthest first.
}

func (f *facet) distance(p point) float64 { return f.normal.dot(p) - f.offset }

type builder struct {
	points    []point
	facets    []*facet
	tolerance float64
	margin    float64 // How far outside a facet a point must be to count.
}

// Around returns the convex hull of the finite points, by Quickhull (Barber et al. 1996). It takes the farthest first, so
// stopping at MaxVertices leaves a good fit, from inside. Points in a plane get a slight thickness, and those in a line give nil.
func Around(points []geom.Vector3) *Hull {
	var b builder
	for _, p := range points {
		if p.IsFinite() {
			b.points = append(b.points, point{float64(p.X), float64(p.Y), float64(p.Z)})
		}
	}
	if len(b.points) < 3 || !b.begin() {
		return nil
	}
	for vertices := 4; vertices < MaxVertices && b.grow(); {
		vertices++
	}
	return b.finish()
}

func (b *builder) farthest(distance func(p point) float64) (index int, greatest float64) {
	for i, p := range b.points {
		if d := distance(p); d > greatest {
			index, greatest = i, d
		}
	}
	return index, greatest
}

// begin makes a large tetrahedron, and reports whether there is one.
func (b *builder) begin() bool {
	i, _ := b.farthest(func(p point) float64 { return p.sub(b.points[0]).length() })
	first := b.points[i]
	j, size := b.farthest(func(p point) float64 { return p.sub(first).length() })
	k, area := b.farthest(func(p point) float64 { return p.sub(first).cross(b.points[j].sub(first)).length() })
	if b.tolerance = flatness * size; area <= 4*b.tolerance*size {
		return false
	}
	base := b.newFacet(i, j, k)
	l, height := b.farthest(func(p point) float64 { return math.Abs(base.distance(p)) })
	if height <= 4*b.tolerance {
		for _, p := range b.points {
			b.points = append(b.points, p.sub(base.normal.scale(20*b.tolerance)))
		}
		return b.begin()
	}
	b.margin = min(b.tolerance, 1e-3*height) // A point far beyond a thin hull's sharp rim is still near the planes there.
	if base.distance(b.points[l]) > 0 {
		j, k = k, j
	}
	b.facets = []*facet{b.newFacet(i, j, k), b.newFacet(j, i, l), b.newFacet(k, j, l), b.newFacet(i, k, l)}
	for i := range b.points {
		b.assign(i, b.facets)
	}
	return true
}

func (b *builder) newFacet(i, j, k int) *facet {
	normal := b.points[j].sub(b.points[i]).cross(b.points[k].sub(b.points[i]))
	area := normal.length()
	normal = normal.scale(1 / max(area, math.SmallestNonzeroFloat32))
	return &facet{corners: [3]int{i, j, k}, normal: normal, offset: normal.dot(b.points[i]), area: area}
}

// assign gives a point to the facet that it is farthest outside, if any.
func (b *builder) assign(i int, facets []*facet) {
	p := b.points[i]
	f := slices.MaxFunc(facets, func(f, g *facet) int { return cmp.Compare(f.distance(p), g.distance(p)) })
	if f.distance(p) > b.margin {
		f.outside = append(f.outside, i)
		if f.distance(p) > b.reach(f) {
			f.outside[0], f.outside[len(f.outside)-1] = i, f.outside[0]
		}
	}
}

func (b *builder) reach(f *facet) float64 {
	if len(f.outside) == 0 {
		return 0
	}
	return f.distance(b.points[f.outside[0]])
}

// grow replaces the facets that the farthest point sees with a cone from their horizon to it. It reports whether there was one.
func (b *builder) grow() bool {
	best := slices.MaxFunc(b.facets, func(f, g *facet) int { return cmp.Compare(b.reach(f), b.reach(g)) })
	if len(best.outside) == 0 {
		return false
	}
	apex := best.outside[0]
	var edges [][2]int
	var orphans []int
	b.facets = slices.DeleteFunc(b.facets, func(f *facet) bool {
		seen := f.distance(b.points[apex]) > 1e-7*b.tolerance
		if c := f.corners; seen {
			edges = append(edges, [2]int{c[0], c[1]}, [2]int{c[1], c[2]}, [2]int{c[2], c[0]})
			orphans = append(orphans, f.outside...)
		}
		return seen
	})
	kept := len(b.facets)
	for _, e := range edges {
		if !slices.Contains(edges, [2]int{e[1], e[0]}) {
			b.facets = append(b.facets, b.newFacet(e[0], e[1], apex))
		}
	}
	for _, i := range orphans {
		b.assign(i, b.facets[kept:])
	}
	return true
}
