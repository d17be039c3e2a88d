package facet_test

import (
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/harvest"
)

// loadLevel loads what Blender exported from assets/level.py.
func loadLevel(t testing.TB, options *facet.GLTFLoadOptions) *facet.Scene {
	t.Helper()
	log := catchLoadWarnings(t)
	library, err := facet.LoadGLTFFile("testdata/level.glb", options)
	if err != nil || log.Len() > 0 {
		t.Fatal(err, log)
	}
	return library.ExportedScene
}

func TestCustomPropertiesMakeBounds(t *testing.T) {
	level := loadLevel(t, nil)
	crate := level.Root.Get("Crate/BoundingAABB").(*facet.BoundingAABB).WorldBox()
	wantVector(t, "the crate's size", crate.Size(), vec(1, 3, 2))
	wantVector(t, "its centre", crate.Center(), vec(-6, 1.5, 0))
	for name, top := range map[string]facet.Vector3{
		"Ground": vec(12, 0, 12), "Boulder": vec(-3, 2, 0), "Post": vec(0, 4, 0), "Fence": vec(0, 2, 6), "Trigger": vec(6, 4, 6),
	} {
		hit, ok := level.Raycast(vec(top.X, 20, top.Z), vec(top.X, -20, top.Z), nil)
		if !ok {
			t.Fatalf("a ray misses %s", name)
		}
		wantVector(t, "the top of "+name, hit.Position, top)
	}
	wantEqual(t, "whether the fence shows", level.FindNode("Fence").Visible(), false)
}

func TestCustomPropertiesMakePathsAndGrids(t *testing.T) {
	level := loadLevel(t, nil)
	for name, length := range map[string]float32{"Patrol": 14, "Trail": 7, "Stops": 9} {
		path := level.FindNode(name).(*facet.Path)
		wantNumber(t, "the length of "+name, path.Length(), length)
		wantEqual(t, "whether it is closed", path.Closed, name == "Patrol")
	}
	wantVector(t, "the patrol's second point", level.FindNode("Patrol").(*facet.Path).Points()[1], vec(5, 0, -1))
	streets := level.FindNode("Streets").(*facet.Grid)
	wantEqual(t, "the points and the crossing's links", []int{len(streets.Points()), len(streets.ClosestGridPoint(vec(2, 0, -2)).Connections())}, []int{5, 3})
}

func TestCustomPropertiesMakeBillboardsAndShadowCasters(t *testing.T) {
	level := loadLevel(t, nil)
	for name, mode := range map[string]facet.BillboardMode{"Sign": facet.BillboardModeHorizontal, "Poster": facet.BillboardModeNone} {
		wantEqual(t, name, level.FindNode(name).(*facet.Model).Mesh().MeshParts[0].Material.BillboardMode, mode)
	}
	wantEqual(t, "whether the sun casts", level.FindNode("Sun").(*facet.DirectionalLight).CastShadows, true)
	wantEqual(t, "the post's mask", level.FindNode("Post").RenderMask(), facet.RenderMaskAll)
	wantEqual(t, "the shadow proxy's mask", level.FindNode("Shade").RenderMask(), facet.RenderMaskShadowCast)
}

func TestCustomPropertiesMakeLevelsOfDetail(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		s.scene.Root.AddChildren(loadLevel(s, nil).FindNode("Tower").Clone())
		for _, model := range s.scene.Root.SearchTree().Models() {
			model.Shadeless = true
		}
		s.camera.SetPerspective(false)
		// The tower's bounding sphere is 5.7 across, which is over a fifth of 20 and under a fifth of 40.
		for width, want := range map[float32]color.Color{20: red, 40: blue} {
			s.scene.FindNode("Tower").SetLocalPosition(0, -2.5, -5)
			s.camera.SetOrthoScale(width)
			s.shoot().want(32, 32, want)
		}
	})
}

func TestCustomPropertiesMakeAHarvestGroup(t *testing.T) {
	level := loadLevel(t, nil)
	groups, err := harvest.GroupsIn(level.Root)
	if err != nil || len(groups) != 1 {
		t.Fatal(groups, err)
	}
	grove := groups[0]
	wantEqual(t, "the grove", []any{grove.Len(), grove.RespawnTime, grove.Template(0).Name, grove.Template(0) == grove.Template(2)}, []any{3, float32(30), "oak", true})
	hit, _ := level.Raycast(vec(4, 20, -10), vec(4, -20, -10), nil)
	_, found := harvest.NewManager(grove).Find(hit.Instances, hit.Instance)
	wantEqual(t, "whether a ray finds an oak", found, true)
}

