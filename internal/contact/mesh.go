package contact

import (
	"cmp"
	"slices"

	"github.com/facet3d/facet/internal/collide"
	"github.com/facet3d/facet/internal/convex"
	"github.com/facet3d/facet/internal/simd"
	"github.com/facet3d/facet/internal/space"
)

// A mesh is taken a triangle at a time. A triangle's edge is often no edge of the surface, and a contact with it would be a bump.
// So contacts with faces come first, and one with an edge or a vertex is dropped if an earlier contact's plane already keeps the
// shape off it. That needs no adjacency, so T-junctions and unwelded seams are smooth too.

// MaxManifolds is the most that a mesh has with one shape.
const MaxManifolds = 4

// A facet is a triangle near the shape, in its space, and wound to face it.
type facet struct {
	corners [3]vec
	normal  vec
	axis    axis
	square  bool // The axis is its normal.
}

// A patch is the points that will make one manifold.
type patch struct {
	normal vec
	points []Point
}

type meshMemory struct {
	facets   []facet
	patches  []patch
	grazed   []facet // Those whose plane the shape is about to slide onto.
	triangle Convex
	corners  [3]vec
	sides    [2]convex.Face
	scratch  Cache
}

// AppendWithMesh appends the manifolds of some of a mesh's triangles, as A, with a shape. All is in the shape's space.
func (f *Finder) AppendWithMesh(dst []Manifold, mesh *collide.Mesh, triangles []int32, meshToB *space.Affine, b *Convex, motion Motion) []Manifold {
	f.prepareTriangle(b)
	f.facets, f.patches, f.grazed = f.facets[:0], f.patches[:0], f.grazed[:0]
	for _, i := range triangles {
		var t facet
		t.corners[0], t.corners[1], t.corners[2] = mesh.Corners(int(i), meshToB)
		switch near := f.screen(&t, motion); {
		case near && t.square:
			f.addFacet(&t, motion)
		case near:
			f.facets = append(f.facets, t)
		}
	}
	f.searchFacets(motion)
	for i := range f.facets {
		if t := &f.facets[i]; t.square || !f.addIfContinuing(t, motion) {
			f.addFacet(t, motion)
		}
	}
	for i := range f.patches {
		dst = append(dst, Manifold{})
		dst[len(dst)-1].fill(f.patches[i].normal, f.patches[i].points)
	}
	return dst
}

func (f *Finder) prepareTriangle(b *Convex) {
	if f.triangle.Vertices == nil {
		f.sides[0].Corners, f.sides[1].Corners = []uint8{0, 1, 2}, []uint8{2, 1, 0}
		f.triangle.Vertices, f.triangle.Faces = f.corners[:], f.sides[:]
	}
	f.pair = pair{a: &f.triangle, b: b, bToA: space.Identity(), cache: &f.scratch}
}

func (f *Finder) selectFacet(t *facet) {
	f.corners, f.scratch = t.corners, Cache{}
	f.sides[0].Normal, f.sides[1].Normal = t.normal, t.normal.Invert()
	f.sides[0].Offset, f.sides[1].Offset = t.normal.Dot(t.corners[0]), -t.normal.Dot(t.corners[0])
}

// screen tries a triangle's own axes, and reports whether the shape may touch it. If the shape's lowest point is well over it, that
// settles the axis.
func (f *Finder) screen(t *facet, motion Motion) bool {
	b, c := f.b, &t.corners
	t.normal = unit(c[1].Sub(c[0]).Cross(c[2].Sub(c[0])))
	if t.normal.Dot(b.Middle.Sub(c[0])) < 0 {
		t.normal, c[1], c[2] = t.normal.Invert(), c[2], c[1]
	}
	var outward [3]vec
	for i := range outward {
		outward[i] = unit(c[(i+1)%3].Sub(c[i]).Cross(t.normal))
		if outward[i].Dot(b.Middle.Sub(c[i]))+min(outward[i].Dot(motion.Move), 0) > b.Outer+motion.Margin {
			return false
		}
	}
	lowest, extent := b.Support(t.normal.Invert())
	closing := -t.normal.Dot(motion.Move)
	t.axis = axis{normal: t.normal, separation: -extent - b.Radius - t.normal.Dot(c[0]), witness: b.Vertices[lowest]}
	if !(t.axis.separation <= motion.Margin+max(closing, 0)) || t.normal.Dot(t.normal) < 0.5 {
		return false
	}
	graze, landing := min(slop, b.Inner/4), t.axis.witness
	if t.axis.separation > motion.Margin {
		landing = landing.Add(motion.Move.Scale(min(t.axis.separation/closing, 1)))
	}
	t.square = t.axis.separation > -Margin
	for i, out := range outward {
		if out.Dot(landing.Sub(c[i])) <= -graze {
			continue
		}
		t.square = false
		beside := f.lowestOfB(out) - b.Radius - out.Dot(c[i]) + min(out.Dot(motion.Move), 0)
		if beside > motion.Margin || beside > -graze && closing > slop {
			return false
		}
	}
	t.axis.witnessed = t.square
	return true
}

