package facet

// A PathStepper is a place on a path, which moves from point to point or by a distance. It follows
// the path as that lay in the world when it was given. On a path with no points, as in the zero
// value, positions are zero and the stepper is at both ends.
type PathStepper struct {
	line polyline
	at   station
}

// NewPathStepper returns a stepper at the start of a path, which may be nil.
func NewPathStepper(path IPath) *PathStepper {
	s := &PathStepper{}
	s.SetPath(path)
	return s
}

// SetPath puts the stepper at the start of a path, which may be nil.
func (s *PathStepper) SetPath(path IPath) {
	s.at = station{}
	s.line.clear()
	if path != nil && path != (*Path)(nil) {
		path.trace(&s.line)
	}
}

// Next goes to the point ahead. After the last comes the first, even on an open path.
func (s *PathStepper) Next() { s.SetIndex(s.at.corner + 1) }

// Prev goes to the point behind. Before the first comes the last, even on an open path.
func (s *PathStepper) Prev() {
	if s.onPoint() {
		s.SetIndex(s.at.corner - 1)
	} else {
		s.SetIndex(s.at.corner)
	}
}

func (s *PathStepper) onPoint() bool { return s.at == s.line.station(s.at.corner) }

// Index returns the number of the point that the stepper is on or, between two, of the one behind.
func (s *PathStepper) Index() int { return s.at.corner }

// SetIndex goes to a point. The numbers wrap, so −1 is the last.
func (s *PathStepper) SetIndex(index int) {
	if count := s.line.count(); count > 0 {
		s.at = s.line.station((index%count + count) % count)
	}
}

// AtStart reports whether the stepper is on the first point.
func (s *PathStepper) AtStart() bool { return s.at == station{} }

// AtEnd reports whether the stepper is on the last point.
func (s *PathStepper) AtEnd() bool { return s.at.corner >= s.line.count()-1 && s.onPoint() }

// Advance moves a distance in the world along the path, backwards if it is negative, and returns the
// new position. So Advance(speed*dt) keeps a constant speed, however the points are spaced. It goes
// round a closed path, and stops at the ends of an open one. It panics if distance is not finite.
func (s *PathStepper) Advance(distance float32) Vector3 {
	// Distance and Length are rounded. A step that reaches an end by their measure must not fall short.
	switch step := checkedDistance(distance); {
	case step == 0:
	case !s.line.closed && step < 0 && -distance >= s.Distance():
		s.SetIndex(0)
	case !s.line.closed && step > 0 && distance >= s.Length()-s.Distance():
		s.SetIndex(-1)
	default:
		s.at = s.line.locate(s.at.distance + step)
	}
	return s.CurrentWorldPosition()
}

// Distance returns how far along the path the stepper is, in the world's units.
func (s *PathStepper) Distance() float32 { return float32(s.at.distance) }

// SetDistance goes to where Advance would from the start.
func (s *PathStepper) SetDistance(distance float32) {
	checkedDistance(distance) // Before it moves.
	s.at = station{}
	s.Advance(distance)
}

// Length returns the length of the path in the world.
func (s *PathStepper) Length() float32 { return float32(s.line.length()) }

// CurrentWorldPosition returns where the stepper is.
func (s *PathStepper) CurrentWorldPosition() Vector3 { return s.line.position(s.at) }

// Direction returns the way that the path runs at the stepper, in the world and of length 1. It is
// zero if the path has no length.
func (s *PathStepper) Direction() Vector3 { return s.line.direction(s.at.corner) }

// ProgressToWorldPosition returns the place at a fraction of the path's length, which is held within
// 0 and 1. The stepper does not move. It panics if progress is NaN.
func (s *PathStepper) ProgressToWorldPosition(progress float32) Vector3 {
	return s.line.position(s.line.locate(checkedDistance(min(max(progress, 0), 1)) * s.line.length()))
}
