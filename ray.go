package facet

import (
	"cmp"
	"slices"

	"github.com/facet3d/facet/internal/collide"
)

// A RayHit is where a ray, or a shape that is swept along one, meets a collider. It is in world space.
type RayHit struct {
	Object IBoundingObject

	// If the collider is in the template of an Instances node, these are that node and the instance.
	Instances *Instances
	Instance  int

	Position Vector3 // On the collider.
	Normal   Vector3 // Facing the ray or the shape, of length 1.
	BackFace bool    // A ray came from inside, or from behind the triangle.

	Triangle int       // Its number in the collider's mesh, counting through the parts, or −1.
	Material *Material // The triangle's.
	UV       Vector2   // The mesh's texture coordinates where a ray hit the triangle.

	distance float32
}

// Distance returns how far the ray or the shape had travelled.
func (h RayHit) Distance() float32 { return h.distance }

// Slope returns the angle of the normal from straight up: 0 on a floor, and π on a ceiling.
func (h RayHit) Slope() float32 { return slopeOf(h.Normal) }

// RayTest returns the first hit on each of some colliders along a segment, nearest first. A scene's
// own [Scene.Raycast] needs no list, and is faster.
func RayTest(from, to Vector3, objects ...IBoundingObject) []RayHit {
	var targets []worldCollider
	for _, object := range objects {
		if object != nil {
			targets = append(targets, colliderOf(object.base()))
		}
	}
	cast := rayCast(from, to)
	return appendCastHits(nil, &collide.Query{}, &cast, targets)
}

// PixelRay returns the segment of the world, from the near plane to the far one, that shows at a position
// in the picture. That is in pixels from the top left, so the middle of a pixel is at a half.
func (c *Camera) PixelRay(x, y float32) (from, to Vector3) {
	return c.ScreenToWorldPixels(x, y, c.near), c.ScreenToWorldPixels(x, y, c.far)
}

// Pick returns the collider that shows at a pixel of the picture, such as the one under the cursor.
func (c *Camera) Pick(scene *Scene, x, y int, options *QueryOptions) (RayHit, bool) {
	from, to := c.PixelRay(float32(x)+0.5, float32(y)+0.5)
	return scene.Raycast(from, to, options)
}

func rayCast(from, to Vector3) collide.Cast {
	return collide.RayCast(collide.Widen(from), collide.Widen(to).Sub(collide.Widen(from)))
}

func capsuleCast(from, to Vector3, height, radius float32) collide.Cast {
	return collide.CapsuleCast(uprightCapsule(from, height, radius).Convex, collide.Widen(to).Sub(collide.Widen(from)))
}

// newRayHit converts a cast's hit on a collider to its public form.
func newRayHit(cast *collide.Cast, hit *collide.Hit, on *colliderRef) RayHit {
	result := RayHit{
		Object: on.object, Instances: on.instances, Instance: on.instance,
		Position: hit.Point.Narrow(), Normal: hit.Normal.Narrow(), BackFace: hit.BackFace,
		Triangle: hit.Triangle, distance: float32(hit.Fraction * cast.Length()),
	}
	if hit.Triangle != collide.NoTriangle {
		mesh := on.object.base().kind.(*BoundingTriangles).triangles
		result.Material = mesh.material(hit.Triangle)
		if cast.IsRay() {
			result.UV = mesh.uv(hit.Triangle, float32(hit.U), float32(hit.V))
		}
	}
	return result
}

// appendCastHits appends a cast's first hit on each of some colliders, nearest first.
func appendCastHits(dst []RayHit, q *collide.Query, cast *collide.Cast, targets []worldCollider) []RayHit {
	first := len(dst)
	for i := range targets {
		hit := collide.NoHit()
		if q.Cast(cast, &targets[i].Collider, &hit) {
			dst = append(dst, newRayHit(cast, &hit, &targets[i].colliderRef))
		}
	}
	slices.SortStableFunc(dst[first:], func(a, b RayHit) int { return cmp.Compare(a.distance, b.distance) })
	return dst
}
