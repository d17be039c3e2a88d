package facet_test

import (
	"math"
	"strings"
	"testing"

	"github.com/facet3d/facet"
)

func TestRootMotionIsHandedToTheGame(t *testing.T) {
	n := chain("Hero", "Rig", "Hips")
	n[0].Rotate(0, 1, 0, math.Pi/2) // Its +X is the world's −Z.
	n[1].SetLocalScale(0.5, 0.5, 0.5)
	walk := facet.NewAnimation("walk")
	walk.AddPositionTrack("Hips", facet.InterpolationLinear, []float32{0, 1}, []facet.Vector3{{X: 1}, {X: 5, Y: 2}})
	p := n[0].AnimationPlayer()
	p.SetRootMotion(n[2], vec(1, 0, 1))
	p.PlayAnim(walk)
	p.Update(0.5)
	wantVector(t, "the hips", n[2].LocalPosition(), vec(1, 1, 0))
	for _, dt := range []float32{0.75, -2, 4096} {
		p.Update(dt)
		wantVector(t, "the motion a second", p.RootMotion().Scale(1/dt), vec(0, 0, -2))
	}
	p.BlendTime = 1
	p.PlayAnim(glide("stand", "Hips", 1, 1))
	p.Update(0.5)
	wantVector(t, "half faded", p.RootMotion(), vec(0, 0, -0.5))
	p.PlayAnim(glide("sit", "Hips", 1, 1))
	p.Update(0.5)
	wantVector(t, "and half again", p.RootMotion(), vec(0, 0, -0.25))
	wantPanic(t, "descendant", func() { p.SetRootMotion(n[0], vec(1, 0, 1)) })
}

func TestAReplacementTakesOverTheNodesOwnPlayer(t *testing.T) {
	gate, heir, lift := facet.NewNode("Gate"), facet.NewNode(""), facet.NewAnimation("Lift")
	lift.AddPositionTrack("", facet.InterpolationLinear, []float32{0, 4}, []facet.Vector3{{}, {Y: 4}})
	player := gate.AnimationPlayer()
	player.PlayAnim(lift)
	player.Update(1)
	gate.ReplaceWith(heir)
	player.Update(1)
	wantVector(t, "the replacement", heir.LocalPosition(), vec(0, 2, 0))
	heir.AnimationPlayer().PlayAnim(lift.ByName())
	player.Update(3)
	wantVector(t, "the replacement in its next clip", heir.LocalPosition(), vec(0, 3, 0))
	wantVector(t, "the node that it replaced", gate.LocalPosition(), vec(0, 1, 0))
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

func TestAWarmPlayerAllocatesNothing(t *testing.T) {
	n := chain("Hero", "Hips", "Arm")
	if err := playChainText(n[0], storedChain(t)); err != nil {
		t.Fatal(err)
	}
	p, frame := n[0].AnimationPlayer(), 0
	p.SetCondition("Awake", true)
	p.SetRootMotion(n[1], vec(1, 0, 1))
	arm, waves := p.AddLayer(n[1]), []*facet.Animation{glide("", "Arm", 0, 1), glide("", "Hips", 1, 0), glide("", "Absent", 0, 1)}
	arm.BlendTime, arm.RelativeMotion, arm.OnMarkerTouch = 0.4, true, func(facet.Marker, *facet.Animation) {}
	waves[0].Markers = []facet.Marker{{Time: 0.1}, {}}
	play := func() {
		for range 500 {
			frame++
			if frame%23 == 0 {
				p.SendEvent("Jump")
			}
			if frame%7%4 == 0 {
				arm.PlayAnim(waves[frame%3])
			}
			p.Update(0.11)
		}
	}
	if allocations := testing.AllocsPerRun(1, play); allocations != 0 {
		t.Errorf("%v allocations in 500 updates", allocations)
	}
}

func TestAClonesRootMotionComesFromItsOwnBone(t *testing.T) {
	n := chain("Hero", "Hips")
	n[0].AnimationPlayer().SetRootMotion(n[1], vec(1, 0, 1))
	n[0].AnimationPlayer().PlayAnim(glide("", "Hips", 0, 8))
	clone := n[0].Clone()
	clone.SetLocalScale(2, 2, 2)
	clone.AnimationPlayer().Update(0.25)
	wantVector(t, "the clone's motion", clone.AnimationPlayer().RootMotion(), vec(4, 0, 0))
	wantLocalX(t, "its hips", clone.Get("Hips"), 0)
}