// searchFacets finds the axes of the triangles that need one. It keeps those that meet, with the square ones first, and then the deepest.
func (f *Finder) searchFacets(motion Motion) {
	kept := f.facets[:0]
	for i := range f.facets {
		t := &f.facets[i]
		if f.addIfContinuing(t, motion) {
			continue
		}
		f.selectFacet(t)
		if found, _, meets := f.approach(motion); meets {
			if f.preferGrazedFace(&found, motion.Move) {
				f.grazed = append(f.grazed, *t)
			}
			t.axis, t.square = found, found.normal.Dot(t.normal) > 0.99999
			kept = append(kept, *t)
		}
	}
	rank := func(t *facet) float32 {
		if t.square {
			return -1e9
		}
		return t.axis.separation - t.axis.normal.Dot(motion.Move)*t.axis.fraction
	}
	slices.SortStableFunc(kept, func(s, t facet) int { return cmp.Compare(rank(&s), rank(&t)) })
	f.facets = kept
}

// addIfContinuing reports whether a triangle goes on from a surface that the shape has met. If so only its face can count.
func (f *Finder) addIfContinuing(t *facet, motion Motion) bool {
	for i := range f.patches {
		p := &f.patches[i]
		if cosine := p.normal.Dot(t.normal); cosine < 0.98 || simd.Abs(t.normal.Dot(p.points[0].OnA.Sub(t.corners[0]))) > 0.15*f.b.Outer {
			continue
		}
		t.axis, t.square = axis{normal: t.normal, separation: f.lowestOfB(t.normal) - f.b.Radius - t.normal.Dot(t.corners[0])}, true
		if f.selectFacet(t); len(f.b.Vertices) > 1 || len(f.clipToPrism(f.b.Vertices, f.corners[:], t.normal)) > 0 {
			f.addFacet(t, motion)
		}
		return true
	}
	return false
}

// addFacet adds a triangle's points to the patch that has its normal, unless another's plane covers them.
func (f *Finder) addFacet(t *facet, motion Motion) {
	f.selectFacet(t)
	f.points = f.appendPoints(f.points[:0], &t.axis, motion)
	if len(f.points) == 0 {
		return
	}
	alike := float32(0.997)
	if f.b.Radius > 0 { // What rolls feels the least crease.
		alike = 0.9999
	}
	for i := range f.patches {
		if p := &f.patches[i]; p.normal.Dot(t.axis.normal) > alike {
			p.points = append(p.points, f.points...)
			return
		}
	}
	if t.square || !f.isCovered() {
		f.addPatch(t.axis.normal)
	}
}

// isCovered reports whether the latest points are all behind a plane that the shape stays in front of.
func (f *Finder) isCovered() bool {
	behind := func(normal, through vec) bool {
		return !slices.ContainsFunc(f.points, func(q Point) bool { return normal.Dot(q.OnA.Sub(through)) > slop/3 })
	}
	return slices.ContainsFunc(f.patches, func(p patch) bool { return behind(p.normal, p.points[0].OnA) }) ||
		slices.ContainsFunc(f.grazed, func(t facet) bool { return behind(t.normal, t.corners[0]) })
}

// addPatch makes one of the latest points. If there is no room, it takes the place of a shallower one.
func (f *Finder) addPatch(normal vec) {
	least := func(points []Point) float32 {
		return slices.MinFunc(points, func(p, q Point) int { return cmp.Compare(p.Separation, q.Separation) }).Separation
	}
	at := len(f.patches)
	if at < MaxManifolds {
		f.patches = slices.Grow(f.patches, 1)[:at+1] // Brings back the memory of an earlier one.
	} else {
		shallowest := least(f.points)
		for i := range f.patches {
			if separation := least(f.patches[i].points); separation > shallowest {
				at, shallowest = i, separation
			}
		}
	}
	if at < MaxManifolds {
		f.patches[at] = patch{normal, append(f.patches[at].points[:0], f.points...)}
	}
}
