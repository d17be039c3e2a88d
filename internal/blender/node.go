package blender

import (
	"cmp"
	"slices"

	"github.com/facet3d/facet/internal/gltf"
)

// A Node decodes a node's extras on demand, so that a key which does not apply draws no warning.
type Node struct {
	Item
	Source *gltf.Node
}

// Node returns the extras of a node.
func (r *Reader) Node(source *gltf.Node) Node {
	return Node{r.item("node", source.Name, source.Extras), source}
}

// InScene reports whether the node and its descendants are to be built at all.
func (n *Node) InScene() bool { return n.f.boolean("t3dAddToSceneTree__", true) }

// Hidden reports whether the node starts hidden.
func (n *Node) Hidden() bool {
	const lightVolume = 2 // Its mesh only marks out a space.
	return n.f.boolean("facet_hidden", !n.f.boolean("t3dVisible__", true)) || n.f.integer("t3dObjectType__", 0, 0, lightVolume) == lightVolume
}

// Color returns the tint of the node's model.
func (n *Node) Color() LinearColor { return n.f.color("t3dObjectColor__", white) }

// Billboard returns the mode that the node imposes on its mesh's materials.
func (n *Node) Billboard() Billboard { return n.f.billboard(BillboardNone) }

// HasMesh reports whether the node has a mesh, other than one that the add-on made a grid from.
func (n *Node) HasMesh() bool {
	r := n.reader
	return n.Source.Mesh != gltf.None && (r.options.Plain || r.doc.Meshes[n.Source.Mesh].Extras["t3dGrid__"] == nil)
}

// A SectorType is a node's role in sector rendering.
type SectorType uint8

// The sector types.
const (
	SectorObject SectorType = iota
	SectorRoom
	SectorStandalone
)

// SectorType returns the node's role, and whether the file gives one.
func (n *Node) SectorType() (SectorType, bool) {
	const key = "t3dSectorType__"
	return enum(n.f, key, SectorObject, SectorObject, SectorRoom, SectorStandalone), n.f.has(key)
}

// Shadows says whether a light or a model casts shadows.
type Shadows uint8

// The shadow modes.
const (
	ShadowsUnset Shadows = iota
	ShadowsOn
	ShadowsOff
	ShadowsOnly // The model is invisible, but for its shadow.
)

// Shadows returns the node's shadow mode.
func (n *Node) Shadows() Shadows { return n.f.shadows() }

// LightShadows returns the mode that a light's data gives the objects that have it, which may override it. That is the one
// property that is read there, so any other of Facet's draws a warning.
func (r *Reader) LightShadows(source *gltf.Light) Shadows {
	item := r.item("light", source.Name, source.Extras)
	item.EachProperty(func(string, any) {})
	return item.f.shadows()
}

func (f fields) shadows() Shadows {
	switch f.word("facet_shadows", "true", "false", "only") {
	case "true":
		return ShadowsOn
	case "false":
		return ShadowsOff
	case "only":
		return ShadowsOnly
	}
	return ShadowsUnset
}

// RejectShadows warns that the node asks for shadows from a light that cannot cast them.
func (n *Node) RejectShadows() {
	n.f.report("facet_shadows", "false: of the lights, only suns, points and spots cast shadows")
}

// MaxLODs is the most levels of detail that a file can give one group.
const MaxLODs = 64

// LOD reports whether the node is a level of detail, and the least screen size at which it is drawn.
func (n *Node) LOD() (minSize float32, ok bool) {
	minSize = n.f.nonNegative("facet_lod", -1)
	return minSize, minSize >= 0
}

// HasLODs reports whether any of the node's children is a level of detail.
func (n *Node) HasLODs() bool {
	r := n.reader
	return !r.options.Plain && slices.ContainsFunc(n.Source.Children, func(i int) bool { return r.doc.Nodes[i].Extras["facet_lod"] != nil })
}

// RejectLOD warns that the node's parent cannot take it as a level of detail.
func (n *Node) RejectLOD() {
	n.warn("facet_lod is for up to 64 children of an empty, so it is ignored")
}

// Children returns the node's children. Those that are the points of a path are sorted by name, since
// Blender has no other order.
func (n *Node) Children() []int {
	if !n.f.has("facet_path") {
		return n.Source.Children
	}
	nodes := n.reader.doc.Nodes
	return slices.SortedStableFunc(slices.Values(n.Source.Children), func(a, b int) int {
		x := nodes[a].Name
		y := nodes[b].Name
		return cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y)) // So that 10 follows 9.
	})
}

// A RouteKind says whether a node stands for a path or for a navigation grid.
type RouteKind uint8

// The kinds of route.
const (
	NoRoute RouteKind = iota
	OpenPath
	ClosedPath
	Grid
)

// Route returns the path or grid that the node stands for. A path has no links, and no points either
// if the node's children are its points. Before a mesh's edges are extracted, afford must agree to it.
func (n *Node) Route(afford func() bool) (RouteKind, Graph) {
	edges := func() Graph {
		if !afford() {
			return Graph{}
		}
		return edgesOf(&n.reader.doc.Meshes[n.Source.Mesh])
	}
	shape := n.f.word("facet_path", "open", "closed")
	hasMesh := n.HasMesh()
	switch {
	case shape != "" && !hasMesh:
		if len(n.Source.Children) == 0 {
			n.warn("facet_path needs children, or a curve exported with Loose Edges, so the path is empty")
		}
		return pathKind(shape == "closed"), Graph{}
	case shape != "":
		if points := edges().polyline(); points != nil {
			return pathKind(shape == "closed"), Graph{Points: points}
		}
		n.warn("facet_path needs edges that make one line with no branches, so it is ignored")
	case n.f.boolean("facet_grid", false):
		if hasMesh {
			return Grid, edges()
		}
		n.warn("facet_grid needs a mesh, exported with Loose Edges, so it is ignored")
	case hasMesh || n.Source.Camera != gltf.None || n.Source.Light != gltf.None:
	case n.f.has("t3dPathPoints__"):
		return pathKind(n.f.boolean("t3dPathCyclic__", false)), Graph{Points: n.f.pathPoints()}
	case n.f.has("t3dGridConnections__"):
		return Grid, n.f.grid()
	}
	return NoRoute, Graph{}
}

func pathKind(closed bool) RouteKind {
	if closed {
		return ClosedPath
	}
	return OpenPath
}