func TestAPlainLoadLeavesCustomPropertiesAlone(t *testing.T) {
	level := loadLevel(t, &facet.GLTFLoadOptions{Plain: true})
	for _, n := range level.Root.SearchTree().INodes() {
		if !n.Visible() || !slices.Contains([]facet.NodeType{facet.NodeTypeNode, facet.NodeTypeModel, facet.NodeTypeDirectionalLight}, n.Type()) {
			t.Errorf("%v is hidden, or is not of a kind that glTF has", n)
		}
	}
	wantEqual(t, "the property", level.FindNode("Crate").Properties().Get("facet_bounds").AsString(), "box")
}

func TestCustomPropertiesAreReadAsPeopleTypeThemOrElseWarnOfTheNode(t *testing.T) {
	for extras, warning := range map[string]string{
		`"facet_bounds": " Box"`: "", `"facet_hidden": "True"`: "", `"facet_shadows": 1.0`: "",
		`"facet_bounds": "cube"`: "box, sphere", `"facet_lod": "near"`: "a number", `"facet_lod": 1`: "children of an empty",
		`"facet_path": "open"`: "one line", `"facet_billboard": []`: "upright",
	} {
		var f file
		f.addQuad("", "")
		f.Add("nodes", `{"name": "Odd", "mesh": 0, "extras": {%s}}`, extras)
		log := catchLoadWarnings(t)
		f.load(t)
		if got := log.String(); !strings.Contains(got, warning) || strings.Contains(got, "node=Odd") != (warning != "") {
			t.Errorf("%s logs %q, want %q", extras, got, warning)
		}
	}
}

func TestACustomPropertyThatCanDoNothingSaysWhy(t *testing.T) {
	for items, warning := range map[string]string{
		`"nodes": [{"name": "Odd", "extras": {"facet_path": "open"}}]`:        "Loose Edges",
		`"nodes": [{"name": "Odd", "extras": {"facet_bound": "box"}}]`:        "property=facet_bound",
		`"nodes": [{"name": "Odd", "extras": {"Facet_Hidden": true}}]`:        "property=Facet_Hidden",
		`"materials": [{"name": "Odd", "extras": {"facet_hidden": true}}]`:    "belongs on an object",
		`"materials": [{"name": "Odd", "extras": {"facet_billboard": true}}]`: "",
		`"nodes": [{"name": "Odd", "extras": {"facets": 6}}]`:                 "",
	} {
		log := catchLoadWarnings(t)
		if _, err := facet.LoadGLTFData(strings.NewReader(`{"asset": {"version": "2.0"}, `+items+`}`), nil); err != nil {
			t.Fatal(err)
		}
		if got := log.String(); !strings.Contains(got, warning) || strings.Contains(got, "=Odd") != (warning != "") {
			t.Errorf("%s logs %q, want %q", items, got, warning)
		}
	}
}

func TestTheAddOnMakesBoundsPathsAndGrids(t *testing.T) {
	log := catchLoadWarnings(t)
	root := addOnFile(olderSettings).load(t).ExportedScene.Root
	wantEqual(t, "the warnings", log.String(), "")
	wantEqual(t, "the box", root.Get("Room/BoundingAABB").(*facet.BoundingAABB).WorldBox(), facet.Box{Max: vec(2, 6, 1)})
	for name, want := range map[string][2]float32{"Pillar": {6, 1}, "Log": {9, 0.5}} {
		height, radius := root.Get(name + "/BoundingCapsule").(*facet.BoundingCapsule).Dimensions()
		wantEqual(t, name, [2]float32{height, radius}, want)
	}
	wantVector(t, "the log's axis", root.Get("Log/BoundingCapsule").WorldRotation().Up(), vec(1, 0, 0))
	wantNumber(t, "the radius", root.Get("Ball/BoundingSphere").(*facet.BoundingSphere).Radius(), 4)
	wantEqual(t, "the triangles", root.Get("Ramp/BoundingTriangles").(*facet.BoundingTriangles).Mesh().TriangleCount(), 1)
	wantEqual(t, "the bounds of a bare empty", len(root.Get("Nothing").Children()), 0)

	path, corner := root.Get("Path").(*facet.Path), root.Get("Grid").(*facet.Grid).Points()[1]
	wantNumber(t, "the closed path's length", path.Length(), 12)
	wantVector(t, "its last point", path.Points()[2], vec(3, 0, -4))
	wantEqual(t, "the grid's corner", []any{corner.LocalPosition(), len(corner.Connections())}, []any{vec(1e-5, 3, -2), 2})

	room := root.Get("Room").(*facet.Model)
	wantEqual(t, "the room", []any{room.Visible(), room.Color, room.SectorType()}, []any{false, green, facet.SectorTypeSector})
	wantEqual(t, "a node that is not to be added", root.FindNode("Left out"), nil)
}
