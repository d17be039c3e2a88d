package facet_test

import (
	"testing"
	"time"

	"github.com/facet3d/facet"
)

// BenchmarkTenTimesAsManyGridPoints compares a lattice of 100,000 points with one of 10,000.
func BenchmarkTenTimesAsManyGridPoints(b *testing.B) {
	type job func(grid *facet.Grid, p []*facet.GridPoint, side int) (timed func())
	run := func(name string, prepare job) {
		on := func(side int) func() time.Duration {
			grid, points := latticeOf(side)
			return func() time.Duration {
				timed := prepare(grid, points, side)
				start := time.Now()
				timed()
				return time.Since(start)
			}
		}
		b.Run(name, func(b *testing.B) { ratio(b, on(100), on(317)) })
	}
	run("corner to corner", func(_ *facet.Grid, p []*facet.GridPoint, _ int) func() {
		return func() { p[0].PathTo(p[len(p)-1]) }
	})
	run("1000 closest points and short routes", func(grid *facet.Grid, _ []*facet.GridPoint, _ int) func() {
		return func() {
			for i := range 1000 {
				at := vec(float32(i%90), 1, float32(i/12))
				grid.ClosestGridPoint(at).PathTo(grid.ClosestGridPoint(at.Add(vec(5, 0, 5))))
			}
		}
	})
	run("replace 100 points", func(_ *facet.Grid, p []*facet.GridPoint, _ int) func() {
		return func() {
			for i, old := range p[:100] {
				p[i] = facet.NewGridPoint("")
				old.ReplaceWith(p[i])
			}
		}
	})
	for name, margin := range map[string]float32{"merge neighbours": 1, "merge all": 1000} {
		run(name, func(_ *facet.Grid, _ []*facet.GridPoint, side int) func() {
			grid, _ := latticeOf(side)
			return func() { grid.MergeDuplicatePoints(margin) }
		})
	}
}
