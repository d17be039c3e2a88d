package facet_test

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/facet3d/facet"
)

func loaded(t testing.TB, f *file) *facet.Scene { return f.load(t).ExportedScene }

// addSkinned adds a mesh with one unlit red triangle, all of it bound to joint 0, and its skin.
func addSkinned(f *file, corners []float32, joint int, inverseBind facet.Matrix4) {
	f.Add("materials", `{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}, "extensions": {"KHR_materials_unlit": {}}}`)
	f.Add("meshes", `{"primitives": [{"material": 0, "attributes": {"POSITION": %d, "JOINTS_0": %d, "WEIGHTS_0": %d}}]}`,
		f.Floats("VEC3", corners...), f.Accessor("VEC4", false, slices.Repeat([]uint8{0, 99, 0, 0}, 3)),
		f.Accessor("VEC4", true, slices.Repeat([]uint8{254, 0, 0, 0}, 3)))
	f.Add("skins", `{"joints": [%d], "inverseBindMatrices": %d}`, joint,
		f.Floats("MAT4", slices.Concat(inverseBind[0][:], inverseBind[1][:], inverseBind[2][:], inverseBind[3][:])...))
}

// addMove adds an animation, "move", that takes a node from one place to another in a second.
func addMove(f *file, node int, from, to facet.Vector3) {
	f.Add("animations", `{"name": "move", "channels": [{"sampler": 0, "target": {"node": %d, "path": "translation"}}],
		"samplers": [{"input": %d, "output": %d}]}`, node, f.Floats("SCALAR", 0, 1), f.Floats("VEC3", from.X, from.Y, from.Z, to.X, to.Y, to.Z))
}

func poseAt(t testing.TB, root facet.INode, animation string, seconds float32) {
	t.Helper()
	if err := root.AnimationPlayer().Play(animation); err != nil {
		t.Fatal(err)
	}
	root.AnimationPlayer().SetPlayhead(seconds)
}

// puppetFile holds Rig/Bone and Rig/Body, a triangle whose top corner is (0, 1, 0) plus an offset.
func puppetFile(offset, move facet.Vector3) *file {
	f := &file{}
	f.Set("nodes", `[{"name": "Rig", "children": [1, 2]}, {"name": "Bone"}, {"name": "Body", "mesh": 0, "skin": 0}]`)
	addSkinned(f, []float32{offset.X - 1, -1, offset.Z, offset.X + 1, -1, offset.Z, offset.X, 1, offset.Z}, 1, facet.NewMatrix4())
	addMove(f, 1, facet.Vector3{}, move)
	return f
}

// topOf returns the middle of the top of a model's bounds.
func topOf(n facet.INode) facet.Vector3 {
	box := n.(*facet.Model).TightBounds()
	return vec(box.Center().X, box.Max.Y, box.Center().Z)
}

func TestEveryAncestorOfABoneCountsButNotTheModelsOwnTransform(t *testing.T) {
	f := &file{}
	f.Set("nodes", `[{"scale": [0.01, 0.01, 0.01], "rotation": [0.70710678, 0, 0, 0.70710678], "children": [1]},
		{"translation": [0, 0, -100]}, {"name": "Body", "mesh": 0, "skin": 0, "translation": [5, 0, 0]}]`)
	rest := facet.NewMatrix4Translate(0, 0, -100).Mult(facet.NewMatrix4Scale(0.01, 0.01, 0.01)).Mult(facet.NewMatrix4Rotate(1, 0, 0, math.Pi/2))
	addSkinned(f, []float32{-1, 0, 0, 1, 0, 0, 0, 1, 0}, 1, rest.Inverted())
	addMove(f, 1, vec(0, 0, -100), vec(0, 0, -200))
	scene := loaded(t, f)
	wantVector(t, "the vertex at rest", topOf(scene.Get("Body")), vec(0, 1, 0))
	poseAt(t, scene.Root, "move", 1)
	scene.Get("Body").SetLocalScale(0, 0, 0)
	wantVector(t, "the vertex at the end", topOf(scene.Get("Body")), vec(0, 2, 0))
}

