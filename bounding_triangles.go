package facet

import (
	"slices"
	"sync"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/bvh"
	"github.com/facet3d/facet/internal/collide"
	"github.com/facet3d/facet/internal/space"
)

// A BoundingTriangles is solid on both sides of a mesh's triangles, at rest, and hollow between them.
// All the colliders of one mesh share one tree of its triangles.
type BoundingTriangles struct {
	bounding
	mesh      *Mesh
	triangles *triangleTree
}

// NewBoundingTriangles returns a collider of the mesh as it is now. A cell size, which Tetra3D asks for
// here, is accepted and not needed.
func NewBoundingTriangles(name string, mesh *Mesh, cellSize ...float32) *BoundingTriangles {
	t := &BoundingTriangles{}
	t.initBounding(t, name)
	t.SetMesh(mesh)
	return t
}

// Mesh returns the mesh that the triangles came from, or nil.
func (t *BoundingTriangles) Mesh() *Mesh { return t.mesh }

// SetMesh takes the triangles of a mesh as it is now, so call it again after editing that. Nil has none.
func (t *BoundingTriangles) SetMesh(mesh *Mesh) {
	t.mesh, t.triangles = mesh, nil
	if mesh != nil {
		t.triangles = mesh.triangleTree()
	}
	t.boundsChanged()
}

func (t *BoundingTriangles) nodeType() NodeType { return NodeTypeBoundingTriangles }
func (t *BoundingTriangles) duplicate() kind    { return shallow(t) }

func (t *BoundingTriangles) solidAt(world space.Affine) solid {
	return solid{triangles: t.triangles, world: world}
}

// A triangleTree is a copy of a mesh's triangles. It never changes, and any goroutine may search it.
type triangleTree struct {
	positions []Vector3
	uvs       []Vector2
	corners   []uint32 // Three to a triangle, part after part.
	parts     []*MeshPart
	ends      []int // How many triangles there are up to the end of each part.
	bounds    Box

	planted sync.Once // On the first search, so that loading a level does not wait for it.
	tree    bvh.Tree
}

func (m *Mesh) triangleTree() *triangleTree {
	if t := m.cache.triangles.Load(); t != nil {
		return t
	}
	m.checkParts()
	t := &triangleTree{positions: slices.Clone(m.VertexPositions), uvs: slices.Clone(m.VertexUVs), parts: slices.Clone(m.MeshParts), bounds: geom.EmptyBox()}
	for _, part := range m.MeshParts {
		t.corners = append(t.corners, part.triangles()...)
		t.ends = append(t.ends, len(t.corners)/3)
	}
	for _, vertex := range t.corners {
		if p := t.positions[vertex]; p.IsFinite() {
			t.bounds = t.bounds.Include(p)
		}
	}
	m.cache.triangles.Store(t)
	return t
}

func (t *triangleTree) searchable() *bvh.Tree {
	t.planted.Do(func() {
		entries := make([]bvh.Entry, 0, len(t.corners)/3)
		for c := range slices.Chunk(t.corners, 3) {
			box := Box{Min: t.positions[c[0]], Max: t.positions[c[0]]}.Include(t.positions[c[1]]).Include(t.positions[c[2]])
			entries = append(entries, bvh.Entry{ID: int32(len(entries)), Box: box})
		}
		t.tree.Update(entries)
	})
	return &t.tree
}

func (t *triangleTree) shape(i int32, world *space.Affine) collide.Shape {
	corner := func(k int32) collide.Vec { return collide.Widen(world.Point(t.positions[t.corners[3*i+k]])) }
	return collide.Triangle(corner(0), corner(1), corner(2))
}

func (t *triangleTree) material(i int) *Material {
	part, _ := slices.BinarySearch(t.ends, i+1)
	return t.parts[part].Material
}

// uv returns the texture coordinates in a triangle, given the weights of its second and third corners.
func (t *triangleTree) uv(i int, second, third float32) (uv Vector2) {
	for k, weight := range [3]float32{1 - second - third, second, third} {
		if vertex := int(t.corners[3*i+k]); vertex < len(t.uvs) {
			uv = uv.Add(t.uvs[vertex].Scale(weight))
		}
	}
	return uv
}
