package facet_test

import (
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