func TestAClonedFigureFollowsItsOwnBones(t *testing.T) {
	original := loaded(t, puppetFile(facet.Vector3{}, vec(2, 0, 0))).Get("Rig")
	clone, sword := original.Clone(), facet.NewNode("sword")
	clone.Get("Bone").AddChildren(sword)
	poseAt(t, clone, "move", 1)
	wantVector(t, "the clone's vertex", topOf(clone.Get("Body")), vec(2, 1, 0))
	wantVector(t, "the sword", sword.WorldPosition(), vec(2, 0, 0))
	wantVector(t, "the original's vertex", topOf(original.Get("Body")), vec(0, 1, 0))
	if bones := clone.Get("Body").(*facet.Model).Bones(); len(bones) != 1 || bones[0] != clone.Get("Bone") || !bones[0].IsBone() || sword.IsBone() {
		t.Errorf("the clone's bones are %v", bones)
	}
}

func TestCullingFollowsThePose(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.scene = loaded(s, puppetFile(vec(50, 0, -5), vec(-50, 0, 0))).Clone()
		clone := s.scene.Get("Rig/Body").Clone()
		s.scene.Root.AddChildren(clone)
		s.shoot().want(32, 32, empty)
		if s.camera.Stats().Parts != 0 {
			s.Error("a figure that is out of view was sent to be skinned")
		}
		s.scene.Get("Rig/Body").Unparent()
		poseAt(s, s.scene.Root, "move", 1)
		culled := s.shoot().want(32, 32, red)
		clone.(*facet.Model).SetFrustumCulling(false)
		s.shoot().wantSame(culled)
		clone.(*facet.Model).SetFrustumCulling(true)

		hand := &lantern{facet.NewModel("", nil)}
		s.scene.Get("Rig/Bone").ReplaceWith(hand)
		s.shoot().wantSame(culled)
		hand.Move(0, 50, 0)
		s.shoot().want(32, 32, empty)
	})
}

func TestAMirroredFigureKeepsItsFront(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		for _, mirrored := range []string{"Rig", "Rig/Bone", "Rig/Body"} {
			s.scene = loaded(s, puppetFile(vec(0, 0, -2), up))
			s.scene.Get(mirrored).SetLocalScale(-1, 1, 1)
			s.shoot().want(32, 32, red)
		}
	})
}

func TestEightInfluencesShareAVertex(t *testing.T) {
	f := &file{}
	for i := range 8 {
		f.Add("nodes", `{"translation": [%d, 0, 0]}`, 8*i)
	}
	f.Add("nodes", `{"name": "Body", "mesh": 0, "skin": 0}`)
	f.Add("skins", `{"joints": [0, 1, 2, 3, 4, 5, 6, 7]}`)
	f.Add("meshes", `{"primitives": [{"attributes": {"POSITION": %d, "JOINTS_0": %d, "JOINTS_1": %d, "WEIGHTS_0": %[4]d, "WEIGHTS_1": %[4]d}}]}`,
		f.Triangle(), f.Accessor("VEC4", false, slices.Repeat([]uint16{0, 1, 2, 3}, 3)), f.Accessor("VEC4", false, slices.Repeat([]uint16{4, 5, 6, 7}, 3)),
		f.Floats("VEC4", slices.Repeat([]float32{0.125}, 12)...))
	wantVector(t, "the mean of 0, 8, … 56", loaded(t, f).Get("Body").(*facet.Model).TightBounds().Min, vec(28, 0, 0))

	f.Set("skins", `[{"joints": [0, 1]}]`)
	_, err := facet.LoadGLTFData(bytes.NewReader(f.GLB()), nil)
	wantError(t, err, `node 8 "Body"`, "uses joint 7, but skin 0 has only 2")
}

// morphFile holds Face and Twin, a triangle far to the right that "Enter" brings before the camera
// and that target 1 turns by 60° about its upright edge.
func morphFile() *file {
	f := &file{}
	f.Add("meshes", `{"weights": [0.5], "extras": {"targetNames": ["Enter"]},
		"primitives": [{"attributes": {"POSITION": %d}, "targets": [{"POSITION": %d}, {"POSITION": %d}]}]}`,
		f.Floats("VEC3", 100, -1, -3, 102, -1, -3, 100, 1, -3), f.Floats("VEC3", slices.Repeat([]float32{-100, 0, 0}, 3)...),
		f.Floats("VEC3", 0, 0, 0, -1, 0, -1.7320508, 0, 0, 0))
	f.Set("nodes", `[{"name": "Face", "mesh": 0}, {"name": "Twin", "mesh": 0, "weights": [0.25, 0]}]`)
	return f
}

