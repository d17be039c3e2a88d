package keyframe

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestACursorFindsWhatAScanDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		track := Track{Interpolation: Step, Width: 1}
		for i := range 1 + random.IntN(12) {
			track.Times, track.Values = append(track.Times, float32(random.IntN(10))), append(track.Values, float32(i))
		}
		slices.Sort(track.Times) // Some are equal, as at a cut.
		at := Cursor(random.IntN(20))
		for range 50 {
			time, want, got := float32(random.IntN(24)-2)/2, 0, []float32{-1}
			for want+1 < len(track.Times) && track.Times[want+1] <= time {
				want++
			}
			track.Sample(got, time, &at)
			if got[0] != float32(want) {
				t.Fatalf("keys at %v: key %v at %v, want %d", track.Times, got[0], time, want)
			}
		}
	}
}
