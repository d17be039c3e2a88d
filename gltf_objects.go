package facet

import (
	"cmp"
	"math"
	"slices"

	"github.com/facet3d/facet/internal/blender"
	"github.com/facet3d/facet/internal/gltf"
)

// maxDetailLevels is the most levels that a file can give one group.
const maxDetailLevels = 64

// newRoute makes the path or grid that a node's fields call for, or returns nil.
func (l *loader) newRoute(source *gltf.Node, f blender.Fields) *Node {
	shape := f.Word("facet_path", "open", "closed")
	drawn := l.hasMesh(source)
	switch {
	case shape != "" && !drawn:
		if len(source.Children) == 0 {
			l.warnOnce("facet_path needs children, or a curve exported with Loose Edges, so the path is empty", "node", source.Name)
		}
		return l.newPath(source, nil, shape == "closed")
	case shape != "":
		if line := l.edges(source).Line(); line != nil {
			return l.newPath(source, line, shape == "closed")
		}
		l.warnOnce("facet_path needs edges that make one line with no branches, so it is ignored", "node", source.Name)
	case f.Bool("facet_grid", false):
		if drawn {
			return l.newGrid(source, l.edges(source))
		}
		l.warnOnce("facet_grid needs a mesh, exported with Loose Edges, so it is ignored", "node", source.Name)
	case drawn || source.Camera != gltf.None || source.Light != gltf.None:
	case f.Has("t3dPathPoints__"):
		return l.newPath(source, f.PathPoints(), f.Bool("t3dPathCyclic__", false))
	case f.Has("t3dGridConnections__"):
		return l.newGrid(source, f.Grid())
	}
	return nil
}

// hasMesh reports whether a node has a mesh, other than the one that the add-on made a grid from.
func (l *loader) hasMesh(source *gltf.Node) bool {
	return source.Mesh != gltf.None && (l.options.Plain || l.Meshes[source.Mesh].Extras["t3dGrid__"] == nil)
}

func (l *loader) edges(source *gltf.Node) blender.Graph {
	if !l.spend("node", source.Name, 0, meshBytes(l.library.Meshes[source.Mesh])) {
		return blender.Graph{}
	}
	return blender.EdgesOf(&l.Meshes[source.Mesh])
}

func (l *loader) newPath(source *gltf.Node, points []Vector3, closed bool) *Node {
	if !l.spend("node", source.Name, len(points), 0) {
		return nil
	}
	path := NewPath(source.Name, points...)
	path.Closed = closed
	return &path.Node
}

func (l *loader) newGrid(source *gltf.Node, graph blender.Graph) *Node {
	if !l.spend("node", source.Name, len(graph.Points), linkBytes*len(graph.Links)) {
		return nil
	}
	grid := NewGrid(source.Name)
	points := make([]*GridPoint, len(graph.Points))
	for i, position := range graph.Points {
		points[i] = NewGridPoint("Grid Point")
		points[i].position = position
		grid.link(&points[i].Node, nil)
	}
	for _, link := range graph.Links {
		points[link[0]].Connect(points[link[1]])
	}
	return &grid.Node
}

// childrenOf returns a node's children. Those that are the points of a path go by name, since
// Blender has no other order.
func (l *loader) childrenOf(source *gltf.Node, f blender.Fields) []int {
	if !f.Has("facet_path") {
		return source.Children
	}
	return slices.SortedStableFunc(slices.Values(source.Children), func(a, b int) int {
		x := l.Nodes[a].Name
		y := l.Nodes[b].Name
		return cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y)) // So that 10 follows 9.
	})
}

// meshOf returns the mesh for a node's model. One that is Unique, or that the node alone makes a
// billboard, is a copy.
func (l *loader) meshOf(source *gltf.Node, f blender.Fields) *Mesh {
	mesh := l.library.Meshes[source.Mesh]
	key := billboarded[Mesh]{mesh, billboardField(f, BillboardModeNone)}
	if shared := l.billboardMeshes[key]; shared != nil && !mesh.Unique {
		return shared
	}
	if key.mode == BillboardModeNone && !mesh.Unique || !l.spend("node", source.Name, 0, meshBytes(mesh)) {
		return mesh
	}
	own := mesh.Clone()
	ownMaterials := mesh.Unique && l.fields("mesh", mesh.Name, l.Meshes[source.Mesh].Extras).Bool("t3dUniqueMaterials__", false)
	for _, part := range own.MeshParts {
		if key.mode != BillboardModeNone {
			part.Material = l.billboardMaterial(part.Material, key.mode)
			l.billboardMeshes[key] = own
		}
		if ownMaterials && l.spend("node", source.Name, 0, materialBytes+part.Material.properties.bytes()) {
			part.Material = part.Material.Clone()
		}
	}
	return own
}

// A billboarded names the copy of a mesh or material that turns in one way.
type billboarded[T Mesh | Material] struct {
	original *T
	mode     BillboardMode
}

func (l *loader) billboardMaterial(original *Material, mode BillboardMode) *Material {
	key := billboarded[Material]{original, mode}
	if l.billboardMaterials[key] == nil {
		m := original.Clone()
		m.BillboardMode, l.billboardMaterials[key] = mode, m
		l.library.Materials = append(l.library.Materials, m)
	}
	return l.billboardMaterials[key]
}

