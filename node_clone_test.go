package facet_test

import (
	"bytes"
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/internal/gltf/gltftest"
)

// A gameCamera survives cloning. A lantern does not, and a crowd cannot be compared with ==.
type (
	gameCamera struct {
		*facet.Camera
		zoom int
	}
	lantern struct{ *facet.Model }
	crowd   struct {
		*facet.Node
		members []string
	}
)

func (g *gameCamera) CloneAround(node facet.INode) facet.INode {
	return &gameCamera{node.(*facet.Camera), g.zoom}
}

// slidingDoor loads Wall/Door/Handle, and an animation that moves the door 4 along X in 2 seconds.
func slidingDoor(t *testing.T) *facet.Scene {
	var b gltftest.Builder
	b.Add("nodes", `{"name": "Wall", "children": [1], "translation": [0, 1, 0]}`)
	b.Add("nodes", `{"name": "Door", "children": [2], "translation": [0, 0, 3]}`)
	b.Add("nodes", `{"name": "Handle"}`)
	b.Add("animations", `{"name": "slide", "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}],
		"samplers": [{"input": %d, "output": %d}]}`, b.Floats("SCALAR", 0, 2), b.Floats("VEC3", 0, 0, 0, 4, 0, 0))
	library, err := facet.LoadGLTFData(bytes.NewReader(b.GLB()), nil)
	if err != nil {
		t.Fatal(err)
	}
	return library.ExportedScene
}

func TestACloneIsIndependentButSharesItsData(t *testing.T) {
	n, data := chain("A", "B", "C"), new(int)
	n[1].SetData(data)
	n[1].Tags().Add("keys").Set(map[string]any{"gold": []any{1.0}})
	n[2].WorldPosition()
	n[0].SetLocalPosition(5, 0, 0)

	clone := n[0].Clone()
	wantVector(t, "C in a clone taken between a move and a read", clone.Get("B/C").WorldPosition(), vec(5, 0, 0))
	clone.Move(1, 0, 0)
	clone.Get("B").Tags().Get("keys").Value().(map[string]any)["gold"].([]any)[0] = 2.0
	clone.Get("B").Tags().Add("new")
	wantVector(t, "the original C", n[2].WorldPosition(), vec(5, 0, 0))
	if n[1].SearchTree().ByParentProps("new").Count() > 0 || n[0].SearchTree().ByProp("keys", map[string]any{"gold": []any{1.0}}).Empty() {
		t.Error("the clone's properties are the original's")
	}
	if clone.Get("B").Data() != data || n[1].Clone().Parent() != nil {
		t.Error("want the same data, and no parent")
	}
}

func TestAClonedPlayerCarriesOnWithItsOwnNodes(t *testing.T) {
	scene := slidingDoor(t)
	if err := scene.Root.AnimationPlayer().Play("slide"); err != nil {
		t.Fatal(err)
	}
	scene.Root.AnimationPlayer().Update(0.5)
	clone := scene.Clone()
	clone.Root.AnimationPlayer().Update(0.5)
	wantVector(t, "the clone's door", clone.Get("Wall/Door").LocalPosition(), vec(2, 0, 0))
	wantVector(t, "the original's", scene.Get("Wall/Door").LocalPosition(), vec(1, 0, 0))
}

func TestAClonedSceneDrawsByItself(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		original, model := s.scene, s.add(square(flat(red), 1, -2))
		original.Properties().Add("level").Set(3)
		s.scene = original.Clone()
		model.Unparent()
		s.shoot().want(32, 32, red)
		s.scene.Get("mesh").Move(50, 0, 0)
		s.shoot().want(32, 32, empty)
		wantNumber(s.T, "the scene's property", s.scene.Properties().Get("level").AsFloat32(), 3)
	})
}

func TestOnlyAUniqueMeshIsCopiedWithItsModel(t *testing.T) {
	model := facet.NewModel("flag", square(nil, 1, 0))
	for _, unique := range []bool{false, true} {
		model.Mesh().Unique = unique
		if copied := model.Clone().(*facet.Model).Mesh() != model.Mesh(); copied != unique {
			t.Errorf("Unique is %t, but copied is %t", unique, copied)
		}
	}
}

