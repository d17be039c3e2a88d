package keyframe

import (
	"slices"
	"testing"
)

func TestAnAdvanceIsSplitIntoLegsAtEachEnd(t *testing.T) {
	for wrap, want := range map[Wrap][]Leg{
		Once:     {{1, 2, false, true}},
		Loop:     {{1, 2, false, true}, {0, 2, true, true}, {0, 0.5, true, false}},
		PingPong: {{1, 2, false, false}, {2, 0, false, true}, {0, 0.5, false, false}},
	} {
		p := Playhead{Time: 1, Wrap: wrap}
		halted := p.Advance(3.5, 2)
		if !slices.Equal(p.Legs, want) || halted != (wrap == Once) {
			t.Errorf("wrap %d: legs %v and halted %v, want %v", wrap, p.Legs, halted, want)
		}
	}
}

func TestLapsBeyondTheLimitAreOnlyCounted(t *testing.T) {
	p := Playhead{Time: 1}
	p.Advance(-(MaxLaps + 7.25), 1)
	if len(p.Legs) != MaxLaps+1 || p.SkippedLaps != -7 || p.Time != 0.75 {
		t.Errorf("%d legs and %v skipped laps, to %v", len(p.Legs), p.SkippedLaps, p.Time)
	}
}
