//go:build !headless

package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/facet3d/facet"
)

// An outline is a scene's tree as a list that scrolls.
type outline struct {
	nodes  []facet.INode // Parents before their children.
	depths map[facet.INode]int
	top    int // The first row that shows.
}

func (o *outline) list(scene *facet.Scene) {
	o.nodes = scene.Root.SearchTree().INodes()
	o.depths = map[facet.INode]int{}
	for _, n := range o.nodes {
		o.depths[n] = o.depths[n.Parent()] + 1
	}
}

// reveal scrolls a node, if there is one, to the middle of so many rows.
func (o *outline) reveal(n facet.INode, rows int) {
	if i := slices.Index(o.nodes, n); i >= 0 {
		o.top = i - rows/2
	}
}

// page returns up to so many rows, with a mark on the chosen node's.
func (o *outline) page(rows int, chosen facet.INode) string {
	const deepest = 16 // Beyond it, indenting would push the names out of the window.
	o.top = max(min(o.top, len(o.nodes)-rows), 0)
	var text strings.Builder
	for _, n := range o.nodes[o.top:min(o.top+rows, len(o.nodes))] {
		mark := " "
		if n == chosen {
			mark = ">"
		}
		kind, _, _ := strings.Cut(fmt.Sprint(n), " ")
		fmt.Fprintf(&text, "%s%*s%s %+q\n", mark, 2*min(o.depths[n], deepest)-1, "", kind, n.Name())
	}
	return text.String()
}
