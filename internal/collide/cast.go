package collide

import (
	"math"

	"github.com/facet3d/facet/geom"
)

// A Cast is a ray cast or a shape cast: a point or a capsule on a straight move.
type Cast struct {
	from, move Vec
	capsule    Shape
	swept      bool
}

// RayCast returns the cast of a point.
func RayCast(from, move Vec) Cast { return Cast{from: from, move: move} }

// CapsuleCast returns the cast of a capsule or a sphere.
func CapsuleCast(capsule Shape, move Vec) Cast {
	return Cast{move: move, capsule: capsule, swept: true}
}

// IsRay reports whether it is the cast of a point.
func (c *Cast) IsRay() bool { return !c.swept }

// Length returns that of the whole move.
func (c *Cast) Length() float64 { return c.move.Length() }

// Bounds returns the volume that the cast can hit anything in. It is empty if the cast is degenerate.
func (c *Cast) Bounds() SweptAABB {
	if c.move == (Vec{}) || !c.move.Finite() || c.swept && !c.capsule.Valid() {
		return SweptAABB{Box: geom.EmptyBox()}
	}
	if c.swept {
		return SweptAABB{c.capsule.Bounds(), c.move.Narrow()}
	}
	from := c.from.Narrow()
	return SweptAABB{geom.Box{Min: from, Max: from}, c.move.Narrow()}
}

// A Hit is where a cast meets a collider.
type Hit struct {
	Fraction float64 // Of the move.
	Point    Vec     // On the collider.
	Normal   Vec     // Facing the cast, of length 1.
	Triangle int     // Or NoTriangle.

	// For a ray alone:
	BackFace bool    // It came from inside, or from behind the triangle.
	U, V     float64 // The barycentric weights of the triangle's second and third vertices.
}

// NoHit returns the value that a search for the earliest hit starts from.
func NoHit() Hit { return Hit{Fraction: 1} }

// precedes reports whether a ray's hit comes before another. Of two faces back to back, the front one does.
func (h *Hit) precedes(other *Hit) bool {
	const tie = 1e-7
	backToBack := other.Normal != (Vec{}) && h.BackFace != other.BackFace && math.Abs(h.Fraction-other.Fraction) < tie
	if backToBack {
		return other.BackFace
	}
	return h.Fraction <= other.Fraction
}

// Cast replaces earliest with the cast's first hit on a collider if that comes before it, and reports whether it did.
func (q *Query) Cast(c *Cast, target *Collider, earliest *Hit) (replaced bool) {
	volume := c.Bounds()
	if volume.Box.IsEmpty() {
		return false
	}
	volume.Move = volume.Move.Scale(float32(earliest.Fraction))
	q.EachPrimitive(target, volume, func(primitive Shape, triangle int) bool {
		if c.swept && c.sweepAgainst(&primitive, earliest) || !c.swept && c.rayAgainst(&primitive, target, earliest) {
			earliest.Triangle = triangle
			replaced = true
		}
		return true
	})
	return replaced
}

func (c *Cast) sweepAgainst(primitive *Shape, earliest *Hit) bool {
	fraction, contact, ok := Sweep(&c.capsule, c.move, primitive, earliest.Fraction)
	if !ok || fraction >= earliest.Fraction && fraction != 1 { // A touch at the very end ties with NoHit, and counts.
		return false
	}
	*earliest = Hit{Fraction: fraction, Point: contact.Point, Normal: contact.Normal}
	return true
}

func (c *Cast) rayAgainst(primitive *Shape, of *Collider, earliest *Hit) bool {
	hit, ok := primitive.Ray(c.from, c.move)
	if !ok {
		return false
	}
	hit.BackFace = hit.BackFace != of.mirrored()
	if !hit.precedes(earliest) {
		return false
	}
	*earliest = hit
	return true
}

// Hits reports whether a ray hits a triangle of a mesh collider that accept returns true for: an any-hit query.
func (q *Query) Hits(ray *Cast, target *Collider, accept func(triangle int) bool) (found bool) {
	q.EachPrimitive(target, ray.Bounds(), func(primitive Shape, triangle int) bool {
		_, hit := primitive.Ray(ray.from, ray.move)
		found = hit && accept(triangle)
		return !found
	})
	return found
}

// Sweep moves a capsule, and returns the fraction of the move, up to limit, at which it first touches another
// shape. If they overlap from the start that is 0, unless the move takes the capsule no deeper.
//
// It is conservative advancement. The distance between convex shapes is a convex function of the fraction, so
// each step of Newton's method nears the time of impact and none can pass it.
func Sweep(capsule *Shape, move Vec, other *Shape, limit float64) (fraction float64, c Contact, ok bool) {
	const (
		parallel      = 1e-7 // The sine of the angle below which a move only grazes.
		maxIterations = 64
	)
	speed := move.Length()
	for range maxIterations {
		moved := capsule.Moved(move.Scale(fraction))
		c = signedContact(&moved, other)
		closingSpeed := -c.Normal.Dot(move)
		if !(closingSpeed > parallel*speed) {
			return 0, c, false
		}
		if c.Depth >= -touching {
			break
		}
		fraction -= c.Depth / closingSpeed
		if fraction > limit {
			return 0, c, false
		}
	}
	return fraction, c, true
}
