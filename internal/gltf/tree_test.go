package gltf_test

import (
	"math"
	"testing"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/gltf"
	"github.com/facet3d/facet/internal/gltf/gltftest"
)

func TestMatrixAndTRSGiveTheSameNode(t *testing.T) {
	var b gltftest.Builder
	// A quarter turn about +Z takes +X to +Y, and +Y to −X.
	b.Add("nodes", `{"matrix": [0, 2, 0, 0,  -3, 0, 0, 0,  0, 0, 4, 0,  5, 6, 7, 1]}`)
	b.Add("nodes", `{"translation": [5, 6, 7], "rotation": [0, 0, 0.707, 0.707], "scale": [2, 3, 4]}`)
	b.Add("nodes", `{}`)
	bare := gltf.Node{Rotation: geom.Quaternion{W: 1}, Scale: geom.NewVector3(1, 1, 1), Mesh: gltf.None, Camera: gltf.None, Light: gltf.None, Skin: gltf.None}
	placed := bare
	placed.Translation, placed.Scale = geom.NewVector3(5, 6, 7), geom.NewVector3(2, 3, 4)
	placed.Rotation = geom.Quaternion{Z: math.Sqrt2 / 2, W: math.Sqrt2 / 2}
	equal(t, decode(t, &b).Nodes, []gltf.Node{placed, placed, bare})
}

func TestARotationThatIsNotOfUnitLengthScalesAsInOtherViewers(t *testing.T) {
	var b gltftest.Builder
	b.Add("nodes", `{"rotation": [0, 0, 0.5, 0.5], "scale": [2, 2, 2]}`) // The formula takes +X to (0.5, 0.5, 0).
	b.Add("nodes", `{"rotation": [0, 0, 0, 0]}`)
	nodes := decode(t, &b).Nodes
	equal(t, nodes[0].Rotation.RotateVec(geom.Vector3{X: nodes[0].Scale.X}), geom.NewVector3(1, 1, 0))
	equal(t, nodes[0].Scale.Z, 2)
	equal(t, nodes[1].Rotation, geom.Quaternion{W: 1})
}

func TestFileWithoutScenesGetsOneOfItsRoots(t *testing.T) {
	var b gltftest.Builder
	b.Set("nodes", `[{}, {"children": [0]}, {}]`)
	equal(t, decode(t, &b).Scenes, []gltf.Scene{{Nodes: []int{1, 2}}})
}

func TestScenesMayShareARoot(t *testing.T) {
	var b gltftest.Builder
	b.Add("nodes", `{}`)
	b.Set("scenes", `[{"name": "Day", "nodes": [0]}, {"name": "Night", "nodes": [0]}]`)
	b.Set("scene", "1")
	doc := decode(t, &b)
	equal(t, doc.Scenes[doc.Scene], gltf.Scene{Name: "Night", Nodes: []int{0}})
}

func TestDeepChainCostsFewAllocationsPerNode(t *testing.T) {
	const depth = 20000
	var b gltftest.Builder
	for i := range depth - 1 {
		b.Add("nodes", `{"children": [%d], "translation": [0, 1, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]}`, i+1)
	}
	b.Add("nodes", `{}`)
	data := b.GLB()
	// A node's list of children takes an array and, inside encoding/json, a slice header.
	if perNode := testing.AllocsPerRun(1, func() { decodeBytes(t, data, gltf.Options{}) }) / depth; perNode > 3 {
		t.Errorf("%v allocations a node, want at most 3", perNode)
	}
}

func TestCamerasAndLightsFillInTheDefaults(t *testing.T) {
	var b gltftest.Builder
	b.Add("cameras", `{"name": "Eye", "type": "perspective", "perspective": {"yfov": 1, "znear": 0.5}}`)
	b.Add("cameras", `{"type": "orthographic", "orthographic": {"xmag": -2, "ymag": 3, "znear": 0, "zfar": 9}}`)
	b.Add("lights", `{"type": "spot", "spot": {}}`)
	b.Add("lights", `{"name": "Lamp", "type": "point", "color": [1, 0, 0], "intensity": 0, "range": 5}`)
	doc := decode(t, &b)
	equal(t, doc.Cameras, []gltf.Camera{
		{Name: "Eye", YFov: 1, Near: 0.5, Far: float32(math.Inf(1))},
		{Orthographic: true, XMag: 2, YMag: 3, Far: 9},
	})
	equal(t, doc.Lights, []gltf.Light{
		{Kind: gltf.Spot, Color: [3]float32{1, 1, 1}, Intensity: 1, OuterCone: math.Pi / 4},
		{Name: "Lamp", Kind: gltf.Point, Color: [3]float32{1, 0, 0}, Range: 5},
	})
}
