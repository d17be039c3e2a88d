package facet_test

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/gltf/gltftest"
)

func TestAnInterruptedCrossFadeNeverPops(t *testing.T) {
	n, q := facet.NewNode(""), facet.NewAnimation("Q")
	q.AddPositionTrack("", facet.InterpolationStep, []float32{0, 1}, []facet.Vector3{{X: 10}, {X: 10}})
	p := n.AnimationPlayer()
	p.BlendTime = 1
	p.PlayAnim(glide("P", "", 0, 0))
	p.PlayAnim(q)
	p.Update(0.5)
	wantLocalX(t, "before the switch", n, 5)
	p.PlayAnim(glide("R", "", 20, 20))
	for i := range 11 {
		p.Update(min(float32(i), 0.1))
		wantLocalX(t, "after it", n, 5+1.5*float32(i))
	}
}

func TestACrossFadeFollowsTheGamesTimeAndTheOldClipPlaysOn(t *testing.T) {
	n := facet.NewNode("")
	p := n.AnimationPlayer()
	p.BlendTime, p.PlaySpeed = 1, 2
	p.PlayAnim(glide("old", "", 0, 8))
	p.PlayAnim(glide("new", "", 100, 100))
	p.Update(0.125)
	wantLocalX(t, "a quarter through", n, 0.75*2+25)
	p.Stop()
	p.Update(5)
	p.Resume()
	p.Update(0.125)
	wantLocalX(t, "half through, after a pause", n, 0.5*4+50)
}

func TestWhatTheNextClipLeavesAloneFadesToRestAndIsTheGamesAgain(t *testing.T) {
	for _, blend := range []float32{0, 1} {
		root, clip := siblings(t, "other", "", "translation", "LINEAR", []float32{0}, 8, 0, 0)
		n, p := seekSibling(root, clip, 0), root.AnimationPlayer()
		p.BlendTime = blend
		p.PlayAnim(glide("next", "other", 0, 0))
		p.Update(0.25)
		wantLocalX(t, "on the way", n, 6*blend)
		p.Update(1)
		wantLocalX(t, "at rest", n, 0)
		n.Move(3, 0, 0)
		p.Update(1)
		wantLocalX(t, "moved by the game", n, 3)
	}
}

func TestMorphWeightsFadeBackToTheirDefaults(t *testing.T) {
	var b gltftest.Builder
	b.Add("meshes", `{"weights": [0.5], "primitives": [{"attributes": {"POSITION": %d}, "targets": [{"POSITION": %d}]}]}`,
		b.Triangle(), b.Floats("VEC3", 0, 0, 0, 8, 0, 0, 0, 0, 0))
	b.Add("nodes", `{"name": "Face", "mesh": 0}`)
	b.Add("scenes", `{"nodes": [0]}`)
	b.Add("animations", `{"channels": [{"sampler": 0, "target": {"node": 0, "path": "weights"}}], "samplers": [{"input": %d, "output": %d}]}`,
		b.Floats("SCALAR", 0), b.Floats("SCALAR", 1))
	library, err := facet.LoadGLTFData(bytes.NewReader(b.GLB()), nil)
	if err != nil {
		t.Fatal(err)
	}
	face := library.FindNode("Face").(*facet.Model)
	p := face.AnimationPlayer()
	p.BlendTime = 1
	p.PlayAnim(library.Animations[0])
	p.Release()
	for i, weight := range []float32{1, 0.75, 0.5} {
		p.Update(min(float32(i), 0.5))
		wantNumber(t, "the corner", face.TightBounds().Max.X, 1+8*weight)
	}
}

func TestALayerMovesOnlyWhatItsMaskAllows(t *testing.T) {
	n := chain("Hips", "Spine", "Arm", "Hand")
	run, wave := facet.NewAnimation("run"), facet.NewAnimation("wave")
	for _, bone := range n {
		run.AddPositionTrack(bone.Name(), facet.InterpolationStep, []float32{0}, []facet.Vector3{{X: 2}})
		wave.AddPositionTrack(bone.Name(), facet.InterpolationStep, []float32{0}, []facet.Vector3{{X: 10}})
	}
	p := n[0].AnimationPlayer()
	p.PlayAnim(run)
	arm := p.AddLayer(n[2])
	arm.SetMask(n[3], 0.5)
	arm.BlendTime = 1
	want := func(what string, root facet.INode, dt, arm, hand float32) {
		t.Helper()
		root.AnimationPlayer().Update(dt)
		wantLocalX(t, what+": spine", root.Get("Spine"), 2)
		wantLocalX(t, what+": arm", root.Get("Spine/Arm"), arm)
		wantLocalX(t, what+": hand", root.Get("Spine/Arm/Hand"), hand)
	}
	arm.PlayAnim(wave)
	want("fading in", n[0], 0.5, 6, 4)
	clone := n[0].Clone()
	want("a clone", clone, 0.5, 10, 6)
	clone.AnimationPlayer().Layer(1).Weight = 0.25
	want("a lighter clone", clone, 0, 4, 3)
	arm.Release()
	want("fading out", n[0], 0.5, 4, 3)
	want("released", n[0], 0.5, 2, 2)
}

