package facet_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/facet3d/facet"
)

// villageFile has a scene of parts, and one with a Street of two Houses. An object's name in a
// collection starts with prefix.
func villageFile(prefix, settings string) *file {
	f := &file{}
	f.Set("nodes", `[{"name": "House", "translation": [10, 0, 0], "children": [1], "extras": {"doors": 1, "rent": 5}}, {"name": "Roof", "translation": [0, 2, 0]},
		{"name": "Left", "translation": [-1, 0, 0], "extras": {"t3dInstanceCollection__": "Home"}},
		{"name": "Right", "translation": [1, 0, 0], "extras": {"t3dInstanceCollection__": "Home", "rent": 6}},
		{"name": "Street", "translation": [0, 0, 7], "scale": [2, 2, 2], "extras": {"t3dInstanceCollection__": "Row", "t3dSectorType__": 2, "t3dSectorTypeOverride__": 1}}]`)
	f.Set("scenes", `[{"nodes": [0, 2, 3], "extras": {%s "t3dCollections__": {
		"Home": {"objects": ["%[2]sHouse"], "offset": [10, 0, -1]}, "Row": {"objects": ["%[2]sLeft", "%[2]sRight"]}}}}, {"nodes": [4]}]`, settings, prefix)
	f.Set("scene", "1")
	return f
}

func TestNestedCollectionsReplaceTheirInstances(t *testing.T) {
	for name, f := range map[string]*file{
		"Street": villageFile("", `"t3dRenameInstancedObjects__": true,`),
		"House":  villageFile("Parts:", `"t3dRenameInstancedObjects__": true, "t3dGlobals__": {},`),
	} {
		houses := f.load(t).ExportedScene.Root.Children()
		wantEqual(t, "the houses", len(houses), 2)
		for i, house := range houses {
			p, roof := house.Properties(), house.Get("Roof")
			wantVector(t, "the roof", roof.WorldPosition(), vec(float32(4*i-2), 6, 7))
			wantEqual(t, "the house", []any{house.Name(), p.Get("doors").AsInt(), p.Get("rent").AsInt(), roof.SectorType()}, []any{name, 1, 5 + i, facet.SectorTypeStandalone})
		}
	}
}

func TestAnInstanceWithChildrenStaysAsAParent(t *testing.T) {
	var f file
	f.Set("nodes", `[{"name": "Cart"}, {"name": "Load"}, {"name": "Copy", "translation": [3, 0, 0], "children": [1], "extras": {"t3dInstanceCollection__": "Set"}}]`)
	f.Set("scenes", `[{"nodes": [2], "extras": {"t3dCollections__": {"Set": {"objects": ["Cart"]}}}}]`)
	for _, path := range []string{"Copy/Cart", "Copy/Load"} {
		wantVector(t, path, f.load(t).ExportedScene.Root.Get(path).WorldPosition(), vec(3, 0, 0))
	}
}

func TestLinkedCollectionsComeFromTheResolver(t *testing.T) {
	var f file
	f.Set("nodes", `[{"name": "Far", "translation": [0, 0, 9], "extras": {"t3dInstanceCollection__": "Row"}}, {"name": "Near", "extras": {"t3dInstanceCollection__": "Row"}}]`)
	f.Set("scenes", `[{"nodes": [0, 1], "extras": {"t3dCollections__": {"Row": {"objects": ["Right", "Gone"], "path": "//parts/village.blend"}}}}]`)
	log, asked := catchLoadWarnings(t), []string(nil)
	library, err := facet.LoadGLTFData(bytes.NewReader(f.GLB()), &facet.GLTFLoadOptions{DependentLibraryResolver: func(path string) *facet.Library {
		asked = append(asked, path)
		return villageFile("", "").load(t)
	}})
	if err != nil {
		t.Fatal(err)
	}
	wantEqual(t, "the paths asked for", asked, []string{"parts/village.blend"})
	wantVector(t, "the first roof", library.FindNode("Roof").WorldPosition(), vec(1, 3, 9))
	wantEqual(t, "the warnings of what is missing", strings.Count(log.String(), "object=Gone"), 1)

	wantEqual(t, "what is left without a resolver", f.load(t).FindNode("Far").Type(), facet.NodeTypeNode)
	wantEqual(t, "whether that is a warning", strings.Contains(log.String(), "node=Far path=parts/village.blend"), true)
}

// nestedFile has collections that each hold two instances of the next. The last holds an object of that name.
func nestedFile(depth int, last string) *file {
	f, collections := &file{}, ""
	for i := range depth {
		f.Add("nodes", `{"name": "N%d", "extras": {"t3dInstanceCollection__": "C%[1]d"}}`, i)
		if i < depth-1 {
			collections += fmt.Sprintf(`"C%d": {"objects": ["N%d", "N%[2]d"]},`, i, i+1)
		}
	}
	f.Add("nodes", `{"name": "Leaf"}`)
	f.Set("scenes", `[{"nodes": [0], "extras": {"t3dCollections__": {%s "C%d": {"objects": [%q]}}}}]`, collections, depth-1, last)
	return f
}

func TestACollectionThatInstancesItselfOrGrowsTooLargeIsAnError(t *testing.T) {
	load := func(f *file) error {
		_, err := facet.LoadGLTFData(bytes.NewReader(f.GLB()), &facet.GLTFLoadOptions{MaxNodes: 1000})
		return err
	}
	wantEqual(t, "the leaves", len(nestedFile(6, "Leaf").load(t).ExportedScene.Root.Children()), 32)
	wantError(t, load(nestedFile(1, "N0")), `node "N0"`, `"C0" instances itself`)
	wantError(t, load(nestedFile(3, "N1")), `"C1" instances itself`)
	wantError(t, load(nestedFile(60, "Leaf")), `node "N`, "MaxNodes")
}
