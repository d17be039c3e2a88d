package facet_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/facet3d/facet"
)

// marked returns a node that plays a second with the markers a, b and c, and a record of its callbacks.
func marked(mode facet.FinishMode, speed float32) (*facet.Node, *facet.AnimationPlayer, *strings.Builder) {
	n, clip, heard := facet.NewNode(""), glide("clip", "", 0, 8), &strings.Builder{}
	clip.Markers = []facet.Marker{{Name: "c", Time: 1}, {Name: "a", Time: 0}, {Name: "b", Time: 0.5}}
	p := n.AnimationPlayer()
	p.FinishMode, p.PlaySpeed = mode, speed
	p.OnFinish = func() { heard.WriteString(".") }
	p.OnMarkerTouch = func(m facet.Marker, _ *facet.Animation) { heard.WriteString(m.Name) }
	p.PlayAnim(clip)
	return n, p, heard
}

func TestEventsAreTheSameHoweverTimeIsCut(t *testing.T) {
	for _, c := range []struct {
		mode     facet.FinishMode
		speed, x float32
		heard    string
	}{
		{facet.FinishModeAuto, 1, 2, "abc.abc.abc.a"},
		{facet.FinishModeLoop, -1, 6, "cba.cba.cba.c"},
		{facet.FinishModePingPong, 1, 6, "abcba.bc"},
		{facet.FinishModePingPong, -1, 2, "cbabc.ba"},
		{facet.FinishModeStop, 1, 8, "abc."},
		{facet.FinishModeStop, -1, 0, "cba."},
	} {
		for _, steps := range []int{1, 2, 13, 208} {
			n, p, heard := marked(c.mode, c.speed)
			for range steps {
				p.Update(3.25 / float32(steps))
			}
			wantLocalX(t, fmt.Sprint(c, steps), n, c.x)
			if heard.String() != c.heard {
				t.Errorf("%v in %d steps: heard %s", c, steps, heard)
			}
		}
	}
}

func TestAStoppedClipIsNotPlayingAndEventsLastOneUpdate(t *testing.T) {
	n, p, _ := marked(facet.FinishModeStop, 1)
	p.Update(0.25)
	if !p.IsPlaying("clip") || p.IsPlaying("other") || p.Finished() || p.TouchedMarker("b") || !p.BeforeMarker("b") || p.AfterMarker("b") {
		t.Error("wrong answers before the middle")
	}
	p.Stop()
	p.Update(1)
	if p.IsPlaying("clip") || p.Playhead != 0.25 {
		t.Errorf("stopped: playing %v at %v", p.Playing(), p.Playhead)
	}
	p.Playhead = 0.375
	p.Update(1)
	wantLocalX(t, "after a write to Playhead", n, 3)
	p.Resume()
	p.Update(9)
	if p.Playing() || !p.Finished() || !p.TouchedMarker("b") || p.TouchedMarker("a") || !p.AfterMarker("b") {
		t.Error("wrong answers at the end")
	}
	p.Update(1)
	if p.Finished() || p.TouchedMarker("b") {
		t.Error("the events outlasted their update")
	}
}

func TestNoTimeStepHangsOrSpoilsThePose(t *testing.T) {
	for _, mode := range []facet.FinishMode{facet.FinishModeLoop, facet.FinishModePingPong, facet.FinishModeStop} {
		for _, length := range []float32{1, 0, 1e-44, -1, float32(math.Inf(1)), float32(math.NaN())} {
			n, p, heard := marked(mode, 1e30)
			p.Animation().Length = length
			for _, dt := range []float64{math.NaN(), math.Inf(1), math.MaxFloat32, -1e20} {
				p.Update(float32(dt))
				if !n.LocalPosition().IsFinite() || !(p.Playhead >= 0 && p.Playhead <= 1) {
					t.Errorf("mode %d, length %v, dt %v: at %v, playhead %v", mode, length, dt, n.LocalPosition(), p.Playhead)
				}
			}
			if !strings.Contains(heard.String(), ".") {
				t.Errorf("mode %d, length %v: it never finished", mode, length)
			}
		}
	}
}

func TestACallbackCanStartTheNextClip(t *testing.T) {
	_, p, heard := marked(facet.FinishModeLoop, 1)
	p.OnFinish = func() { p.PlayAnim(glide("next", "", 0, 0)) }
	p.Update(5)
	if heard.String() != "abc" || !p.IsPlaying("next") || p.Playhead != 0 || !p.Finished() {
		t.Errorf("heard %s, and %q is at %v", heard, p.Animation().Name, p.Playhead)
	}
}

func TestAClonedPlayerKeepsItsSettingsAndCallbacks(t *testing.T) {
	n, p, heard := marked(facet.FinishModeStop, 2)
	p.BlendTime = 3
	p.Update(0.125)
	clone := n.Clone()
	clone.AnimationPlayer().Update(1)
	wantNumber(t, "BlendTime", clone.AnimationPlayer().BlendTime, 3)
	wantLocalX(t, "the clone", clone, 8)
	wantLocalX(t, "the original", n, 2)
	if heard.String() != "abc." || !p.Playing() {
		t.Errorf("heard %s; the original is playing: %v", heard, p.Playing())
	}
}