func TestRelativeMotionStartsFromWhereTheNodeIs(t *testing.T) {
	n, step := facet.NewNode(""), glide("step", "", 3, 5)
	step.AddRotationTrack("", facet.InterpolationLinear, []float32{0, 1}, []facet.Quaternion{{W: 1}, geom.NewQuaternionFromAxisAngle(up, math.Pi/2)})
	step.RelativeMotion, step.FinishMode = true, facet.FinishModeStop
	n.SetLocalPosition(10, 0, 0)
	p := n.AnimationPlayer()
	for _, corner := range []facet.Vector3{vec(12, 0, 0), vec(12, 0, -2), vec(10, 0, -2)} {
		p.PlayAnim(step)
		p.Update(2)
		wantVector(t, "a corner of the square", n.LocalPosition(), corner)
	}
	p.Release()
	p.Update(1)
	wantVector(t, "released", n.LocalPosition(), vec(10, 0, -2))
}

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

func TestACallbackCanStartTheNextClip(t *testing.T) {
	_, p, heard := marked(facet.FinishModeLoop, 1)
	p.OnFinish = func() { p.PlayAnim(glide("next", "", 0, 0)) }
	p.Update(5)
	if heard.String() != "abc" || !p.IsPlaying("next") || p.Playhead != 0 || !p.Finished() {
		t.Errorf("heard %s, and %q is at %v", heard, p.Animation().Name, p.Playhead)
	}
}

func TestFadingFromAFinishedRelativeClipStartsWhereTheGamePutTheNode(t *testing.T) {
	n := facet.NewNode("")
	p := n.AnimationPlayer()
	p.RelativeMotion = true
	p.FinishMode = facet.FinishModeStop
	p.PlayAnim(glide("", "", 0, 2))
	p.Update(1)
	n.SetLocalPosition(10, 0, 0)
	p.BlendTime = 1
	p.Release()
	p.Update(0.5)
	wantLocalX(t, "half released", n, 10)
}

func TestNoBlendFlipsAJointThatPassesHalfATurn(t *testing.T) {
	spin := func(axis facet.Vector3, step float32) *facet.Animation { // Four steps a second.
		var keys []facet.Quaternion
		for i := range 5 {
			keys = append(keys, facet.NewQuaternionFromAxisAngle(axis, step*float32(i+1)))
		}
		clip := facet.NewAnimation("")
		clip.AddRotationTrack("", facet.InterpolationLinear, []float32{0, 0.25, 0.5, 0.75, 1}, keys)
		return clip
	}
	const quarter = 1.5707964
	idle, turn, tumble := spin(up, 0), spin(up, quarter), spin(vec(1, 1, 0), -quarter)
	for name, script := range map[string]func(p *facet.AnimationPlayer, arms *facet.AnimationLayer) map[int]func(){
		"a fade of several turns": func(p *facet.AnimationPlayer, _ *facet.AnimationLayer) map[int]func() {
			return map[int]func(){0: func() { p.PlayAnim(turn) }}
		},
		"an interrupted fade": func(p *facet.AnimationPlayer, _ *facet.AnimationLayer) map[int]func() {
			return map[int]func(){0: func() { p.PlayAnim(turn) }, 50: func() { p.PlayAnim(tumble) }, 130: p.Release}
		},
		"a layer that fades in and out": func(_ *facet.AnimationPlayer, arms *facet.AnimationLayer) map[int]func() {
			return map[int]func(){0: func() { arms.PlayAnim(tumble) }, 140: arms.Release}
		},
		"a layer at half weight": func(_ *facet.AnimationPlayer, arms *facet.AnimationLayer) map[int]func() {
			return map[int]func(){0: func() { arms.Weight = 0.5 }, 1: func() { arms.PlayAnim(turn) }}
		},
	} {
		hips := facet.NewNode("")
		p := hips.AnimationPlayer()
		arms := p.AddLayer()
		p.BlendTime, arms.BlendTime = 2, 2
		p.PlayAnim(idle)
		cues := script(p, arms)
		for frame := range 300 {
			if cue := cues[frame]; cue != nil {
				cue()
			}
			before := hips.LocalRotation().ToQuaternion()
			p.Update(1.0 / 60)
			if cos := before.Dot(hips.LocalRotation().ToQuaternion()); cos*cos < 0.98 { // 16°, where a clip moves by 6°.
				t.Errorf("%s: the joint jumps in frame %d", name, frame)
			}
		}
	}
}
