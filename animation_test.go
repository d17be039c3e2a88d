package facet_test

import (
	"bytes"
	"math"
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/gltf/gltftest"
)

// twins loads two siblings with those names. The clip drives the second.
func twins(t *testing.T, first, second, path, interpolation string, times []float32, values ...float32) (facet.INode, *facet.Animation) {
	t.Helper()
	var b gltftest.Builder
	b.Add("nodes", `{"children": [1, 2]}`)
	b.Add("nodes", `{"name": %q}`, first)
	b.Add("nodes", `{"name": %q}`, second)
	b.Add("scenes", `{"nodes": [0]}`)
	kind := map[string]string{"translation": "VEC3", "rotation": "VEC4", "scale": "VEC3"}[path]
	b.Add("animations", `{"channels": [{"sampler": 0, "target": {"node": 2, "path": %q}}], "samplers": [{"input": %d, "output": %d, "interpolation": %q}]}`,
		path, b.Floats("SCALAR", times...), b.Floats(kind, values...), interpolation)
	library, err := facet.LoadGLTFData(bytes.NewReader(b.GLB()), nil)
	if err != nil {
		t.Fatal(err)
	}
	return library.ExportedScene.Root.Children()[0], library.Animations[0]
}

// seekTwin shows a clip at a time, and returns the second child.
func seekTwin(root facet.INode, clip *facet.Animation, time float32) facet.INode {
	root.AnimationPlayer().PlayAnim(clip)
	root.AnimationPlayer().SetPlayhead(time)
	return root.Children()[1]
}

// glide returns a clip that takes a node along x in a second.
func glide(name, node string, from, to float32) *facet.Animation {
	a := facet.NewAnimation(name)
	a.AddPositionTrack(node, facet.InterpolationLinear, []float32{0, 1}, []facet.Vector3{{X: from}, {X: to}})
	return a
}

func wantLocalX(t *testing.T, what string, n facet.INode, x float32) {
	t.Helper()
	wantVector(t, what, n.LocalPosition(), vec(x, 0, 0))
}

func TestChannelsBindByIdentityWhateverTheNames(t *testing.T) {
	for _, names := range [][2]string{{"Wheel", "Wheel"}, {"", ""}, {"Wheel", "root"}} {
		original, clip := twins(t, names[0], names[1], "translation", "LINEAR", []float32{0, 1}, 0, 0, 0, 4, 0, 0)
		for _, root := range []facet.INode{original.Clone(), original} {
			wantLocalX(t, "the original, before it plays", original.Children()[1], 0)
			wantLocalX(t, "the target", seekTwin(root, clip, 0.5), 2)
			wantLocalX(t, "its sibling", root.Children()[0], 0)
			wantLocalX(t, "the root", root, 0)
		}
	}
}

func TestAClipBindsToAnotherFileOnlyByNameAndOnRequest(t *testing.T) {
	_, clip := twins(t, "", "mixamorig:Hips", "translation", "LINEAR", []float32{0, 1}, 0, 0, 0, 4, 0, 0)
	for _, names := range [][2]string{{"Hips", "mixamorig:Hips"}, {"Spine", "mixamorig7:Hips"}, {"Spine", "Hips"}} {
		rig, _ := twins(t, names[0], names[1], "scale", "LINEAR", []float32{0}, 1, 1, 1)
		wantLocalX(t, "by identity", seekTwin(rig, clip, 0.5), 0)
		wantLocalX(t, "by name", seekTwin(rig, clip.ByName(), 0.5), 2)
		wantLocalX(t, "the other bone", rig.Children()[0], 0)
	}
}

func TestAPoseHoldsBeforeTheFirstKeyAndAfterTheLast(t *testing.T) {
	root, clip := twins(t, "", "", "translation", "LINEAR", []float32{1, 2, 3}, 10, 0, 0, 20, 0, 0, 30, 0, 0)
	single, still := twins(t, "", "", "translation", "LINEAR", []float32{1}, 7, 0, 0)
	wantNumber(t, "the length", clip.Length, 3)
	for _, at := range [][2]float32{{0, 10}, {1.5, 15}, {3, 30}, {4, 30}, {2.5, 25}, {1.25, 12.5}} {
		wantLocalX(t, "three keys", seekTwin(root, clip, at[0]), at[1])
		wantLocalX(t, "one key", seekTwin(single, still, at[0]), 7)
	}
}

func TestRotationsTakeTheShorterArc(t *testing.T) {
	root, clip := twins(t, "", "", "rotation", "LINEAR", []float32{0, 1}, 0, 0, 0, 1, 0, 0, -0.7071, -0.7071)
	wantVector(t, "half way", seekTwin(root, clip, 0.5).Transform().MultVec(vec(1, 0, 0)), vec(0.7071, 0.7071, 0))
	root, clip = twins(t, "", "", "rotation", "LINEAR", []float32{0, 1}, 0, 0, 0.7071, 0.7071, 0, 0, 0.7071, 0.7071)
	wantVector(t, "equal keys", seekTwin(root, clip, 0.5).Transform().MultVec(vec(1, 0, 0)), vec(0, 1, 0))
}

func TestSplineTangentsAreNotKeys(t *testing.T) {
	// x = 1 + t², whose slopes at 0 and 2 are 0 and 4. The outer tangents must not count.
	root, clip := twins(t, "", "", "scale", "CUBICSPLINE", []float32{0, 2}, 9, 9, 9, 1, 1, 1, 0, 0, 0, 4, 0, 0, 5, 1, 1, 9, 9, 9)
	for _, time := range []float32{0, 0.5, 1, 2} {
		wantVector(t, "the scale", seekTwin(root, clip, time).LocalScale(), vec(1+time*time, 1, 1))
	}
}

func TestAnInterruptedFadeNeverJumps(t *testing.T) {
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

func TestAFadeFollowsTheGamesTimeAndTheOldClipPlaysOn(t *testing.T) {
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
		root, clip := twins(t, "other", "", "translation", "LINEAR", []float32{0}, 8, 0, 0)
		n, p := seekTwin(root, clip, 0), root.AnimationPlayer()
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

func TestALayerReachesOnlyItsMask(t *testing.T) {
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

func TestAClipIsBoundAgainOnceTheTreeHasChanged(t *testing.T) {
	root, late, clip := facet.NewNode(""), facet.NewNode("late"), glide("", "late", 4, 4)
	p := root.AnimationPlayer()
	p.PlayAnim(clip)
	root.AddChildren(late)
	for _, x := range []float32{4, 9} {
		p.Stop()
		p.PlayAnim(clip)
		p.Update(0)
		wantLocalX(t, "added, then removed", late, x)
		late.Unparent()
		late.SetLocalPosition(9, 0, 0)
	}
}

func TestBadTracksAreRefused(t *testing.T) {
	add := func(times ...float32) func() {
		return func() {
			facet.NewAnimation("").AddScaleTrack("", facet.InterpolationStep, times, make([]facet.Vector3, 2))
		}
	}
	wantPanic(t, "as many", add(0))
	wantPanic(t, "in order", add(1, 0))
	wantPanic(t, "finite", add(float32(math.NaN()), 0))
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
