// Package walk moves an upright capsule through a world as a character should: it slides along walls,
// climbs steps, and keeps to the ground. Up is +Y.
package walk

import (
	"math"

	"github.com/facet3d/facet/internal/collide"
)

// Vec is a point or a direction.
type Vec = collide.Vec

// A Hit is the first thing that a move meets.
type Hit struct {
	collide.Contact
	Share float64 // Of the move.
}

// A World is what there is to bump into.
type World interface {
	// Sweep moves a capsule.
	Sweep(capsule collide.Shape, move Vec) (Hit, bool)

	// Surface returns the normal of the first surface on a segment.
	Surface(from, move Vec) (normal Vec, ok bool)

	// Around returns what a capsule may be stuck in.
	Around(capsule collide.Shape) collide.Obstacle
}

// A Body is a character's shape and abilities.
type Body struct {
	Height, Radius float64
	FlatEnough     float64 // The least Y of a normal that can be walked on.
	Step, Snap     float64
}

// A Stance is where a character is, and what it touches.
type Stance struct {
	Feet Vec

	Grounded     bool
	GroundPoint  Vec
	GroundNormal Vec

	Wall, Ceiling bool // Met during the last move.
	WallNormal    Vec
}

// A Walker is a body in a world.
type Walker struct {
	World
	Body
	Stance

	escaper collide.Escaper
}

// slack is how far the body may sink into something that it only grazes. It decides whether there is a
// hit at all, which is what lets it pass over seams; where there is one, the body stops at the surface.
// It grows with the distance from the origin, as the rounding of a float32 position does.
func (w *Walker) slack() float64 { return min(2e-4+2e-7*w.Feet.Length(), w.Radius/8) }

func (w *Walker) capsule(shrink float64) collide.Shape {
	return collide.Capsule(w.Feet.Add(Vec{Y: w.Radius}), w.Feet.Add(Vec{Y: max(w.Height-w.Radius, w.Radius)}), w.Radius-shrink)
}

// Carry moves the body along with its ground, which the world should leave out meanwhile.
func (w *Walker) Carry(move Vec) {
	w.slide(move, false)
	w.GroundPoint = w.GroundPoint.Add(move)
}

// Move frees the body, and then walks it by a displacement.
func (w *Walker) Move(move Vec) {
	w.free()
	standing := w.Grounded && move.Y <= 0
	w.Wall, w.Ceiling = false, false
	if move.Y > 0 {
		w.slide(Vec{Y: move.Y}, false)
	}
	w.travel(Vec{X: move.X, Z: move.Z}, standing)
	w.Grounded = false
	if move.Y <= 0 {
		w.descend(-move.Y, standing)
	}
}

// free takes the body out of whatever it is in. Only one that is well and truly stuck may jump for it.
func (w *Walker) free() {
	around := w.Around(w.capsule(0))
	offset, left := collide.Nudge(around, 2*w.slack())
	if left > w.Radius/4 || offset.Length() > w.Radius { // Nudges can run on from triangle to triangle.
		offset = w.escaper.Escape(around, 2*w.slack())
	}
	w.Feet = w.Feet.Add(offset)
}

// advance moves the body until it touches something, and returns that with the share that it moved by.
func (w *Walker) advance(move Vec) (Hit, bool) {
	length := move.Length()
	slack := w.slack()
	if !(length > 1e-9) {
		return Hit{}, false
	}
	hit, blocked := w.Sweep(w.capsule(slack), move)
	if !blocked {
		w.Feet = w.Feet.Add(move)
		return hit, false
	}
	hit.Share = max(hit.Share+slack/hit.Normal.Dot(move), 0)
	w.Feet = w.Feet.Add(move.Scale(hit.Share))
	return hit, true
}

// slide moves along whatever is in the way, and reports whether anything but walkable ground was.
// On foot, slopes that can be walked cost no speed, and steeper ones are walls.
func (w *Walker) slide(move Vec, onFoot bool) (blocked bool) {
	var planes corner
	for wish := move; planes.count < len(planes.normals); {
		hit, met := w.advance(move)
		if !met {
			break
		}
		normal := hit.Normal
		rest := move.Scale(1 - hit.Share)
		if normal.Y < w.FlatEnough {
			blocked = true
			w.note(normal)
		}
		switch {
		case onFoot && normal.Y >= w.FlatEnough:
			rest.Y = -(normal.X*rest.X + normal.Z*rest.Z) / normal.Y
		case onFoot && normal.Y > 0:
			normal = Vec{X: normal.X, Z: normal.Z}.Unit()
		}
		move = planes.along(normal, rest)
		if move.Dot(wish) <= 0 {
			break
		}
	}
	return blocked
}

func (w *Walker) note(normal Vec) {
	if normal.Y <= -w.FlatEnough {
		w.Ceiling = true
	} else {
		w.Wall, w.WallNormal = true, normal
	}
}