func TestAGamesOwnStructsComeBackAsThemselves(t *testing.T) {
	scene := facet.NewScene("level")
	camera, lamp := &gameCamera{facet.NewCamera(1, 1), 2}, &lantern{facet.NewModel("Lamp", nil)}
	var seen []facet.INode
	watcher := facet.NewTreeWatcher(scene.Root, func(n facet.INode) { seen = append(seen, n) })
	scene.Root.AddChildren(camera, crowd{facet.NewNode("Crowd"), []string{"one"}})
	camera.AddChildren(lamp)
	lamp.Reparent(camera, true)
	watcher.Update()

	search := scene.Root.SearchTree().Not(scene.Get("Crowd"))
	for what, got := range map[string]facet.INode{
		"Get": scene.Get("Camera"), "FindNode": scene.FindNode("Camera"), "Parent": lamp.Parent(), "Children": scene.Root.Children()[0],
		"a search": search.ByType(facet.NodeTypeCamera).First(), "the watcher": seen[0],
	} {
		if got != facet.INode(camera) {
			t.Errorf("%s gave a %T", what, got)
		}
	}
	if scene.Get("Camera/Lamp") != facet.INode(lamp) || search.Models()[0] != lamp.Model || !search.Contains(lamp.Model) {
		t.Error("the lantern is not itself, or not its model")
	}
	if len(scene.Get("Crowd").(crowd).members) != 1 {
		t.Error("the crowd is not itself")
	}

	clone := scene.Clone()
	if copied := clone.Get("Camera").(*gameCamera); copied.zoom != 2 || copied.Camera == camera.Camera || clone.Get("Camera/Lamp").(*facet.Model).Parent() != facet.INode(copied) {
		t.Error("the camera did not survive Clone")
	}
	scene.Root.RemoveChildren(camera)
	if camera.Parent() != nil || lamp.Scene() != nil {
		t.Error("the camera was not removed")
	}
}

func TestAStructTakesALoadedNodesPlace(t *testing.T) {
	scene := slidingDoor(t)
	wall, root := crowd{Node: scene.Get("Wall").(*facet.Node)}, crowd{Node: scene.Root.(*facet.Node)}
	wall.ReplaceWith(wall)
	root.ReplaceWith(root)
	_, isWall := scene.Get("Wall").(crowd)
	if _, isRoot := scene.Root.(crowd); !isWall || !isRoot {
		t.Errorf("the wall is a %T and the root a %T", scene.Get("Wall"), scene.Root)
	}

	if err := root.AnimationPlayer().Play("slide"); err != nil {
		t.Fatal(err)
	}
	old, door := scene.Get("Wall/Door"), &lantern{facet.NewModel("", nil)}
	old.Properties().Add("locked")
	wall.AddChildren(facet.NewNode("Window"))
	old.ReplaceWith(door)
	if scene.Get("Wall/Door/Handle").Parent() != facet.INode(door) || door.Index() != 0 || !door.Tags().Has("locked") || old.Scene() != nil {
		t.Errorf("the tree is\n%s", scene.HierarchyAsString())
	}
	wantVector(t, "the new door", door.WorldPosition(), vec(0, 1, 3))
	root.AnimationPlayer().Update(1)
	wantVector(t, "the new door, animated", door.WorldPosition(), vec(2, 1, 0))
	wantPanic(t, "ancestor", func() { door.ReplaceWith(wall) })
	wantPanic(t, "embed a pointer", func() { copied := *door.Model; wall.AddChildren(&copied) })
}

func TestResetGoesBackToThePoseAtLoad(t *testing.T) {
	scene := slidingDoor(t)
	door := scene.Get("Wall/Door").(*facet.Node)
	door.Parent().Rotate(0, 0, 1, 1)
	door.Grow(1, 1, 1)
	door.ResetWorldPosition()
	wantVector(t, "the position", door.WorldPosition(), vec(0, 1, 3))
	wantVector(t, "the scale meanwhile", door.WorldScale(), vec(2, 2, 2))
	door.ResetWorldScale()
	door.ResetWorldRotation()
	wantVector(t, "the X axis", door.Transform().MultDirection(vec(1, 0, 0)), vec(1, 0, 0))
	door.ClearLocalTransform()
	wantVector(t, "the cleared position", door.WorldPosition(), vec(0, 1, 0))
	door.ResetWorldTransform()
	wantVector(t, "a transformed point", door.Transform().MultVec(vec(1, 0, 0)), vec(1, 1, 3))
}
