package facet_test

import (
	"math"
	"testing"

	"github.com/facet3d/facet"
)

// rightAngle has edges of 3 and 4, and a closing one of 5.
func rightAngle(closed bool) *facet.Path {
	path := facet.NewPath("path", vec(0, 0, 0), vec(3, 0, 0), vec(3, 4, 0))
	path.Closed = closed
	return path
}

func TestPathIsMeasuredInTheWorld(t *testing.T) {
	path := rightAngle(false)
	wantNumber(t, "the open length", path.Length(), 7)
	wantVector(t, "before the start", path.PositionAt(-1), vec(0, 0, 0))
	wantVector(t, "on the second edge", path.PositionAt(5), vec(3, 2, 0))
	wantVector(t, "past the end", path.PositionAt(9), vec(3, 4, 0))

	path.Closed = true
	path.SetLocalScale(2, 2, 2)
	path.Move(0, 0, 1)
	wantNumber(t, "the closed length", path.Length(), 24)
	wantVector(t, "before the start", path.PositionAt(-5), vec(3, 4, 1))
	wantVector(t, "in the second lap", path.PositionAt(25), vec(1, 0, 1))
	if path.HopCount() != 3 || len(path.Points()) != 3 || rightAngle(false).HopCount() != 2 {
		t.Errorf("the closed path has %d hops and the points %v", path.HopCount(), path.Points())
	}
}

func TestPathClosestPositionCountsTheClosingEdge(t *testing.T) {
	closest, along := rightAngle(false).ClosestPosition(vec(1.5, 2, 7))
	wantVector(t, "the closest on the open path", closest, vec(3, 2, 0))
	wantNumber(t, "its distance", along, 5)
	closest, along = rightAngle(true).ClosestPosition(vec(1.5, 2, 7))
	wantVector(t, "the closest on the closed path", closest, vec(1.5, 2, 0))
	wantNumber(t, "its distance", along, 9.5)
}

func TestClonedPathOwnsItsPoints(t *testing.T) {
	path := rightAngle(true)
	path.Length()
	clone := path.Clone().(*facet.Path)
	if clone.Get("2").Parent() != facet.INode(clone) {
		t.Errorf("a cloned point's parent is a %T", clone.Get("2").Parent())
	}
	clone.Get("2").Unparent()
	wantNumber(t, "the clone's length", clone.Length(), 6)
	wantNumber(t, "the original's length", path.Length(), 12)
}

func TestStepperWrapsFromPointToPoint(t *testing.T) {
	for _, closed := range []bool{false, true} {
		s := facet.NewPathStepper(rightAngle(closed))
		want := func(index int, start, end bool) {
			t.Helper()
			if s.Index() != index || s.AtStart() != start || s.AtEnd() != end {
				t.Errorf("closed %v: at %d, start %v, end %v", closed, s.Index(), s.AtStart(), s.AtEnd())
			}
		}
		s.Prev()
		want(2, false, true)
		wantVector(t, "the last point", s.CurrentWorldPosition(), vec(3, 4, 0))
		s.Next()
		want(0, true, false)
		s.Advance(4)
		s.Prev()
		want(1, false, false)
		wantNumber(t, "the distance", s.Distance(), 3)
	}
}

func TestStepperKeepsItsSpeedOverUnevenPoints(t *testing.T) {
	path := facet.NewPath("", vec(0, 0, 0), vec(0, 0, 0), vec(0.01, 0, 0), vec(7, 0, 0), vec(7, 0, 0), vec(10, 0, 0), vec(10, 0, 0))
	s := facet.NewPathStepper(path)
	path.Move(0, 9, 0) // The stepper has its own copy.
	for step := float32(1); step <= 40; step++ {
		wantVector(t, "the position", s.Advance(0.3), vec(min(0.3*step, 10), 0, 0))
		wantVector(t, "the direction", s.Direction(), vec(1, 0, 0))
		if s.AtEnd() != (step > 33) {
			t.Errorf("at step %v, AtEnd is %v", step, s.AtEnd())
		}
	}
	wantVector(t, "a quarter of the way", s.ProgressToWorldPosition(0.25), vec(2.5, 0, 0))
	wantVector(t, "twice the way", s.ProgressToWorldPosition(2), vec(10, 0, 0))
	s.Advance(-99)
	if !s.AtStart() {
		t.Error("going back does not reach the start")
	}
	s.SetDistance(s.Length())
	if !s.AtEnd() {
		t.Error("the whole length does not reach the end")
	}
	if n := testing.AllocsPerRun(5, func() { s.Advance(-1); path.PositionAt(1) }); n != 0 {
		t.Errorf("a step allocates %v times", n)
	}
}

func TestStepperReachesAnEndByTheDistanceThatItReports(t *testing.T) {
	for x := float32(1); x < 40; x++ {
		s := facet.NewPathStepper(facet.NewPath("", vec(0, 0, 0), vec(0.1, 0.2, 0), vec(x, 1, 0), vec(x, 7, 0.3)))
		s.Advance(s.Length())
		if !s.AtEnd() {
			t.Errorf("%v: the whole length does not reach the end", x)
		}
		s.Advance(-0.7)
		s.Advance(-s.Distance())
		if !s.AtStart() {
			t.Errorf("%v: the way back does not reach the start", x)
		}
		s.Advance(0.3)
		s.Advance(s.Length() - s.Distance())
		if !s.AtEnd() {
			t.Errorf("%v: the rest of the way does not reach the end", x)
		}
		s.Advance(-1e-7)
		if s.AtEnd() {
			t.Errorf("%v: a small step back does not leave the end", x)
		}
	}
}

func TestPathsWithNoLengthGiveNoNaN(t *testing.T) {
	p := vec(1, 2, 3)
	for count, want := range []facet.Vector3{{}, p, p} {
		for _, closed := range []bool{false, true} {
			path := facet.NewPath("", []facet.Vector3{p, p}[:count]...)
			path.Closed = closed
			s := facet.NewPathStepper(path)
			s.Prev()
			s.Next()
			closest, _ := path.ClosestPosition(up)
			for _, got := range []facet.Vector3{path.PositionAt(1), closest, s.Advance(1), s.ProgressToWorldPosition(0.5)} {
				wantVector(t, "the position", got, want)
			}
			if !s.AtEnd() || !s.Direction().IsZero() {
				t.Errorf("%d points: AtEnd is %v, and the direction %v", count, s.AtEnd(), s.Direction())
			}
		}
	}
	for _, none := range []facet.IPath{nil, (*facet.Path)(nil), (*facet.GridPath)(nil)} {
		wantVector(t, "a step on no path", facet.NewPathStepper(none).Advance(1), facet.Vector3{})
	}
}

func TestPathsKeepNaNOut(t *testing.T) {
	bad := float32(math.NaN())
	path := rightAngle(false)
	s := facet.NewPathStepper(path)
	wantPanic(t, "point 1", func() { facet.NewPath("", up, vec(bad, 0, 0)) })
	wantPanic(t, "finite", func() { path.PositionAt(bad) })
	wantPanic(t, "finite", func() { path.ClosestPosition(vec(0, bad, 0)) })
	wantPanic(t, "finite", func() { s.Advance(bad) })
	wantPanic(t, "finite", func() { s.ProgressToWorldPosition(bad) })
	path.Get("1").Move(bad, 0, 0)
	wantNumber(t, "the length without that point", path.Length(), 5)
}