// A corner is the planes that one move has met.
type corner struct {
	normals [6]Vec
	count   int
}

// along adds a plane, and returns as much of a move as goes into none of them.
func (c *corner) along(normal, move Vec) Vec {
	earlier := c.normals[:c.count]
	c.normals[c.count] = normal
	c.count = c.count + 1
	enters := func(plane Vec) bool { return move.Dot(plane) < -1e-9 }
	move = move.Sub(normal.Scale(min(move.Dot(normal), 0)))
	for i, plane := range earlier {
		if !enters(plane) || plane.Dot(normal) > 0.9999 {
			continue
		}
		crease := normal.Cross(plane).Unit()
		move = crease.Scale(move.Dot(crease))
		for k, third := range earlier {
			if k != i && enters(third) {
				return Vec{}
			}
		}
		break
	}
	return move
}

// travel moves on the level. A long move that meets something, or leaves the ground, is made again in
// strides that are shorter than a tread, so that stairs are the same at a run as at a walk.
func (w *Walker) travel(move Vec, standing bool) {
	const mostStrides = 128
	strides := min(math.Ceil(2*move.Length()/min(w.Radius, w.Step)), mostStrides)
	if !standing || w.Step <= 0 || strides <= 1 {
		w.stride(move, standing)
		return
	}
	start := w.Stance
	if !w.slide(move, true) && w.land(4*w.slack()+w.Snap) {
		return
	}
	w.Stance = start
	for left := strides; left > 0; left-- {
		if !standing {
			w.slide(move.Scale(left/strides), true)
			return
		}
		from := w.Feet
		w.stride(move.Scale(1/strides), true)
		if w.Feet.Sub(from).Length() < 1e-9 {
			return
		}
		standing = w.land(4*w.slack() + w.Snap)
	}
}

// stride moves on the level. If something stops a body that is standing, it tries stepping over that.
func (w *Walker) stride(move Vec, standing bool) {
	start := w.Stance
	if !w.slide(move, true) || !standing || w.Step <= 0 {
		return
	}
	stopped := w.Stance
	w.Stance = start
	w.advance(Vec{Y: w.Step})
	lift := w.Feet.Y - start.Feet.Y
	w.slide(move, true)
	progress := func(s *Stance) float64 { return s.Feet.Sub(start.Feet).Dot(move.Unit()) }
	// The step is measured between the points stood on, or the round foot could creep up any ledge.
	if progress(&w.Stance) <= progress(&stopped)+w.slack() || !w.land(lift+w.Snap) || w.GroundPoint.Y > start.GroundPoint.Y+w.Step+2*w.slack() {
		w.Stance = stopped
	}
}

// descend falls by a distance, sliding off what is too steep. One that was standing then looks further down.
func (w *Walker) descend(distance float64, standing bool) {
	var planes corner
	for move := (Vec{Y: -distance}); planes.count < len(planes.normals); {
		hit, met := w.advance(move)
		if !met || w.standOn(hit) {
			break
		}
		w.note(hit.Normal)
		move = planes.along(hit.Normal, move.Scale(1-hit.Share))
		if move.Y > -1e-9 && planes.count > 1 {
			// Wedged between steep sides.
			w.Grounded = true
			w.GroundPoint = hit.Point
			w.GroundNormal = Vec{Y: 1}
			break
		}
	}
	reach := 4 * w.slack()
	if !w.Grounded {
		if standing {
			reach += w.Snap
		}
		w.land(reach)
	}
}

// land moves down to ground that is within reach, and reports whether there is any. If not, it stays.
func (w *Walker) land(reach float64) bool {
	feet := w.Feet
	if hit, met := w.advance(Vec{Y: -reach}); met && w.standOn(hit) {
		return true
	}
	w.Feet = feet
	return false
}

// standOn takes a hit for the ground, if it can bear the body. On an edge the contact leans, so there
// the surface just beyond it decides.
func (w *Walker) standOn(hit Hit) bool {
	normal := hit.Normal
	if normal.Y < 0.05 {
		return false
	}
	if normal.Y < 1-1e-9 {
		probe := 10 * w.slack()
		from := hit.Point.Sub(Vec{X: normal.X, Z: normal.Z}.Unit().Scale(probe)).Add(Vec{Y: 4 * probe})
		if surface, ok := w.Surface(from, Vec{Y: -8 * probe}); ok && surface.Y > normal.Y {
			normal = surface
		}
	}
	if normal.Y < w.FlatEnough {
		return false
	}
	w.Grounded = true
	w.GroundPoint = hit.Point
	w.GroundNormal = normal
	return true
}

// FlatEnough returns a body's FlatEnough for a slope limit in radians. A slope right at the limit counts.
func FlatEnough(limit float64) float64 { return max(math.Cos(limit)-1e-6, 0.05) }
