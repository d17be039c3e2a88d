package facet

import (
	"reflect"
	"slices"
	"testing"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/space"
)

func TestAskingForBoundsLeavesThePoseAlone(t *testing.T) {
	mesh := NewQuadMesh(2, 2)
	mesh.rig = &meshRig{joints: 2, influences: slices.Repeat([]pipeline.Influences{{{Joint: 1, Weight: 1}}}, 4)}
	model, bone, identity := NewModel("", mesh), NewNode(""), space.Identity()
	model.deformer.skin = []joint{{bone: bone, inverseBind: &identity}}
	scene := NewScene("")
	scene.Root.AddChildren(model, bone)
	bone.SetLocalPosition(10, 0, 0)

	before := *model.deformer.clone()
	want := Box{Min: NewVector3(9, -1, 0), Max: NewVector3(11, 1, 0)}
	if loose, tight := scene.drawables.bounds(), model.TightBounds(); loose != want || tight != want {
		t.Errorf("the bounds are %v and %v, want %v", loose, tight, want)
	}
	before.measured = model.deformer.measured // The index's memo, which is no part of what is drawn.
	if !reflect.DeepEqual(*model.deformer, before) {
		t.Error("the model was posed")
	}
}
