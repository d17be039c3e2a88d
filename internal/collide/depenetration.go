package collide

import (
	"math"
	"slices"
)

// The budget of each stage of [Depenetrator.Solve], in probes: overlap tests of the mover at a trial offset.
const (
	projectionProbes = 8
	marchProbes      = 48
	bisectionProbes  = 8
	refinementProbes = 24
)

// How many pairs of primitives a probe compares for depth, before it settles for any that overlap.
const (
	anyContact     = 0
	deepContact    = 64
	deepestContact = math.MaxInt
)

// A Depenetrator moves a mover out of an obstacle. The zero value is ready, and reuses its memory.
type Depenetrator struct {
	obstacle Obstacle
	slop     float64
	last     Probe // The latest.
	probes   int   // How many this call has made.

	contacts []pair
	planes   []halfSpace // One for each contact.
	rays     []searchRay
}

// Hints are directions, of any length, along which a mover may well come free.
type Hints struct {
	Likeliest Vec       // Such as from the obstacle's centre to the mover's.
	Axes      [2][3]Vec // Tried both ways. Zero ones are skipped.
}

// Relax pushes the mover out of its deepest contact, again and again, until none is deeper than slop: a
// Gauss-Seidel iteration. It returns the total push, and the depth that is left if that did not converge.
// Unlike Solve, it does not look beyond the contacts, so a mover that is squeezed stays where it is.
func (d *Depenetrator) Relax(o Obstacle, slop float64) (offset Vec, residual float64) {
	const iterations = 24
	d.begin(o, slop)
	defer d.end()
	for range iterations {
		if d.separatedAt(offset, deepestContact) {
			return offset, 0
		}
		offset = offset.Add(d.last.normal.Scale(d.last.depth))
	}
	return offset, d.last.depth
}

// Solve returns a translation after which no contact is deeper than slop, which must be positive.
//
// The shortest one is the point nearest to the origin outside a union of convex sets, a problem with many
// local minima. So this is iterative depenetration with a fixed budget. It is exact where one contact decides,
// or one flat face however it is triangulated, and near the shortest for a shallow overlap.
func (d *Depenetrator) Solve(o Obstacle, slop float64, hints Hints) Vec {
	d.begin(o, slop)
	defer d.end()
	if d.separatedAt(Vec{}, deepContact) {
		return Vec{}
	}
	first := d.last

	// No shorter translation ends this contact, so one that ends all the others too is the minimum.
	push := first.normal.Scale(first.depth)
	if d.separatedAt(push, deepContact) {
		return push
	}

	limit := math.Inf(1)
	best, found := d.project(&first)
	if found {
		limit = best.Length() + slop
	}
	d.aimRays(&first, &hints)
	if shorter, ok := d.march(limit); ok {
		best = shorter
	}
	return d.refine(best)
}

func (d *Depenetrator) begin(o Obstacle, slop float64) {
	d.obstacle = o
	d.slop = slop
	d.probes = 0
}

func (d *Depenetrator) end() { d.obstacle = nil }

// separatedAt probes an offset, and leaves what it found in d.last.
func (d *Depenetrator) separatedAt(offset Vec, patience int) bool {
	d.probes++
	d.last = Probe{Offset: offset, patience: patience, slop: d.slop}
	d.obstacle.Probe(&d.last)
	return d.last.separated()
}

// project collects contact planes, starting with those of the first probe and the latest, until the shortest
// translation that satisfies them all separates. That solves corners and creases, but can be misled by the
// internal edges of a mesh.
func (d *Depenetrator) project(first *Probe) (offset Vec, ok bool) {
	d.contacts = append(d.contacts[:0], first.pair)
	d.planes = append(d.planes[:0], first.contactPlane())
	for range projectionProbes {
		d.contacts = append(d.contacts, d.last.pair)
		d.planes = append(d.planes, d.last.contactPlane())
		offset, ok = minimumNorm(d.planes, d.slop/4)
		if !ok || d.separatedAt(offset, deepContact) {
			return offset, ok
		}
	}
	return offset, false
}

// refine shortens a translation that separates, towards a local minimum, by sequential convex programming.
// Each round replaces every contact with its tangent plane as seen from the translation so far, which therefore
// satisfies them all, and takes the shortest translation that does.
func (d *Depenetrator) refine(best Vec) Vec {
	const leastGain = 1e-3
	d.contacts = d.contacts[:0]
	d.planes = d.planes[:0]
	for range refinementProbes {
		next, ok := minimumNorm(d.planes, d.slop/4)
		if !ok || next.Length() >= best.Length()*(1-leastGain) {
			break
		}
		if d.separatedAt(next, deepContact) {
			best = next
			d.planes = d.planes[:0]
		} else {
			d.contacts = append(d.contacts, d.last.pair)
		}
		// On a crease the tangent is ambiguous. From a little further out, it is that of the side facing best.
		viewpoint := best.Scale(1 + 1e-4)
		for i := len(d.planes); i < len(d.contacts); i++ {
			d.planes = append(d.planes, d.contacts[i].tangentPlane(viewpoint))
		}
	}
	return best
}

