package collide

import "github.com/facet3d/facet/geom"

// NoTriangle is the triangle index of a primitive that is a whole convex collider.
const NoTriangle = -1

// A Query tests colliders, and holds the memory that tests reuse. The zero value is ready.
type Query struct {
	triangles    []int32 // A stack, since a test of two meshes nests one search in another.
	colliders    colliderPair
	depenetrator Depenetrator
}

// EachPrimitive is the mid phase for one collider. It visits the valid primitives that may touch a volume,
// in world space, until visit returns false.
func (q *Query) EachPrimitive(c *Collider, volume SweptAABB, visit func(primitive Shape, triangle int) bool) {
	if c.Mesh == nil {
		if c.Convex.Valid() {
			visit(c.Convex, NoTriangle)
		}
		return
	}
	if local, ok := volume.ToLocal(&c.World); ok {
		q.eachTriangle(c, local, visit)
	}
}

// eachTriangle is EachPrimitive for a mesh and a volume in the mesh's space. It returns false if visit did.
func (q *Query) eachTriangle(c *Collider, local SweptAABB, visit func(primitive Shape, triangle int) bool) bool {
	first := len(q.triangles)
	q.triangles = local.AppendCandidates(q.triangles, c.Mesh.BVH())
	more := true
	for _, i := range q.triangles[first:] {
		p0, p1, p2 := c.Mesh.Corners(int(i), &c.World)
		primitive := Triangle(Widen(p0), Widen(p1), Widen(p2))
		if primitive.Valid() && !visit(primitive, int(i)) {
			more = false
			break
		}
	}
	q.triangles = q.triangles[:first]
	return more
}

// eachPair is the mid phase for two colliders. It visits the pairs of primitives that may touch once a is
// moved by an offset, until visit returns false. It gives a's primitive unmoved, and the triangle index of b's.
func (q *Query) eachPair(a, b *Collider, offset Vec, visit func(ofA, ofB Shape, triangle int) bool) {
	bounds := b.Bounds()
	shift := offset.Narrow()
	nearB := SweptAABB{Box: geom.Box{Min: bounds.Min.Sub(shift), Max: bounds.Max.Sub(shift)}}
	if b.Mesh == nil {
		if b.Convex.Valid() {
			q.EachPrimitive(a, nearB, func(ofA Shape, _ int) bool { return visit(ofA, b.Convex, NoTriangle) })
		}
		return
	}
	toB, ok := b.World.Inverse()
	if !ok {
		return
	}
	// Coplanar triangles overlap only if they face the same way, and a mirror reverses their winding.
	rewind := a.Mesh != nil && a.mirrored() != b.mirrored()
	q.EachPrimitive(a, nearB, func(ofA Shape, _ int) bool {
		if rewind {
			ofA = Triangle(ofA.a, ofA.c, ofA.b)
		}
		nearA := sweptBounds(ofA.Moved(offset)).transformed(&toB)
		return q.eachTriangle(b, nearA, func(ofB Shape, triangle int) bool { return visit(ofA, ofB, triangle) })
	})
}
