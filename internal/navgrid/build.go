package navgrid

import (
	"iter"
	"math"
	"slices"

	"github.com/facet3d/facet/geom"
)

// A World answers the collision queries of Build. Its capsules are upright, and their height
// includes their caps.
type World interface {
	// Raycast returns the first hit along a segment.
	Raycast(from, to geom.Vector3) (Hit, bool)
	// CapsuleOverlaps reports whether a capsule overlaps anything.
	CapsuleOverlaps(center geom.Vector3, height, radius float32) bool
	// CapsuleSweepHits reports whether a capsule hits anything as its centre moves along a segment.
	CapsuleSweepHits(from, to geom.Vector3, height, radius float32) bool
}

// A Hit is where a ray met a surface.
type Hit struct {
	Position, Normal geom.Vector3
	Slope            float32 // The angle of Normal from +Y, in radians.
	Inside           bool    // The ray began inside the shape, or behind the triangle.
}

// An Agent is the upright capsule that a grid is built for. Its fields are positive and finite.
type Agent struct {
	Radius, Height float32
	StepHeight     float32
	SlopeLimit     float32 // In radians, below π/2.
}

// MaxColumns limits the columns of a Lattice. As grid points, one floor of this many takes over 2 GB.
const MaxColumns = 1 << 22

// A Lattice is a square array of vertical columns, centred in an area.
type Lattice struct {
	area         geom.Box
	spacing      float32
	width, depth int // Along X and Z.
}

// NewLattice fits columns at a spacing into an area, which may be empty. It fails if the area is not
// finite, or needs more than MaxColumns.
func NewLattice(area geom.Box, spacing float32) (Lattice, bool) {
	if area.Min.X > area.Max.X || area.Min.Y > area.Max.Y || area.Min.Z > area.Max.Z { // IsEmpty would accept NaN.
		return Lattice{}, true
	}
	size := area.Max.Sub(area.Min)
	width := max(math.Round(float64(size.X/spacing)), 1)
	depth := max(math.Round(float64(size.Z/spacing)), 1)
	if !size.IsFinite() || width*depth > MaxColumns {
		return Lattice{}, false
	}
	return Lattice{area, spacing, int(width), int(depth)}, true
}

// top returns the top of a column.
func (l *Lattice) top(x, z int) geom.Vector3 {
	first := l.area.Center().Sub(geom.NewVector3(float32(l.width-1), 0, float32(l.depth-1)).Scale(l.spacing / 2))
	return geom.NewVector3(first.X+float32(x)*l.spacing, l.area.Max.Y, first.Z+float32(z)*l.spacing)
}

// tolerance lets ground that is exactly at a limit pass, despite rounding.
const tolerance = 0.005

// A builder finds where an agent can stand and walk in a world.
type builder struct {
	Agent
	world World

	// The body is the capsule that must be clear. It floats, so that steps and slopes pass below it.
	// A squat agent has no height to spare for that, so where its body is blocked it may use
	// raisedBody, as it would on a slope.
	body, raisedBody capsule
	legs             capsule // Almost a line, from a step above the ground up into the body.

	points []groundPoint
	links  [][2]int32
}

// A capsule is an upright part of the agent.
type capsule struct {
	clearance      float32 // From the feet to its lowest point.
	height, radius float32
}

func (c capsule) center(feet geom.Vector3) geom.Vector3 {
	return feet.Add(geom.Vector3{Y: c.clearance + c.height/2})
}

func newBuilder(world World, a Agent) *builder {
	a.StepHeight += tolerance
	// A sphere that rests on the steepest slope has its lowest point this far above the ground below it.
	slopeGap := a.Radius * float32(1/math.Cos(float64(a.SlopeLimit))-1)
	clearance := min(a.StepHeight+slopeGap, max(a.Height-2*a.Radius, a.StepHeight))
	body := capsule{clearance, max(a.Height-clearance, 2*a.Radius), a.Radius}
	return &builder{
		Agent:      a,
		world:      world,
		body:       body,
		raisedBody: capsule{max(clearance, a.StepHeight+min(slopeGap, a.Radius)), body.height, a.Radius},
		legs:       capsule{a.StepHeight, clearance + a.Radius - a.StepHeight, tolerance / 1000},
	}
}

