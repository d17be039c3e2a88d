package facet_test

import (
	"fmt"
	"image"

	"github.com/facet3d/facet"
)

// farm returns Farm/Barn, Farm/Field/Sheep, Farm/Field/Lamb and Farm/Lantern.
func farm() *facet.Scene {
	scene, farm, field := facet.NewScene("Valley"), facet.NewNode("Farm"), facet.NewNode("Field")
	for i, name := range []string{"Sheep", "Lamb"} {
		animal := facet.NewModel(name, nil)
		animal.SetLocalPosition(float32(20*i), 0, 0)
		animal.Properties().Add("animal")
		animal.Properties().Add("age").Set(4 - 4*i)
		field.AddChildren(animal)
	}
	farm.AddChildren(facet.NewNode("Barn"), field, facet.NewPointLight("Lantern", 1, 0.8, 0.5, 3))
	scene.Root.AddChildren(farm)
	return scene
}

func ExampleNode_Get() {
	scene := farm()
	lamb := scene.Root.Get("Farm/Field/Lamb")
	lamb.(*facet.Model).Color.Set(0, 0, 0, 1)

	fmt.Println(lamb.Path())
	fmt.Println(lamb.Get("../../Barn"))
	fmt.Println(scene.Get("Farm/Field/Lamb") == scene.FindNode("Lamb"))
	lamb.Parent().RemoveChildren(lamb)
	fmt.Println(scene.FindNode("Lamb"))
	// Output:
	// Farm/Field/Lamb
	// Node "Barn"
	// true
	// <nil>
}

func ExampleNode_SetWorldPosition() {
	scene := farm()
	scene.Get("Farm").SetWorldPosition(10, 0, 5)
	barn := scene.Get("Farm/Barn")
	barn.SetWorldPosition(1, 2, 3)
	fmt.Println(barn.WorldPosition())
	barn.SetLocalPosition(1, 2, 3)
	fmt.Println(barn.WorldPosition())
	// Output:
	// {1 2 3}
	// {11 2 8}
}

func ExampleNodeFilter() {
	scene := farm()
	animals := scene.Root.SearchTree().ByPropNames("animal")
	young := animals.ByType(facet.NodeTypeNode).ByFunc(func(node facet.INode) bool {
		return node.Tags().Get("age").AsInt() < 1
	})
	fmt.Println(young.INodes())

	animals.Not(scene.FindNode("Sheep")).ForEach(func(node facet.INode) {
		node.Properties().Get("age").Set(1)
	})
	fmt.Println(young.Count(), "young of", len(animals.Models()))

	barn := scene.FindNode("Barn")
	for animal := range animals.All() {
		if barn.DistanceTo(animal) < 10 {
			fmt.Println(animal, "is by the barn")
			break
		}
	}
	// Output:
	// [Model "Lamb"]
	// 0 young of 2
	// Model "Sheep" is by the barn
}

func ExampleNodeType_Is() {
	scene := farm()
	lantern := scene.FindNode("Lantern").Type()
	fmt.Println(lantern.Is(facet.NodeTypePointLight), lantern.Is(facet.NodeTypeLight), lantern.Is(facet.NodeTypeNode))
	fmt.Println(lantern.Is(facet.NodeTypeDirectionalLight))
	fmt.Println(scene.Root.SearchTree().ByType(facet.NodeTypeLight).INodes())
	// Output:
	// true true true
	// false
	// [PointLight "Lantern"]
}

type grazer struct{ body facet.INode }

func (g grazer) Update() { fmt.Println(g.body.Name(), "grazes") }

func ExampleNode_SetData() {
	scene := farm()
	sheep := scene.FindNode("Sheep")
	sheep.SetData(grazer{sheep})

	scene.Root.SearchTree().ForEach(func(node facet.INode) {
		if behaviour, ok := node.Data().(interface{ Update() }); ok {
			behaviour.Update()
		}
	})
	// Output: Sheep grazes
}

type sheep struct {
	*facet.Model
	wool int
}

func (s *sheep) CloneAround(node facet.INode) facet.INode { return &sheep{node.(*facet.Model), s.wool} }

func ExampleCloner() {
	level := farm()
	loaded := level.FindNode("Sheep").(*facet.Model)
	loaded.ReplaceWith(&sheep{loaded, 3})

	playing := level.Clone()
	playing.FindNode("Sheep").(*sheep).wool--
	fmt.Println(playing.FindNode("Sheep").(*sheep).wool, level.FindNode("Sheep").(*sheep).wool)
	// Output: 2 3
}

func ExampleTreeWatcher() {
	scene := farm()
	field := scene.FindNode("Field")
	watcher := facet.NewTreeWatcher(field, func(node facet.INode) {
		fmt.Println(node, "in the field:", node.IsDescendantOf(field))
	})
	watcher.Update()
	scene.FindNode("Barn").AddChildren(scene.FindNode("Lamb"))
	watcher.Update()
	// Output:
	// Model "Sheep" in the field: true
	// Model "Lamb" in the field: true
	// Model "Lamb" in the field: false
}

func ExampleScene_HierarchyAsString() {
	scene, fleece := farm(), facet.NewMaterial("Fleece")
	fleece.Texture = facet.NewTexture(image.NewGray(image.Rect(0, 0, 16, 8)))
	fleece.Texture.Name = "Curls"
	body := facet.NewMesh("Body", facet.NewVertex(0, 0, 0, 0, 0), facet.NewVertex(1, 0, 0, 1, 0), facet.NewVertex(0, 1, 0, 0, 1))
	body.AddMeshPart(fleece, 0, 1, 2)
	for _, animal := range scene.Root.SearchTree().Models() {
		animal.SetMesh(body)
	}
	fmt.Print(scene.HierarchyAsString())
	// Output:
	// Scene "Valley"
	// Node "Root", parent of 1 Node
	//   Node "Farm", parent of 2 Node, 1 PointLight
	//     Node "Barn"
	//     Node "Field", parent of 2 Model
	//       Model "Sheep", properties ["age" "animal"]
	//         Mesh "Body", 3 vertices, 1 triangles
	//           Material "Fleece"
	//             Texture "Curls", 16×8
	//       Model "Lamb", properties ["age" "animal"]
	//         Mesh "Body", as above
	//     PointLight "Lantern"
	// In all: 1 Material, 1 Mesh, 2 Model, 4 Node, 1 PointLight, 1 Texture
}