// A searchRay is a line of translations from zero.
type searchRay struct {
	direction Vec     // Of length 1.
	blocked   float64 // The last distance known to overlap.
	next      float64 // The distance to probe next.
	stride    float64 // The last step of an exponential search, or 0.
}

// primaryRays is how many rays, from the first, march keeps once its budget is spent.
const primaryRays = 5

// aimRays chooses the directions for march, the most promising first. The face normals of the contacts are
// among them, which makes the result exact on a flat mesh whatever its internal edges suggest.
func (d *Depenetrator) aimRays(first *Probe, hints *Hints) {
	d.rays = d.rays[:0]
	aim := func(direction Vec) {
		direction = direction.Unit()
		same := func(r searchRay) bool { return r.direction.Dot(direction) > 1-1e-9 }
		if direction != (Vec{}) && !slices.ContainsFunc(d.rays, same) {
			d.rays = append(d.rays, searchRay{direction: direction, next: first.exitDistance(direction)})
		}
	}
	aimBothWays := func(axis Vec) {
		aim(axis)
		aim(axis.Scale(-1))
	}
	aim(hints.Likeliest)
	for i := range d.contacts {
		for _, s := range [...]*Shape{&d.contacts[i].other, &d.contacts[i].mover} {
			if s.core == triangle {
				aimBothWays(s.normal())
			}
		}
	}
	for _, plane := range d.planes {
		aim(plane.normal)
	}
	for _, axes := range hints.Axes {
		for _, axis := range axes {
			aimBothWays(axis)
		}
	}
}

// march returns the shortest translation along the rays that separates, if that is shorter than limit. It
// always advances the ray that is least far along, to just past the contact that blocks it.
//
// A deep overlap of fine meshes would take as many such steps as it has triangles. So once the budget is spent,
// the primary rays go on by exponential search, which ends because every obstacle is finite.
func (d *Depenetrator) march(limit float64) (offset Vec, ok bool) {
	for step := 0; ; step++ {
		if step == marchProbes {
			d.rays = d.rays[:min(len(d.rays), primaryRays)]
		}
		ray := d.shortestRay()
		distance := min(ray.next, limit)
		offset = ray.direction.Scale(distance)
		separated := distance < limit && d.separatedAt(offset, anyContact)
		if separated || distance == limit {
			if step > marchProbes {
				return d.bisectRays(distance)
			}
			return offset, separated
		}
		advance := d.last.exitDistance(ray.direction)
		if step >= marchProbes {
			advance = max(advance, 2*ray.stride)
			ray.stride = advance
		}
		ray.blocked = ray.next
		ray.next += advance
	}
}

func (d *Depenetrator) shortestRay() *searchRay {
	shortest := &d.rays[0]
	for i := range d.rays {
		if d.rays[i].next < shortest.next {
			shortest = &d.rays[i]
		}
	}
	return shortest
}

// bisectRays takes back what an exponential search overshot by. Each ray that separates at the shortest
// distance so far is bisected in turn. It reports whether any did.
func (d *Depenetrator) bisectRays(distance float64) (offset Vec, ok bool) {
	for i := range d.rays {
		ray := &d.rays[i]
		if d.separatedAt(ray.direction.Scale(distance), anyContact) {
			distance = d.bisect(ray, distance)
			offset = ray.direction.Scale(distance)
			ok = true
		}
	}
	return offset, ok
}

// bisect shortens a distance along a ray at which the mover is separate.
func (d *Depenetrator) bisect(ray *searchRay, free float64) float64 {
	blocked := min(ray.blocked, free)
	for range bisectionProbes {
		middle := (blocked + free) / 2
		if d.separatedAt(ray.direction.Scale(middle), anyContact) {
			free = middle
		} else {
			blocked = middle
		}
	}
	// So near the surface few contacts are left, and the exit from the deepest is likely to be the exact answer.
	if !d.separatedAt(ray.direction.Scale(blocked), deepestContact) {
		exit := blocked + d.last.exitDistance(ray.direction)
		if exit < free && d.separatedAt(ray.direction.Scale(exit), anyContact) {
			free = exit
		}
	}
	return free
}
