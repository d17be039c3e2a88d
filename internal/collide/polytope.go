package collide

import (
	"math"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/convex"
	"github.com/facet3d/facet/internal/space"
)

// Polytope returns a convex hull, which may be nil, under any transform.
func Polytope(hull *convex.Hull, world *space.Affine) Shape {
	return Shape{core: polytope, hull: hull, a: Widen(world.Origin), b: Widen(world.X), c: Widen(world.Y), z: world.Z}
}

func (s *Shape) determinant() float64 { return s.b.Cross(s.c).Dot(Widen(s.z)) }

// place takes a point of a polytope's hull to the world.
func (s *Shape) place(p geom.Vector3) Vec {
	return s.a.Add(s.b.Scale(float64(p.X))).Add(s.c.Scale(float64(p.Y))).Add(Widen(s.z).Scale(float64(p.Z)))
}

func (s *Shape) vertex(i uint8) Vec { return s.place(s.hull.Vertices[i]) }

// faceNormal returns the outward normal of one of a polytope's faces, at any length.
func (s *Shape) faceNormal(f *convex.Face) Vec {
	n, z := Widen(f.Normal), Widen(s.z)
	cofactors := s.c.Cross(z).Scale(n.X).Add(z.Cross(s.b).Scale(n.Y)).Add(s.b.Cross(s.c).Scale(n.Z))
	return cofactors.Scale(math.Copysign(1, s.determinant()))
}

func (s *Shape) projectPolytope(axis Vec) (low, high float64) {
	local := Vec{s.b.Dot(axis), s.c.Dot(axis), Widen(s.z).Dot(axis)}
	low, high = math.Inf(1), math.Inf(-1)
	for _, v := range s.hull.Vertices {
		along := Widen(v).Dot(local)
		low, high = min(low, along), max(high, along)
	}
	return low + s.a.Dot(axis), high + s.a.Dot(axis)
}

func (s *Shape) polytopeBounds() geom.Box {
	box := geom.EmptyBox()
	for _, v := range s.hull.Vertices {
		box = box.Include(s.place(v).Narrow())
	}
	return box
}

// closestOnPolytope returns p if it is inside, or else its projection onto the face that it is farthest in front of. It reports
// false if that misses the face, in which case an edge is closest.
func (s *Shape) closestOnPolytope(p Vec) (point Vec, ok bool) {
	var face *convex.Face
	var normal Vec
	var height float64
	for i := range s.hull.Faces {
		f := &s.hull.Faces[i]
		if n := s.faceNormal(f).Unit(); n.Dot(p.Sub(s.vertex(f.Corners[0]))) > height {
			face, normal, height = f, n, n.Dot(p.Sub(s.vertex(f.Corners[0])))
		}
	}
	if face == nil {
		return p, true
	}
	from, winding := s.vertex(face.Corners[len(face.Corners)-1]), s.determinant()
	for _, corner := range face.Corners {
		to := s.vertex(corner)
		if to.Sub(from).Cross(p.Sub(from)).Dot(normal)*winding < 0 {
			return p, false
		}
		from = to
	}
	return p.Sub(normal.Scale(height)), true
}

// polytopeInterval is Cyrus-Beck clipping. It also returns the normals of the faces by which the move enters and leaves.
func (s *Shape) polytopeInterval(from, move Vec) (inside interval, entry, exit Vec) {
	inside = always()
	for i := range s.hull.Faces {
		f := &s.hull.Faces[i]
		n := s.faceNormal(f)
		behind := slabInterval(n.Dot(from.Sub(s.vertex(f.Corners[0]))), n.Dot(move), math.Inf(-1), 0)
		if behind.enter > inside.enter {
			entry = n
		}
		if behind.exit < inside.exit {
			exit = n
		}
		inside = inside.intersect(behind)
	}
	return inside, entry.Unit(), exit.Unit()
}

// A ridge is an edge's direction, with the normals of its two faces. They are zero if it is to be tried against every edge.
type ridge struct {
	direction   Vec
	left, right Vec
}

// outlines reports whether the edge is on its shape's silhouette, seen along a direction. Only then can their cross product be
// a separating axis, so this prunes as the Gauss map does.
func (r *ridge) outlines(direction Vec) bool {
	return r.left.Dot(direction)*r.right.Dot(direction) <= 0
}

func (s *Shape) appendRidges(dst []ridge) []ridge {
	if s.core != polytope {
		edges, _ := s.directions()
		return append(dst, ridge{direction: edges[0]}, ridge{direction: edges[1]}, ridge{direction: edges[2]})
	}
	for _, e := range s.hull.Edges {
		dst = append(dst, ridge{s.vertex(e.Ends[1]).Sub(s.vertex(e.Ends[0])), s.faceNormal(&s.hull.Faces[e.Faces[0]]), s.faceNormal(&s.hull.Faces[e.Faces[1]])})
	}
	return dst
}

func (s *axisSearch) tryFaces(of *Shape) bool {
	if of.core != polytope {
		_, faces := of.directions()
		return s.try(faces[0]) && s.try(faces[1]) && s.try(faces[2])
	}
	for i := range of.hull.Faces {
		if !s.try(of.faceNormal(&of.hull.Faces[i])) {
			return false
		}
	}
	return true
}

// searchPolytopes is the whole test for cores of which one or both are polytopes.
func (s *axisSearch) searchPolytopes() {
	if !s.tryFaces(s.b) || !s.tryFaces(s.a) {
		return
	}
	var memory [2 * convex.MaxEdges]ridge
	ofA := s.a.appendRidges(memory[:0])
	ofB := s.b.appendRidges(memory[len(ofA):len(ofA)])
	for i := range ofA {
		for k := range ofB {
			if p, q := &ofA[i], &ofB[k]; p.outlines(q.direction) && q.outlines(p.direction) && !s.try(p.direction.Cross(q.direction)) {
				return
			}
		}
	}
}
