package particle

import (
	"math"
	"testing"

	"github.com/facet3d/facet/geom"
)

func TestRandomIsSplitMix64(t *testing.T) {
	var r Random
	for _, want := range []uint64{0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4, 0x06c45d188009454f} { // The reference outputs for seed 0.
		if got := r.next(); got != want {
			t.Errorf("got %#x, want %#x", got, want)
		}
	}
}

func TestCountsIncludeBothEndsAndNoNegativeNumber(t *testing.T) {
	r := NewRandom(1, 2)
	seen := map[int]bool{}
	for range 200 {
		seen[r.count(2, -5)] = true
	}
	if len(seen) != 3 || !seen[0] || !seen[1] || !seen[2] {
		t.Errorf("got %v, want 0, 1 and 2", seen)
	}
}

func TestMotionMatchesNumericalIntegration(t *testing.T) {
	const steps, seconds = 100_000, 2.0
	for _, drag := range []float32{0, 1.5} {
		m := Motion{Velocity: geom.Vector3{Y: 4}, Acceleration: geom.Vector3{Y: -10}, Drag: drag}
		y, v := 0.0, 4.0
		for range steps {
			v += (-10 - float64(drag)*v) * seconds / steps
			y += v * seconds / steps
		}
		if got, _, _ := m.At(seconds); math.Abs(float64(got.Y)-y) > 1e-3 {
			t.Errorf("with a drag of %v it is at %v, want %v", drag, got.Y, y)
		}
	}
}

func TestALongStepEmitsOnlyWhatCanSurvive(t *testing.T) {
	// Bursts come at 0, 1, … 1000 seconds, so the latest are 0.5, 1.5, 2.5 … seconds old.
	for _, c := range []struct {
		maxParticles int
		lifetime     float32
		want         int
	}{{100, 3, 3}, {4, 100, 2}} {
		var emitter Emitter
		var ages []float64
		e := Emission{MinInterval: 1, MaxInterval: 1, MinCount: 2, MaxCount: 2, MaxParticles: c.maxParticles, MaxLifetime: c.lifetime}
		emitter.Advance(&e, 1000.5, func(b Burst) { ages = append(ages, b.Age) })
		if len(ages) != c.want || ages[0] != float64(c.want)-0.5 {
			t.Errorf("%+v: bursts of ages %v", c, ages)
		}
	}
}
