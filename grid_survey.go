package facet

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strconv"
)

// GridOptions describe the agent that [NewGridOver] lays a grid for. Lengths are in the world's units.
type GridOptions struct {
	Spacing    float32 // Between points, along X and Z. Zero means 1.
	Radius     float32 // Of the agent, an upright capsule. Zero means 0.4.
	Height     float32 // Of the agent. Zero means 1.8.
	StepHeight float32 // The highest step that it takes, up or down. Zero means 0.3.
	SlopeLimit float32 // The steepest ground that it walks on, in radians. Zero means π/4.

	Query *QueryOptions // The colliders that are ground and obstacles. Nil means all of them.
}

const (
	maxGridColumns = 1 << 22 // A storey of this many points takes over 2 GB.
	surveySlack    = 0.005   // Lets ground that is just at a limit pass, despite rounding.
)

// A survey finds where an agent can stand and walk in a scene.
type survey struct {
	GridOptions
	scene *Scene

	// The body must be clear. It floats, so that steps and slopes pass below it. A squat agent has no
	// height to spare for that, so where its body is not clear it may ride higher, as it would on a slope.
	body, ridingBody bodyPart
	legs             bodyPart // Fill the gap from a step above the ground to the body, and have next to no width.
	overlaps         []Collision
}

// A bodyPart is an upright capsule that moves with the agent.
type bodyPart struct {
	lift, height, radius float32 // The lift is from the feet to its lowest point.
}

func (p bodyPart) centre(feet Vector3) Vector3 { return feet.Add(Vector3{Y: p.lift + p.height/2}) }

// NewGridOver returns a grid over the ground, among a scene's colliders, that lies within a box in the
// world. It has a point wherever the agent can stand, on every storey, and links each to those of its
// eight neighbours that the agent can walk to. Points are named by number and placed in the world, so
// add the grid to a parent that has no transform, or to none. Later changes to the scene do not change it.
//
// A nil options means the defaults. It panics if an option is negative or not finite, if the slope
// limit is π/2 or more, or if area is not finite or more than 4,194,304 squares of the spacing.
func NewGridOver(name string, scene *Scene, area Box, options *GridOptions) *Grid {
	s := newSurvey(scene, options)
	grid := NewGrid(name)
	width, depth := s.columns(area)
	// The points are centred in the area, and so keep off its rim.
	corner := area.Center().Sub(NewVector3(float32(width-1), 0, float32(depth-1)).Scale(s.Spacing / 2))
	columns := make([][]surveyed, width*depth)
	count := 0
	for i := range columns {
		x, z := i%width, i/width
		top := NewVector3(corner.X+float32(x)*s.Spacing, area.Max.Y, corner.Z+float32(z)*s.Spacing)
		for _, f := range s.storeys(top, area.Min.Y) {
			point := NewGridPoint(strconv.Itoa(count))
			point.position = f.position
			grid.adopt(&point.Node, nil)
			columns[i] = append(columns[i], surveyed{f, point})
			count = count + 1
		}
		for _, back := range [...]struct{ x, z int }{{x - 1, z}, {x - 1, z - 1}, {x, z - 1}, {x + 1, z - 1}} {
			if back.x >= 0 && back.x < width && back.z >= 0 {
				s.link(columns[i], columns[back.z*width+back.x])
			}
		}
	}
	return grid
}

// A surveyed point is one that the grid has been given.
type surveyed struct {
	foothold
	point *GridPoint
}

