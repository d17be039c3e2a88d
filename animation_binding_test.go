package facet_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/facet3d/facet"
)

func TestChannelsBindByIdentityWhateverTheNames(t *testing.T) {
	for _, names := range [][2]string{{"Wheel", "Wheel"}, {"", ""}, {"Wheel", "root"}} {
		original, clip := siblings(t, names[0], names[1], "translation", "LINEAR", []float32{0, 1}, 0, 0, 0, 4, 0, 0)
		for _, root := range []facet.INode{original.Clone(), original} {
			wantLocalX(t, "the original, before it plays", original.Children()[1], 0)
			wantLocalX(t, "the target", seekSibling(root, clip, 0.5), 2)
			wantLocalX(t, "its sibling", root.Children()[0], 0)
			wantLocalX(t, "the root", root, 0)
		}
	}
}

func TestAClipBindsToAnotherFileOnlyByNameAndOnRequest(t *testing.T) {
	_, clip := siblings(t, "", "mixamorig:Hips", "translation", "LINEAR", []float32{0, 1}, 0, 0, 0, 4, 0, 0)
	for _, names := range [][2]string{{"Hips", "mixamorig:Hips"}, {"Spine", "mixamorig7:Hips"}, {"Spine", "Hips"}} {
		rig, _ := siblings(t, names[0], names[1], "scale", "LINEAR", []float32{0}, 1, 1, 1)
		wantLocalX(t, "by identity", seekSibling(rig, clip, 0.5), 0)
		wantLocalX(t, "by name", seekSibling(rig, clip.ByName(), 0.5), 2)
		wantLocalX(t, "the other bone", rig.Children()[0], 0)
	}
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

func TestByNameTellsABoneFromAMeshOfItsName(t *testing.T) {
	for _, bone := range []string{"Head", "mixamorig:Head"} {
		f := &file{}
		f.Set("nodes", `[{"name": "Rig", "children": [1, 2]}, {"name": "Head", "mesh": 0, "skin": 0}, {"name": %q}]`, bone)
		addSkinned(f, []float32{0, 0, 0, 1, 0, 0, 0, 1, 0}, 2, facet.NewMatrix4())
		addMove(f, 1, vec(5, 0, 0), vec(5, 0, 0))
		library := f.load(t)
		rig := library.FindNode("Rig").Clone()
		wantLocalX(t, "the bone", seekSibling(rig, glide("", "Head", 0, 4), 0.5), 2)
		wantLocalX(t, "the mesh", rig.Children()[0], 0)
		wantLocalX(t, "the bone, under the mesh's clip", seekSibling(rig, library.Animations[0].ByName(), 0), 0)
		wantLocalX(t, "the mesh, under its own", rig.Children()[0], 5)
	}
}

// face returns a model with some morph targets, and a clip that holds them at some weights.
func face(t *testing.T, names string, weights ...float32) (*facet.Model, *facet.Animation) {
	t.Helper()
	f := &file{}
	target := fmt.Sprintf(`{"POSITION": %d}`, f.Triangle())
	targets := target
	for range weights[1:] {
		targets += "," + target
	}
	f.Add("meshes", `{"extras": {"targetNames": [%s]}, "primitives": [{"attributes": {"POSITION": %d}, "targets": [%s]}]}`, names, f.Triangle(), targets)
	f.Set("nodes", `[{"name": "Face", "mesh": 0}]`)
	f.Add("animations", `{"channels": [{"sampler": 0, "target": {"node": 0, "path": "weights"}}], "samplers": [{"input": %d, "output": %d}]}`,
		f.Floats("SCALAR", 0, 1), f.Floats("SCALAR", slices.Repeat(weights, 2)...))
	library := f.load(t)
	return library.FindNode("Face").(*facet.Model), library.Animations[0]
}

func TestByNameMatchesMorphTargets(t *testing.T) {
	model, own := face(t, `"Blink", "Frown", "Smile"`, 0, 0, 0.2)
	_, foreign := face(t, `"Smile", "Wink", "Pout", "Blink"`, 1, 0.9, 0.9, 0.5)
	_, unnamed := face(t, ``, 0.1, 0.3)
	want := func(when string, weights ...float32) {
		t.Helper()
		for i, name := range []string{"Blink", "Frown", "Smile"} {
			wantNumber(t, when+", "+name, model.MorphWeight(name), weights[i])
		}
	}
	p := model.AnimationPlayer()
	foreign = foreign.ByName()
	p.PlayAnim(foreign)
	p.Update(0)
	model.SetMorphWeight("Frown", 0.7)
	p.Update(0.1)
	want("beside a weight of the game's", 0.5, 0.7, 1)

	p.BlendTime = 1
	p.PlayAnim(own)
	p.Update(0.5)
	want("half way to its own clip", 0.25, 0.35, 0.6)

	p.BlendTime = 0
	p.PlayAnim(unnamed.ByName())
	p.Update(0)
	want("with no names", 0.1, 0.3, 0)

	other, _ := face(t, `"Smile", "Blink", "Frown"`, 0, 0, 0)
	model.SetMesh(other.Mesh())
	p.PlayAnim(foreign)
	p.Update(0)
	want("on another mesh", 0.5, 0, 1)
}
