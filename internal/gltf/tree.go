package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

type sceneJSON struct {
	named
	Nodes []int
}

// readTree checks that the nodes form a forest and that the scenes list its roots.
func (d *decoder) readTree() error {
	nodes := d.file.Nodes
	parents := slices.Repeat([]int{None}, len(nodes))
	for i := range nodes {
		if err := cmp.Or(d.checkAttachments(&nodes[i]), adopt(parents, i, nodes[i].Children)); err != nil {
			return blame("node", i, nodes[i].Name, err)
		}
	}
	if i := findCycle(parents); i != None {
		return blame("node", i, nodes[i].Name, errors.New("it is its own ancestor"))
	}
	d.doc.Nodes = nodes
	return d.readScenes(parents)
}

// adopt records a node as the one parent of its children.
func adopt(parents []int, parent int, children []int) error {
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

// findCycle returns a node that is its own ancestor, or None. It climbs from each node until it
// meets a trail: an earlier climb's leads to a root, and its own is a cycle. That takes linear time.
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
		if err := checkRoots(i, in.Nodes, parents, listedBy); err != nil {
			return blame("scene", i, in.Name, err)
		}
		d.doc.Scenes = append(d.doc.Scenes, Scene{Name: in.Name, Nodes: in.Nodes})
	}
	if len(d.doc.Scenes) == 0 {
		d.doc.Scenes = []Scene{{Nodes: roots(parents)}}
	}
	d.doc.Scene = valueOr(d.file.Scene, 0)
	return checkIndex("default scene", d.doc.Scene, len(d.doc.Scenes))
}

// checkRoots checks one scene's nodes. For each node, listedBy tracks the last scene that listed it.
func checkRoots(scene int, nodes, parents, listedBy []int) error {
	for _, node := range nodes {
		if err := checkIndex("node", node, len(parents)); err != nil {
			return err
		}
		switch {
		case parents[node] != None:
			return fmt.Errorf("node %d is not a root, but a child of node %d", node, parents[node])
		case listedBy[node] == scene:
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