func TestMorphTargetsMoveOneModelAndItsNormals(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.scene = loaded(s, morphFile())
		s.scene.Root.AddChildren(facet.NewDirectionalLight("sun", 1, 1, 1, 1))
		face, twin := s.scene.Get("Face").(*facet.Model), s.scene.Get("Twin").(*facet.Model)
		wantNumber(s.T, "the face's left, by the mesh's default", face.TightBounds().Min.X, 50)
		s.shoot().want(33, 36, empty)
		face.SetMorphWeight("Enter", 1)
		s.shoot().want(33, 36, white)
		face.SetMorphWeight("1", 1)
		s.shoot().want(33, 36, grey(0.5))
		wantNumber(s.T, "the twin's weight, from its node", twin.MorphWeight("Enter"), 0.25)
		wantNumber(s.T, "a clone's weight", face.Clone().(*facet.Model).MorphWeight("1"), 1)
		if names := face.Mesh().MorphTargets(); !slices.Equal(names, []string{"Enter", "1"}) {
			s.Errorf("the targets are %q", names)
		}
		wantPanic(s.T, `no morph target "Smile"`, func() { face.SetMorphWeight("Smile", 1) })
	})
}

// wormFile holds a tube of 4,992 triangles around a chain of 40 bones, and an animation that bends each.
func wormFile() *file {
	const bones, rings, sides = 40, 105, 24
	f := &file{}
	var positions, weights, binds []float32
	var joints []uint8
	var indices []uint32
	for i := range rings * sides {
		ring, side := i/sides, i%sides
		sin, cos := math.Sincos(2 * math.Pi * float64(side) / sides)
		along := float32(ring) * (bones - 3) / rings
		first, t := uint8(along), along-float32(int(along))
		positions = append(positions, 0.3*float32(sin), along*0.05, 0.3*float32(cos))
		joints, weights = append(joints, first, first+1, first+2, first+3), append(weights, 1-t, 2-t, 1+t, t)
		a, b := uint32(i), uint32(ring*sides+(side+1)%sides)
		if ring < rings-1 {
			indices = append(indices, a, b, b+sides, a, b+sides, a+sides)
		}
	}
	times, turns := f.Floats("SCALAR", 0, 0.5, 1), f.Floats("VEC4", 0, 0, 0.01, 1, 0, 0, -0.01, 1, 0, 0, 0.01, 1)
	var list, channels []byte
	for i := range bones {
		f.Add("nodes", `{"translation": [0, 0.05, 0], "children": [%d]}`, i+1)
		binds = append(binds, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -0.05*float32(i+1), 0, 1)
		list, channels = fmt.Appendf(list, ",%d", i), fmt.Appendf(channels, `,{"sampler": 0, "target": {"node": %d, "path": "rotation"}}`, i)
	}
	f.Add("nodes", `{"mesh": 0, "skin": 0}`)
	f.Add("skins", `{"joints": [%s], "inverseBindMatrices": %d}`, list[1:], f.Floats("MAT4", binds...))
	f.Add("meshes", `{"primitives": [{"indices": %d, "attributes": {"POSITION": %d, "NORMAL": %[2]d, "JOINTS_0": %d, "WEIGHTS_0": %d}}]}`,
		f.Indices(indices...), f.Floats("VEC3", positions...), f.Accessor("VEC4", false, joints), f.Floats("VEC4", weights...))
	f.Add("animations", `{"name": "sway", "channels": [%s], "samplers": [{"input": %d, "output": %d}]}`, channels[1:], times, turns)
	return f
}