// addBounds gives a node the collider that its fields call for, fitted to its mesh, which may be nil.
func (l *loader) addBounds(n *Node, mesh *Mesh, f blender.Fields) {
	key := "facet_bounds"
	shape := f.Word(key, "box", "sphere", "capsule", "triangles")
	if shape == "" {
		key = "t3dBoundsType__"
		shape = blender.Enum(f, key, "", "", "box", "capsule", "sphere", "triangles")
	}
	if shape == "" || !l.spend("node", n.name, 1, 0) {
		return
	}
	// An empty, as Blender draws it.
	box := Box{Min: NewVector3(-1, -1, -1), Max: NewVector3(1, 1, 1)}
	fits := key == "facet_bounds"
	if mesh != nil && !mesh.Dimensions().IsEmpty() && mesh.Dimensions().Size().IsFinite() {
		box, fits = mesh.Dimensions(), true
	}
	if shape == "triangles" && mesh != nil {
		n.link(&NewBoundingTriangles("BoundingTriangles", mesh).Node, nil)
	} else if shape == "triangles" {
		f.Report(key, "a shape that needs no mesh")
	} else if collider, custom := newCollider(shape, box.Size(), f); fits || custom {
		collider.position = box.Center()
		n.link(collider, nil)
	}
}

// newCollider makes a shape around a size, unless the add-on gives it a custom one.
func newCollider(shape string, size Vector3, f blender.Fields) (collider *Node, custom bool) {
	switch shape {
	case "box":
		custom = f.Bool("t3dAABBCustomEnabled__", false)
		if custom {
			size = f.Vector("t3dAABBCustomSize__", NewVector3(2, 2, 2)).Abs()
		}
		return &NewBoundingAABB("BoundingAABB", size.X, size.Y, size.Z).Node, custom
	case "sphere":
		radius := max(size.X, size.Y, size.Z) / 2
		custom = f.Bool("t3dSphereCustomEnabled__", false)
		if custom {
			radius = f.Size("t3dSphereCustomRadius__", 1)
		}
		return &NewBoundingSphere("BoundingSphere", radius).Node, custom
	}
	up := f.Int("t3dCapsuleUp__", 1, 0, 2)
	sides := [3]float32{size.X, size.Y, size.Z}
	height := sides[up]
	radius := max(sides[(up+1)%3], sides[(up+2)%3]) / 2
	custom = f.Bool("t3dCapsuleCustomEnabled__", false)
	if custom {
		height = f.Size("t3dCapsuleCustomHeight__", 2)
		radius = f.Size("t3dCapsuleCustomRadius__", 0.5)
	}
	capsule := NewBoundingCapsule("BoundingCapsule", height, radius)
	capsule.rotation = [3]Quaternion{{Z: -math.Sqrt2 / 2, W: math.Sqrt2 / 2}, {W: 1}, {X: math.Sqrt2 / 2, W: math.Sqrt2 / 2}}[up]
	return &capsule.Node, custom
}

// applyNodeFields says who sees a node.
func applyNodeFields(n *Node, f blender.Fields) {
	const lightVolume = 2 // Its mesh only marks out a space.
	n.hidden = f.Bool("facet_hidden", !f.Bool("t3dVisible__", true)) || f.Int("t3dObjectType__", 0, 0, lightVolume) == lightVolume
	if f.Has("t3dSectorType__") {
		n.SetSectorType(sectorField(f))
	}
	shadows := f.Word("facet_shadows", "true", "false", "only")
	switch k := n.kind.(type) {
	case *DirectionalLight:
		k.CastShadows = shadows == "true"
	case *SpotLight:
		k.CastShadows = shadows == "true"
	case ILight:
		if shadows == "true" {
			f.Report("facet_shadows", "false: of the lights, only suns and spots cast shadows")
		}
	case drawable:
		switch shadows {
		case "false":
			n.mask = RenderMaskAll
		case "only":
			n.mask = RenderMaskShadowCast
		}
	}
}

func sectorField(f blender.Fields) SectorType {
	return blender.Enum(f, "t3dSectorType__", SectorTypeObject, SectorTypeObject, SectorTypeSector, SectorTypeStandalone)
}

// hasLevels reports whether any of a node's children is a level of detail.
func (l *loader) hasLevels(source *gltf.Node) bool {
	return !l.options.Plain && slices.ContainsFunc(source.Children, func(i int) bool { return l.Nodes[i].Extras["facet_lod"] != nil })
}

// attach makes n the last child of parent, and a level of detail if its fields say so.
func (l *loader) attach(parent, n *Node, f blender.Fields) {
	size := f.Size("facet_lod", -1)
	if group, ok := parent.kind.(*RenderGroup); size >= 0 && ok && len(group.levels) < maxDetailLevels {
		group.AddLevel(n.kind, size)
		return
	}
	if size >= 0 {
		l.warnOnce("facet_lod is for up to 64 children of an empty, so it is ignored", "node", n.name)
	}
	parent.link(n, nil)
}
