package polyline

import (
	"testing"

	"github.com/facet3d/facet/geom"
)

// rightAngle has segments of 3, 0 and 4. The one that closes it is 5.
func rightAngle() *Line {
	l := &Line{}
	for _, p := range []geom.Vector3{{}, {X: 3}, {X: 3}, {X: 3, Y: 4}} {
		l.Add(p)
	}
	return l
}

func TestADistanceIsClampedToAnOpenLineAndWrapsRoundALoop(t *testing.T) {
	open := rightAngle()
	loop := rightAngle()
	loop.Close()
	for distance, want := range map[float64][2]Location{
		-1: {{0, 0}, {3, 11}},
		3:  {{2, 3}, {2, 3}},
		9:  {{3, 7}, {3, 9}},
		25: {{3, 7}, {0, 1}},
	} {
		if got := [2]Location{open.AtDistance(distance), loop.AtDistance(distance)}; got != want {
			t.Errorf("%v is at %v, want %v", distance, got, want)
		}
	}
}

func TestTheTangentSkipsSegmentsOfNoLength(t *testing.T) {
	l := rightAngle()
	for vertex, want := range []geom.Vector3{{X: 1}, {Y: 1}, {Y: 1}, {Y: 1}} {
		if got := l.Tangent(l.AtVertex(vertex)); got != want {
			t.Errorf("the tangent at vertex %d is %v, want %v", vertex, got, want)
		}
	}
}

func TestTheEarliestOfEquallyClosePointsWins(t *testing.T) {
	closest, distance := rightAngle().Closest(geom.Vector3{X: 1.5, Y: 1.5})
	if closest != (geom.Vector3{X: 1.5}) || distance != 1.5 {
		t.Errorf("the closest is %v, at %v", closest, distance)
	}
}