// wormCrowd returns a job that animates and draws so many figures, all in view and of one size on the screen.
func wormCrowd(t testing.TB, count int) func() {
	worm, scene, camera := loaded(t, wormFile()).Root, facet.NewScene("crowd"), facet.NewCamera(640, 360)
	camera.SetBackend(facet.BackendCPU)
	var players []*facet.AnimationPlayer
	for i := range count {
		figure := worm.Clone()
		figure.SetLocalPosition(float32(i%20*2-19), float32(i/20*2-11), -22)
		poseAt(t, figure, "sway", float32(i%16)/16)
		players = append(players, figure.AnimationPlayer())
		scene.Root.AddChildren(figure)
	}
	return func() {
		for _, player := range players {
			player.Update(1.0 / 16)
		}
		camera.Clear()
		camera.RenderScene(scene)
		if camera.Stats().Parts != count {
			t.Fatalf("%d of %d figures are in view", camera.Stats().Parts, count)
		}
	}
}

func TestAnAnimatedCrowdAllocatesNothing(t *testing.T) { wantNoAllocations(t, 16, wormCrowd(t, 10)) }

// BenchmarkTenTimesTheCharacters animates and draws 20 skinned figures, and then 200, on the CPU.
func BenchmarkTenTimesTheCharacters(b *testing.B) {
	few, many := wormCrowd(b, 20), wormCrowd(b, 200)
	for range 48 {
		few()
		many()
	}
	ratio(b, timed(few), timed(many))
	b.ReportMetric(testing.AllocsPerRun(32, many), "allocs/frame")
}

func TestAVertexFunctionMovesOneModelWhileItIsInView(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		mesh, calls := square(flat(red), 1, 0), 0
		blown, still := s.place(mesh, 8, 0, -4), s.place(mesh, -3, 0, -4)
		wind := func(_ *facet.Model, _ int, p, n facet.Vector3) (facet.Vector3, facet.Vector3) {
			calls++
			return p.Add(vec(-8, 0, 0)), n
		}
		wantCalls := func(want int) {
			s.Helper()
			if calls != want {
				s.Errorf("the function was called %d times, want %d", calls, want)
			}
			calls = 0
		}
		s.shoot().want(32, 32, empty)
		blown.SetVertexFunction(8, wind)
		s.shoot().wantArea(middle, red).wantArea(image.Rect(0, 24, 16, 40), red).want(20, 32, empty)
		wantCalls(4)
		still.Unparent()
		blown.SetVertexFunction(6, wind) // Cut short, it ends up around x = 2.
		blown.SetMesh(mesh.Clone())
		s.shoot().wantOnly(image.Rect(40, 24, 56, 40), red, empty)
		wantCalls(4)
		blown.Move(50, 0, 0)
		s.shoot()
		wantCalls(0)

		s.copies(blown, facet.NewMatrix4Translate(6, 2, -4), facet.NewMatrix4Translate(6, -2, -4))
		s.shoot().want(32, 16, red).want(32, 48, red).want(32, 32, empty)
		wantCalls(4)
		blown.SetVertexFunction(0, nil)
		blown.SetLocalPosition(0, 0, -4)
		s.shoot().wantArea(middle, red)
	})
}

func TestAVertexFunctionActsBeforeTheBonesAndSetsNormals(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.scene = loaded(s, puppetFile(facet.Vector3{}, facet.Vector3{}))
		s.scene.Get("Rig/Bone").SetLocalPosition(20, 0, -4)
		s.scene.Get("Rig/Bone").SetLocalScale(2, 2, 2)
		s.scene.Get("Rig/Body").(*facet.Model).SetVertexFunction(10, func(_ *facet.Model, _ int, p, n facet.Vector3) (_, _ facet.Vector3) {
			return p.Add(vec(-10, 0, 0)), n
		})
		s.shoot().want(32, 32, red).want(32, 18, red).want(32, 14, empty) // The top corner is at y = 2, row 16.

		s.only()
		s.scene.Root.AddChildren(facet.NewDirectionalLight("", 1, 1, 1, 1))
		s.add(square(facet.NewMaterial(""), 1, -4)).SetVertexFunction(0, func(_ *facet.Model, _ int, p, _ facet.Vector3) (_, _ facet.Vector3) {
			return p, vec(0.8, 0, 0.6)
		})
		s.shoot().wantOnly(middle, grey(0.6), empty)
	})
}
