package navgrid

import (
	"math"
	"slices"
	"testing"

	"github.com/facet3d/facet/geom"
)

// A terrace is level ground whose height is a function of X. It has no obstacles.
type terrace func(x float32) float32

func (height terrace) Raycast(from, to geom.Vector3) (Hit, bool) {
	y := height(from.X)
	return Hit{Position: geom.NewVector3(from.X, y, from.Z), Normal: geom.Vector3{Y: 1}}, to.Y <= y && y <= from.Y
}

func (terrace) CapsuleOverlaps(geom.Vector3, float32, float32) bool   { return false }
func (terrace) CapsuleSweepHits(_, _ geom.Vector3, _, _ float32) bool { return false }

func TestBuildCentresItsPointsAndLinksNeighboursWithinAStep(t *testing.T) {
	// The columns are at X = 0.6 and 1.6, and Z = 0.5 and 1.5.
	lattice, _ := NewLattice(geom.Box{Min: geom.Vector3{Y: -1}, Max: geom.NewVector3(2.2, 1, 2)}, 1)
	for rise, wantLinks := range map[float32][][2]int32{
		0.25: {{1, 0}, {2, 0}, {2, 1}, {3, 2}, {3, 0}, {3, 1}},
		0.5:  {{2, 0}, {3, 1}},
	} {
		ground := terrace(func(x float32) float32 { return rise * float32(math.Floor(float64(x))) })
		points, links := Build(ground, Agent{Radius: 0.4, Height: 1.8, StepHeight: 0.3, SlopeLimit: math.Pi / 4}, lattice)
		if len(points) != 4 || points[3].Distance(geom.NewVector3(1.6, rise, 1.5)) > 1e-5 || !slices.Equal(links, wantLinks) {
			t.Errorf("a rise of %v has the points %v and the links %v, want %v", rise, points, links, wantLinks)
		}
	}
}
