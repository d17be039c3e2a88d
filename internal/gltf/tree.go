package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

type sceneJSON struct {
	named
	extended
	Nodes []int
}

// readTree checks that the nodes form a forest, and reads the scenes.
func (d *decoder) readTree() error {
	nodes := d.file.Nodes
	parents := slices.Repeat([]int{None}, len(nodes))
	for i := range nodes {
		if err := cmp.Or(d.checkAttachments(&nodes[i]), linkChildren(parents, i, nodes[i].Children)); err != nil {
			return wrapError("node", i, nodes[i].Name, err)
		}
	}
	if i := findCycle(parents); i != None {
		return wrapError("node", i, nodes[i].Name, errors.New("it is its own ancestor"))
	}
	d.doc.Nodes = nodes
	if err := d.readScenes(parents); err != nil {
		return err
	}
	for i := range d.doc.Scenes {
		scene := &d.doc.Scenes[i]
		d.dropNestedRoots(scene, parents)
		if err := d.spendOnScene(*scene); err != nil {
			return wrapError("scene", i, scene.Name, err)
		}
	}
	return nil
}

// dropNestedRoots forgives a scene that lists a node's child. If it has the parent too, the child stays only under that.
// Otherwise it is a root, as in viewers.
func (d *decoder) dropNestedRoots(scene *Scene, parents []int) {
	if !slices.ContainsFunc(scene.Nodes, func(node int) bool { return parents[node] != None }) {
		return
	}
	below := map[int]bool{}
	for stack := slices.Clone(scene.Nodes); len(stack) > 0; {
		children := d.doc.Nodes[stack[len(stack)-1]].Children
		stack = stack[:len(stack)-1]
		for _, child := range children {
			if !below[child] {
				below[child] = true
				stack = append(stack, child)
			}
		}
	}
	scene.Nodes = slices.DeleteFunc(scene.Nodes, func(node int) bool { return below[node] })
}

// spendOnScene charges the budget for building a scene, level by level. Scenes that share a node each get a copy.
func (d *decoder) spendOnScene(scene Scene) error {
	shown := map[int]bool{}
	level := slices.Clone(scene.Nodes)
	below := []int(nil)
	for depth := 1; len(level) > 0; depth++ {
		for _, i := range level {
			node := &d.doc.Nodes[i]
			if err := d.spendOnNode(node, depth, shown); err != nil {
				return wrapError("node", i, node.Name, err)
			}
			below = append(below, node.Children...)
		}
		level, below = below, level[:0]
	}
	return nil
}

// spendOnNode charges the budget for a node, and adds its mesh to those that the scene shows.
func (d *decoder) spendOnNode(node *Node, depth int, shown map[int]bool) error {
	if depth > d.maxDepth {
		return fmt.Errorf("it lies deeper than the limit of %d nodes, which the option MaxDepth raises", d.maxDepth)
	}
	size := nodeBytes + instanceBytes*int64(len(node.Instances)) + propertyBytes*countValues(node.Extras)
	// A scene keeps a list of its meshes' parts, and so does each set of instances.
	if node.Mesh != None && (!shown[node.Mesh] || node.Instances != nil) {
		shown[node.Mesh] = true
		size += partBytes * int64(len(d.doc.Meshes[node.Mesh].Primitives))
	}
	if node.Mesh != None {
		mesh := &d.doc.Meshes[node.Mesh]
		size += 4*int64(len(mesh.Weights)) + jointBytes*int64(mesh.SkinLength)
	}
	if node.Skin != None {
		size += jointBytes * int64(len(d.doc.Skins[node.Skin].Joints))
	}
	return cmp.Or(d.nodes.spend(1, 1), d.bytes.spend(1, size))
}

// linkChildren records a node as the one parent of its children.
func linkChildren(parents []int, parent int, children []int) error {
	for _, child := range children {
		if err := checkIndex("child node", child, len(parents)); err != nil {
			return err
		}
		if parents[child] != None {
			return fmt.Errorf("node %d is already a child of node %d", child, parents[child])
		}
		parents[child] = parent
	}
	return nil
}

// findCycle returns a node that is its own ancestor, or None. It follows parents from each node, marking
// them, until it meets a mark: one from an earlier walk leads to a root, and one from this walk is a
// cycle. That takes linear time.
func findCycle(parents []int) int {
	reachedFrom := slices.Repeat([]int{None}, len(parents))
	for start := range parents {
		node := start
		for node != None && reachedFrom[node] == None {
			reachedFrom[node] = start
			node = parents[node]
		}
		if node != None && reachedFrom[node] == start {
			return node
		}
	}
	return None
}

func (d *decoder) readScenes(parents []int) error {
	listedBy := slices.Repeat([]int{None}, len(parents))
	for i, in := range d.file.Scenes {
		if err := checkRoots(i, in.Nodes, listedBy); err != nil {
			return wrapError("scene", i, in.Name, err)
		}
		d.doc.Scenes = append(d.doc.Scenes, Scene{Name: in.Name, Nodes: in.Nodes, Extras: in.extras()})
	}
	if len(d.doc.Scenes) == 0 {
		d.doc.Scenes = []Scene{{Nodes: roots(parents)}}
	}
	d.doc.Scene = valueOr(d.file.Scene, 0)
	return checkIndex("default scene", d.doc.Scene, len(d.doc.Scenes))
}

// checkRoots checks one scene's nodes. For each node, listedBy tracks the last scene that listed it.
func checkRoots(scene int, nodes, listedBy []int) error {
	for _, node := range nodes {
		if err := checkIndex("node", node, len(listedBy)); err != nil {
			return err
		}
		if listedBy[node] == scene {
			return fmt.Errorf("node %d is listed twice", node)
		}
		listedBy[node] = scene
	}
	return nil
}

func roots(parents []int) (nodes []int) {
	for node, parent := range parents {
		if parent == None {
			nodes = append(nodes, node)
		}
	}
	return nodes
}