func newSurvey(scene *Scene, options *GridOptions) *survey {
	if scene == nil {
		misuse("a grid cannot be laid over a nil scene")
	}
	o := *cmp.Or(options, &GridOptions{})
	for _, value := range [...]float32{o.Spacing, o.Radius, o.Height, o.StepHeight, o.SlopeLimit} {
		if !(value >= 0 && value <= math.MaxFloat32) || o.SlopeLimit >= math.Pi/2 {
			misuse("grid options must be finite and not negative, with a slope limit below π/2 radians: %+v", o)
		}
	}
	o.Spacing = cmp.Or(o.Spacing, 1)
	o.Radius = cmp.Or(o.Radius, 0.4)
	o.Height = cmp.Or(o.Height, 1.8)
	o.StepHeight = cmp.Or(o.StepHeight, 0.3) + surveySlack
	o.SlopeLimit = cmp.Or(o.SlopeLimit, math.Pi/4)
	o.Query = shallow(cmp.Or(o.Query, &QueryOptions{}))
	o.Query.SkipMTV = true // It matters only whether the agent fits.

	// A ball that rests on a slope has its lowest point this far above the ground below it.
	onSlope := o.Radius * float32(1/math.Cos(float64(o.SlopeLimit))-1)
	lift := min(o.StepHeight+onSlope, max(o.Height-2*o.Radius, o.StepHeight))
	body := bodyPart{lift, max(o.Height-lift, 2*o.Radius), o.Radius}
	return &survey{
		GridOptions: o, scene: scene, body: body,
		ridingBody: bodyPart{max(lift, o.StepHeight+min(onSlope, o.Radius)), body.height, o.Radius},
		legs:       bodyPart{o.StepHeight, lift + o.Radius - o.StepHeight, surveySlack / 1000},
	}
}

// columns returns how many points fit in an area, along X and along Z.
func (s *survey) columns(area Box) (width, depth int) {
	if area.Min.X > area.Max.X || area.Min.Y > area.Max.Y || area.Min.Z > area.Max.Z { // IsEmpty would let NaN by.
		return 0, 0
	}
	size := area.Max.Sub(area.Min)
	along := func(length float32) float64 { return max(math.Round(float64(length/s.Spacing)), 1) }
	if !size.IsFinite() || along(size.X)*along(size.Z) > maxGridColumns {
		misuse("the area %v must be finite, and at most %d squares of the spacing %v", area, maxGridColumns, s.Spacing)
	}
	return int(along(size.X)), int(along(size.Z))
}

// storeys returns where the agent can stand, from a position down to a height.
func (s *survey) storeys(top Vector3, bottom float32) (found []foothold) {
	top.Y = top.Y + surveySlack
	bottom = bottom - surveySlack
	take := func(f foothold) {
		known := slices.ContainsFunc(found, func(other foothold) bool { return other.position.Distance(f.position) <= s.StepHeight })
		if !known && bottom <= f.position.Y && f.position.Y <= top.Y && s.hasRoom(f) {
			found = append(found, f)
		}
	}
	for f := range s.grounds(top, bottom) {
		take(f)
	}
	for _, offset := range s.stances() { // The line itself may fall through a crack.
		for beside := range s.grounds(top.Add(offset), bottom) {
			if f, ok := s.straddle(beside, top, offset); ok {
				take(f)
			}
		}
	}
	return found
}

// grounds yields the walkable ground on a line, from a position down to a height.
func (s *survey) grounds(top Vector3, bottom float32) iter.Seq[foothold] {
	return func(yield func(foothold) bool) {
		for end := NewVector3(top.X, bottom, top.Z); top.Y > bottom; {
			hit, ok := s.scene.Raycast(top, end, s.Query)
			if !ok || s.walkable(hit) && !yield(foothold{hit.Position, hit.Normal}) {
				return
			}
			// Whatever was hit leaves no headroom for ground that is nearer below it than this.
			top.Y = min(hit.Position.Y-s.Height, math.Nextafter32(top.Y, bottom))
		}
	}
}

// fits reports whether the agent's legs and body pass a test.
func (s *survey) fits(isClear func(bodyPart) bool) bool {
	return (isClear(s.body) || s.ridingBody != s.body && isClear(s.ridingBody)) && isClear(s.legs)
}

func (s *survey) hasRoom(f foothold) bool {
	return s.fits(func(p bodyPart) bool {
		s.overlaps = s.scene.AppendCapsuleOverlaps(s.overlaps[:0], p.centre(f.position), p.height, p.radius, s.Query)
		return len(s.overlaps) == 0
	})
}

// link connects each point of a column to the one in another column that a walk leads to, if any.
func (s *survey) link(from, to []surveyed) {
	if len(to) == 0 {
		return
	}
	for _, a := range from {
		end, ok := s.walk(a.foothold, to[0].position)
		for _, b := range to {
			if ok && end.position.Distance(b.position) <= s.StepHeight {
				a.point.Connect(b.point)
			}
		}
	}
}
