package contact

import (
	"math"

	"github.com/facet3d/facet/internal/collide"
	"github.com/facet3d/facet/internal/space"
)

// A Cache is what a pair's last search found, from which the next starts. The zero value is empty.
type Cache struct {
	normal  vec
	lift    float32 // How far along that B must be shifted for the cores to be clear.
	simplex [3][2]uint8
	count   uint8
}

// A pair is two shapes, in A's space.
type pair struct {
	a, b  *Convex
	bToA  space.Affine
	cache *Cache
}

// An axis separates a pair, with B some way along its move.
type axis struct {
	normal     vec
	separation float32
	fraction   float32 // Of the move.
	witness    vec     // The point of B's core that is nearest, before it moves.
	witnessed  bool    // Whether there is one.
}

func (p *pair) toB(direction vec) vec {
	return p.bToA.TransposedDirection(direction)
}

// lowestOfB returns the least dot product of B's core with a direction.
func (p *pair) lowestOfB(direction vec) float32 {
	_, extent := p.b.Support(p.toB(direction.Invert()))
	return p.bToA.Origin.Dot(direction) - extent
}

// approach returns the axis on which the shapes will meet in this step, if they do, and their gap now. A fast shape is taken
// along its move by conservative advancement, so that it is not stopped by what it only passes near.
func (p *pair) approach(motion Motion) (found axis, gap float32, meets bool) {
	const mostAdvances = 8
	found = p.separate(vec{})
	gap = found.separation
	size := p.b.Inner
	if p.a.Inner > 0 {
		size = min(size, p.a.Inner)
	}
	slow := motion.Move.Dot(motion.Move) < size*size/4
	for i, near := 0, motion.Margin; found.separation > near; i, near = i+1, motion.Margin-Margin+slop {
		closing := -found.normal.Dot(motion.Move)
		if found.separation-near > closing*(1-found.fraction) {
			return found, gap, false
		}
		if slow || i == mostAdvances {
			break
		}
		fraction := min(found.fraction+(found.separation-slop/2)/closing, 1)
		found = p.separate(motion.Move.Scale(fraction))
		found.fraction = fraction
	}
	return found, gap, true
}

// separate returns the axis of greatest separation, with B at an offset.
//
// GJK needs the cores apart, so if they overlap B is lifted clear along the last axis. Doing that again from each result
// descends to a local minimum of penetration, which takes the place of EPA.
func (p *pair) separate(offset vec) axis {
	const clearance, mostLifts = 0.004, 4
	if len(p.a.Faces)+len(p.b.Faces) == 0 {
		return p.separateRounds(offset)
	}
	c, radii := p.cache, p.a.Radius+p.b.Radius
	var found axis
	for range mostLifts {
		lift := c.normal.Scale(c.lift)
		between, witness, apart := p.distance(offset.Add(lift))
		settled := false
		if apart {
			distance := between.Length()
			normal := between.Scale(1 / distance).Narrow()
			found = axis{normal: normal, separation: float32(distance) - lift.Dot(normal) - radii, witness: witness, witnessed: true}
			settled = c.lift == 0 && distance > clearance/4 || normal.Dot(c.normal) > 0.999
		} else {
			found = p.bestFace(offset)
		}
		if c.normal, c.lift = found.normal, max(clearance-found.separation-radii, 0); settled {
			break
		}
	}
	return found
}

// bestFace is the separating axis test, on the faces' normals and the last axis.
func (p *pair) bestFace(offset vec) axis {
	best := axis{separation: -math.MaxFloat32}
	try := func(normal vec) {
		_, highest := p.a.Support(normal)
		if separation := p.lowestOfB(normal) + offset.Dot(normal) - highest - p.a.Radius - p.b.Radius; separation > best.separation {
			best.normal, best.separation = normal, separation
		}
	}
	if p.cache.normal != (vec{}) {
		try(p.cache.normal)
	}
	for i := range p.a.Faces {
		try(p.a.Faces[i].Normal)
	}
	for i := range p.b.Faces {
		try(p.bToA.Direction(p.b.Faces[i].Normal).Invert())
	}
	return best
}

// separateRounds is separate for spheres and capsules.
func (p *pair) separateRounds(offset vec) axis {
	a, b := p.a.Vertices, p.b.Vertices
	onA, onB := a[0], p.bToA.Point(b[0]).Add(offset)
	if len(a)+len(b) > 2 {
		end := p.bToA.Point(b[len(b)-1]).Add(offset)
		first, second := collide.ClosestBetweenSegments(collide.Widen(onA), collide.Widen(a[len(a)-1]), collide.Widen(onB), collide.Widen(end))
		onA, onB = first.Narrow(), second.Narrow()
	}
	between := onB.Sub(onA)
	normal := unit(between)
	if between.Dot(between) < 1e-12 {
		normal = unit(a[len(a)-1].Sub(a[0]).Cross(p.bToA.Direction(b[len(b)-1].Sub(b[0]))))
		if normal.Dot(normal) < 0.5 {
			normal = vec{X: 0.6, Y: 0.8}
		}
	}
	return axis{normal: normal, separation: between.Dot(normal) - p.a.Radius - p.b.Radius, witness: onB.Sub(offset), witnessed: true}
}

// preferGrazedFace replaces an axis that would stop B, if B is really sliding along the plane of one of A's faces. That is
// the ghost collision at a seam between two colliders. It reports whether it did.
func (p *pair) preferGrazedFace(found *axis, move vec) bool {
	closing := -found.normal.Dot(move)
	if closing < 1e-4 || found.separation < -slop {
		return false
	}
	for i := range p.a.Faces {
		f := &p.a.Faces[i]
		if -f.Normal.Dot(move) > closing/2+slop || f.Normal.Dot(found.normal) > 0.9999 {
			continue
		}
		if separation := p.lowestOfB(f.Normal) - p.b.Radius - f.Offset; separation > -min(slop, p.b.Inner/4) && separation < Margin {
			*found = axis{normal: f.Normal, separation: separation}
			p.cache.normal = f.Normal
			return true
		}
	}
	return false
}
