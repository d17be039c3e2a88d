package collide

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

// A Collider is a convex shape or a triangle mesh, in world space. The zero value touches nothing.
type Collider struct {
	Convex Shape        // Used if Mesh is nil.
	Mesh   *Mesh        // Its triangles are two-sided, and it is hollow.
	World  space.Affine // The mesh's transform.
}

// CapsuleCollider returns a capsule along a unit axis. Its height includes the caps, so a height of up to
// twice the radius makes a sphere.
func CapsuleCollider(centre, axis geom.Vector3, height, radius float32) Collider {
	half := Widen(axis).Scale(max(float64(height)/2-float64(radius), 0))
	return Collider{Convex: Capsule(Widen(centre).Sub(half), Widen(centre).Add(half), float64(radius))}
}

// BoxCollider returns an axis-aligned box.
func BoxCollider(box geom.Box) Collider { return Collider{Convex: Box(Widen(box.Min), Widen(box.Max))} }

// Bounds returns the collider's AABB, which is empty if it can touch nothing.
func (c *Collider) Bounds() geom.Box {
	switch {
	case c.Mesh != nil:
		return c.World.Box(&c.Mesh.bounds)
	case c.Convex.Valid():
		return c.Convex.Bounds()
	}
	return geom.EmptyBox()
}

// mirrored reports whether the transform reverses the winding of the mesh's triangles.
func (c *Collider) mirrored() bool { return c.World.Determinant() < 0 }

// axes returns the collider's local axes in world space, at any length.
func (c *Collider) axes() [3]Vec {
	if c.Mesh == nil {
		return axes()
	}
	return [3]Vec{Widen(c.World.X), Widen(c.World.Y), Widen(c.World.Z)}
}
