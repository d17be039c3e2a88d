package navgrid

import (
	"slices"
	"testing"

	"github.com/facet3d/facet/geom"
)

func TestWeldingIsByDistanceAndNotTransitive(t *testing.T) {
	// Point 2 is near only to point 1, which is absorbed. Point 3 is in point 0's box, but not its sphere.
	points := []geom.Vector3{{}, {X: 1}, {X: 2}, {Y: 0.9, Z: 0.9}, {X: 2.5}}
	if got, want := Weld(points, 1), []Merge{{1, 0}, {4, 2}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
