package physics_test

import (
	"slices"
	"testing"
	"time"
)

// compare times the updates of two worlds in turn, and reports the ratio of their medians.
func compare(b *testing.B, baseline, subject func()) {
	var times [2][]float64
	b.ReportAllocs()
	times[0], times[1] = make([]float64, 0, 1<<16), make([]float64, 0, 1<<16)
	for b.Loop() {
		for i, update := range [...]func(){baseline, subject} {
			start := time.Now()
			update()
			times[i] = append(times[i], time.Since(start).Seconds()*1000)
		}
	}
	median := func(times []float64) float64 { return slices.Sorted(slices.Values(times))[len(times)/2] }
	b.ReportMetric(median(times[0]), "baseline-ms")
	b.ReportMetric(median(times[1]), "ms")
	b.ReportMetric(median(times[1])/median(times[0]), "ratio")
}

// settled returns the update of a world with so many bodies to a side, three deep, that are kept awake, and others that sleep.
func settled(b *testing.B, side, sleepers int) func() {
	l := newLab(b).withFloor()
	for i := range sleepers {
		l.body(cube(1), float32(100+2*(i%100)), 0.5, float32(2*(i/100)))
	}
	l.run(1)
	l.NoSleep = true
	for _, body := range l.pour(side, vec(0, 0, 0)) {
		body.SetDamping(0.5, 0.5)
	}
	l.run(8)
	return func() { l.Update(tick) }
}

func BenchmarkTenThousandSleepers(b *testing.B) {
	compare(b, settled(b, 13, 0), settled(b, 13, 10_000))
}

func BenchmarkTenTimesTheBodies(b *testing.B) { compare(b, settled(b, 13, 0), settled(b, 41, 0)) }