// A column is a range of a builder's points, one for each floor.
type column struct{ first, end int32 }

// Build casts rays down each column of a lattice, and returns a point wherever the agent can stand,
// on every floor. Each link is a pair of points in neighbouring columns, diagonals included, between
// which the agent can walk.
func Build(world World, agent Agent, lattice Lattice) (points []geom.Vector3, links [][2]int32) {
	b := newBuilder(world, agent)
	width := lattice.width
	columns := make([]column, width*lattice.depth)
	for i := range columns {
		x, z := i%width, i/width
		columns[i] = b.sampleColumn(lattice.top(x, z), lattice.area.Min.Y)
		// The four neighbours that are already sampled. The other four link back when their turn comes.
		for _, n := range [...]struct{ x, z int }{{x - 1, z}, {x - 1, z - 1}, {x, z - 1}, {x + 1, z - 1}} {
			if n.x >= 0 && n.x < width && n.z >= 0 {
				b.linkColumns(columns[i], columns[n.z*width+n.x])
			}
		}
	}
	points = make([]geom.Vector3, len(b.points))
	for i, p := range b.points {
		points[i] = p.position
	}
	return points, b.links
}

// sampleColumn adds a point wherever the agent can stand, from top down to a height.
func (b *builder) sampleColumn(top geom.Vector3, bottom float32) column {
	top.Y += tolerance
	bottom -= tolerance
	first := len(b.points)
	add := func(p groundPoint) {
		sameFloor := func(q groundPoint) bool { return q.position.Distance(p.position) <= b.StepHeight }
		inRange := bottom <= p.position.Y && p.position.Y <= top.Y
		if inRange && !slices.ContainsFunc(b.points[first:], sameFloor) && b.canStand(p) {
			b.points = append(b.points, p)
		}
	}
	for p := range b.groundBelow(top, bottom) {
		add(p)
	}
	for _, offset := range b.footOffsets() { // The central ray may have fallen through a crack.
		for beside := range b.groundBelow(top.Add(offset), bottom) {
			if p, ok := b.straddle(beside, top, offset); ok {
				add(p)
			}
		}
	}
	return column{int32(first), int32(len(b.points))}
}

// groundBelow yields the walkable ground on a vertical line, from top down to a height.
func (b *builder) groundBelow(top geom.Vector3, bottom float32) iter.Seq[groundPoint] {
	return func(yield func(groundPoint) bool) {
		for end := geom.NewVector3(top.X, bottom, top.Z); top.Y > bottom; {
			hit, ok := b.world.Raycast(top, end)
			if !ok || b.walkable(hit) && !yield(groundPoint{hit.Position, hit.Normal}) {
				return
			}
			// Ground within the agent's height below the hit has no headroom, so skip it.
			top.Y = min(hit.Position.Y-b.Height, math.Nextafter32(top.Y, bottom))
		}
	}
}

// fits reports whether the agent's body and legs both pass a test.
func (b *builder) fits(isClear func(capsule) bool) bool {
	return (isClear(b.body) || b.raisedBody != b.body && isClear(b.raisedBody)) && isClear(b.legs)
}

func (b *builder) canStand(p groundPoint) bool {
	return b.fits(func(c capsule) bool { return !b.world.CapsuleOverlaps(c.center(p.position), c.height, c.radius) })
}

// linkColumns links each point of a column to the one in another column that a walk ends at, if any.
func (b *builder) linkColumns(from, to column) {
	if to.first == to.end {
		return
	}
	for i := from.first; i < from.end; i++ {
		end, ok := b.walk(b.points[i], b.points[to.first].position)
		for j := to.first; ok && j < to.end; j++ {
			if end.position.Distance(b.points[j].position) <= b.StepHeight {
				b.links = append(b.links, [2]int32{i, j})
			}
		}
	}
}
