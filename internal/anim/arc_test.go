package anim

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/facet3d/facet/geom"
)

func TestAnArcIsContinuousAndReachesItsEnds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const frames, speed = 200, 0.1 // Each rotation makes three turns.
	turn := func(angle float32) geom.Quaternion {
		axis := geom.NewVector3(random.Float32()-0.5, random.Float32()-0.5, random.Float32()-0.5)
		return geom.NewQuaternionFromAxisAngle(axis, angle)
	}
	weights := map[string]func(float32) float32{
		"rising":   func(x float32) float32 { return x },
		"falling":  func(x float32) float32 { return 1 - x },
		"constant": func(float32) float32 { return 0.5 },
		"swinging": func(x float32) float32 { return 0.5 + 0.1*float32(math.Sin(float64(9*x))) },
	}
	for name, weight := range weights {
		for range 50 {
			var a arcs
			from, to, fromStep, toStep := turn(6*random.Float32()), turn(6*random.Float32()), turn(speed), turn(speed)
			last := a.blend(0, from, to, weight(1.0/frames))
			for i := 2; i < frames; i++ {
				from, to = from.Mult(fromStep), to.Mult(toStep)
				got := a.blend(0, from, to, weight(float32(i)/frames))
				if step := angleBetween(last, got); !(step < 4*speed) {
					t.Fatalf("%s: step %d is %v radians, for rotations that move by %v", name, i, step, speed)
				}
				last = got
			}
			if end, ok := map[string]geom.Quaternion{"rising": to, "falling": from}[name]; ok && angleBetween(last, end) > 4*speed {
				t.Fatalf("%s: the last step, to the end, is %v radians", name, angleBetween(last, end))
			}
		}
	}
}

func TestAnArcReturnsToTheShorterSide(t *testing.T) {
	turn := func(degrees float64) geom.Quaternion {
		return geom.NewQuaternionFromAxisAngle(geom.NewVector3(0, 1, 0), float32(degrees*math.Pi/180))
	}
	var a arcs
	want := func(what string, to, half float64) {
		t.Helper()
		if off := angleBetween(a.blend(0, turn(0), turn(to), 0.5), turn(half)); off > 1e-3 {
			t.Errorf("%s: half of %v° is %v radians from %v°", what, to, off, half)
		}
	}
	want("at first", 170, 85)
	want("after a cut", 280, -40)
	for i := range 400 { // It crosses over, and then sways about 160°.
		a.blend(0, turn(0), turn(max(270-10*float64(i), 150+20*float64(i%2))), 0.5)
	}
	want("after swaying", 160, 80)
}
