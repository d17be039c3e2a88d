package facet

import (
	"cmp"
	"math"
	"slices"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/collide"
)

// A RayHit is where a ray, or a shape that is swept along one, meets a collider. It is in the world.
type RayHit struct {
	Object IBoundingObject

	// If the collider is in the template of an Instances node, these are that node and the copy.
	Instances *Instances
	Instance  int

	Position Vector3 // On the collider.
	Normal   Vector3 // Facing what came, of length 1.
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
	var solids []solid
	for _, object := range objects {
		if object != nil {
			solids = append(solids, solidOf(object.base()))
		}
	}
	c := rayCast(from, to)
	return c.appendHits(nil, &prober{}, solids)
}

// PixelRay returns the segment of the world, from the near plane to the far one, that shows at a place
// in the picture. That is in pixels from the top left, so the middle of a pixel is at a half.
func (c *Camera) PixelRay(x, y float32) (from, to Vector3) {
	return c.ScreenToWorldPixels(x, y, c.near), c.ScreenToWorldPixels(x, y, c.far)
}

// Pick returns the collider that shows at a pixel of the picture, such as the one under the cursor.
func (c *Camera) Pick(scene *Scene, x, y int, options *QueryOptions) (RayHit, bool) {
	from, to := c.PixelRay(float32(x)+0.5, float32(y)+0.5)
	return scene.Raycast(from, to, options)
}

// A cast is a ray or a capsule on its way.
type cast struct {
	from, move collide.Vec
	capsule    collide.Shape
	swept      bool
}

func rayCast(from, to Vector3) cast {
	return cast{from: collide.Widen(from), move: collide.Widen(to).Sub(collide.Widen(from))}
}

func capsuleCast(from, to Vector3, height, radius float32) cast {
	c := rayCast(from, to)
	c.capsule = uprightCapsule(from, height, radius).convex
	c.swept = true
	return c
}

// corridor returns where the cast can touch anything, which is nowhere if it makes no sense.
func (c *cast) corridor() corridor {
	switch from := c.from.Narrow(); {
	case c.move == collide.Vec{} || !c.move.Finite() || c.swept && !c.capsule.Valid():
		return corridor{box: geom.EmptyBox()}
	case c.swept:
		return corridor{c.capsule.Bounds(), c.move.Narrow()}
	default:
		return corridor{Box{Min: from, Max: from}, c.move.Narrow()}
	}
}

// A strike is a hit at full precision.
type strike struct {
	share    float64
	contact  collide.Contact
	ray      collide.RayHit
	solid    solid
	triangle int
}

// yieldsTo reports whether a ray's hit comes first. Of two faces back to back, the front one does.
func (k *strike) yieldsTo(hit *collide.RayHit) bool {
	const tie = 1e-7
	if struck := k.ray.Normal != (collide.Vec{}); struck && hit.Back != k.ray.Back && math.Abs(hit.Share-k.share) < tie {
		return k.ray.Back
	}
	return hit.Share <= k.share
}

// improve replaces best with an earlier hit on a solid, and reports whether there was one.
func (c *cast) improve(best *strike, p *prober, s *solid) (improved bool) {
	way := c.corridor()
	way.move = way.move.Scale(float32(best.share))
	if way.box.IsEmpty() {
		return false
	}
	p.eachPiece(s, way, func(piece collide.Shape, triangle int) {
		if c.swept {
			if share, contact, ok := collide.Sweep(&c.capsule, c.move, &piece, best.share); ok && (share < best.share || share == 1) {
				best.share = share
				best.contact = contact
				best.triangle = triangle
				improved = true
			}
		} else if hit, ok := piece.Ray(c.from, c.move); ok {
			hit.Back = hit.Back != (s.world.Determinant() < 0)
			if best.yieldsTo(&hit) {
				best.share = hit.Share
				best.ray = hit
				best.triangle = triangle
				improved = true
				best.contact = collide.Contact{Point: c.from.Add(c.move.Scale(hit.Share)), Normal: hit.Normal}
			}
		}
	})
	if improved {
		best.solid = *s
	}
	return improved
}

func (c *cast) report(k *strike) RayHit {
	hit := RayHit{
		Object: k.solid.object, Instances: k.solid.instances, Instance: k.solid.instance, Triangle: k.triangle,
		Position: k.contact.Point.Narrow(), Normal: k.contact.Normal.Narrow(), distance: float32(k.share * c.move.Length()),
	}
	t := k.solid.triangles
	hit.BackFace = k.ray.Back
	if t != nil {
		hit.Material = t.material(k.triangle)
	}
	if t != nil && !c.swept {
		hit.UV = t.uv(k.triangle, float32(k.ray.U), float32(k.ray.V))
	}
	return hit
}

func (c *cast) appendHits(dst []RayHit, p *prober, solids []solid) []RayHit {
	first := len(dst)
	for i := range solids {
		if best := (strike{share: 1}); c.improve(&best, p, &solids[i]) {
			dst = append(dst, c.report(&best))
		}
	}
	slices.SortStableFunc(dst[first:], func(a, b RayHit) int { return cmp.Compare(a.distance, b.distance) })
	return dst
}
