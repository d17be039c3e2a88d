package facet

import "strconv"

// An IPath is something that a [PathStepper] can follow: a [Path] or a [GridPath].
type IPath interface {
	Points() []Vector3
	Length() float32
	HopCount() int

	trace(line *polyline) // Replaces line with the path as it now lies in the world.
}

// A Path is a line through the positions of its children, in their order. They may be nodes of any
// kind; one whose position is not finite is passed over.
//
// Its methods measure it afresh, in the world. A [PathStepper] measures it once.
type Path struct {
	Node
	Closed bool // The last point leads back to the first.

	cache polyline // Only its memory is used again.
}

// NewPath returns an open path with a child at each point, in the path's own space. The children
// are named "0", "1" and so on. It panics if a point is not finite.
func NewPath(name string, points ...Vector3) *Path {
	p := &Path{}
	p.init(p, name)
	for i, point := range points {
		if !point.IsFinite() {
			misuse("point %d of path %q is %v", i, name, point)
		}
		child := NewNode(strconv.Itoa(i))
		child.position = point
		p.adopt(child, nil)
	}
	return p
}

func (p *Path) nodeType() NodeType { return NodeTypePath }

func (p *Path) duplicate() kind {
	clone := shallow(p)
	clone.cache = polyline{}
	return clone
}

func (p *Path) trace(line *polyline) {
	line.clear()
	for child := p.first; child != nil; child = child.next {
		line.add(child.WorldPosition())
	}
	if p.Closed {
		line.close()
	}
}

func (p *Path) traced() *polyline {
	p.trace(&p.cache)
	return &p.cache
}

// Points returns a new slice of the path's points, in the world.
func (p *Path) Points() []Vector3 { return p.traced().points() }

// Length returns the path's length in the world, with the closing edge if it is closed.
func (p *Path) Length() float32 { return float32(p.traced().length()) }

// HopCount returns the number of edges, with the closing one if the path is closed.
func (p *Path) HopCount() int { return p.traced().edges() }

// PositionAt returns the place in the world that lies a distance along the path. A closed path goes
// round, and an open one stops at its ends. A path with no points gives zero. It panics if distance
// is not finite.
func (p *Path) PositionAt(distance float32) Vector3 {
	line := p.traced()
	return line.position(line.locate(checkedDistance(distance)))
}

// ClosestPosition returns the place on the path that is nearest to a position, both in the world, and
// its distance along the path. A path with no points gives zeros. It panics if position is not finite.
func (p *Path) ClosestPosition(position Vector3) (closest Vector3, distance float32) {
	return p.traced().closest(checkedPosition(position))
}

// Paths returns the results that are paths.
func (f NodeFilter) Paths() []*Path { return resultsAs[*Path](f) }

func checkedDistance(distance float32) float64 {
	if !(Vector3{X: distance}).IsFinite() {
		misuse("a distance along a path must be finite, not %v", distance)
	}
	return float64(distance)
}

func checkedPosition(position Vector3) Vector3 {
	if !position.IsFinite() {
		misuse("a position must be finite, not %v", position)
	}
	return position
}
