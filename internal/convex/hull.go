// Package convex has convex polyhedra: building one around some points, transforming it, and weighing it.
package convex

import (
	"math"
	"slices"
	"sync"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

// MaxVertices is the most that a hull has, and MaxEdges follows by Euler's formula.
const (
	MaxVertices = 64
	MaxEdges    = 3*MaxVertices - 6
)

// A Hull is a convex polyhedron or, with no faces, a point or a segment. It never changes.
type Hull struct {
	Vertices []geom.Vector3
	Faces    []Face
	Edges    []Edge
}

// A Face is a convex polygon. The hull's points p have Normal·p ≤ Offset.
type Face struct {
	Normal  geom.Vector3
	Offset  float32
	Corners []uint8 // Anticlockwise, seen from outside.
}

// An Edge has two vertices and two faces, by their numbers.
type Edge struct{ Ends, Faces [2]uint8 }

// Cube is the one from −½ to ½.
var Cube = sync.OnceValue(func() *Hull {
	var corners []geom.Vector3
	for i := range 8 {
		corners = append(corners, geom.NewVector3(float32(i&1)-0.5, float32(i>>1&1)-0.5, float32(i>>2)-0.5))
	}
	return Around(corners)
})

// Segment returns the one between two points, or the point if they are equal.
func Segment(a, b geom.Vector3) *Hull { return &Hull{Vertices: slices.Compact([]geom.Vector3{a, b})} }

// Support returns the number of the vertex that is farthest in a direction, and its dot product with that.
func (h *Hull) Support(direction geom.Vector3) (vertex int, extent float32) {
	extent = -math.MaxFloat32
	for i := range h.Vertices {
		if along := h.Vertices[i].Dot(direction); along > extent {
			vertex, extent = i, along
		}
	}
	return vertex, extent
}

// Facing returns the face whose normal is nearest to a unit direction, or nil, and the cosine between those.
func (h *Hull) Facing(direction geom.Vector3) (face *Face, cosine float32) {
	cosine = -1
	for i := range h.Faces {
		if along := h.Faces[i].Normal.Dot(direction); along > cosine {
			face, cosine = &h.Faces[i], along
		}
	}
	return face, cosine
}

// Middle returns the mean of the vertices.
func (h *Hull) Middle() (middle geom.Vector3) {
	for _, v := range h.Vertices {
		middle = middle.Add(v.Scale(1 / float32(len(h.Vertices))))
	}
	return middle
}

// Bounds returns the hull's AABB.
func (h *Hull) Bounds() geom.Box {
	box := geom.EmptyBox()
	for _, v := range h.Vertices {
		box = box.Include(v)
	}
	return box
}

// Transformed returns the hull under a transform, or nil if that is singular.
func (h *Hull) Transformed(a *space.Affine) *Hull {
	inverse, ok := a.Inverse()
	if !ok {
		return nil
	}
	forNormals, mirrored := inverse.Transposed(), a.Determinant() < 0
	t := &Hull{slices.Clone(h.Vertices), slices.Clone(h.Faces), h.Edges}
	for i, v := range h.Vertices {
		t.Vertices[i] = a.Point(v)
	}
	for i := range t.Faces {
		f := &t.Faces[i]
		f.Normal = forNormals.Direction(f.Normal).Unit()
		_, f.Offset = t.Support(f.Normal)
		if mirrored {
			f.Corners = slices.Clone(f.Corners)
			slices.Reverse(f.Corners)
		}
	}
	return t
}
