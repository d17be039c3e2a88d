package facet

import (
	"bytes"
	"encoding/json"

	"github.com/facet3d/facet/internal/gltf"
	"github.com/facet3d/facet/internal/space"
)

// A Library is the contents of a glTF file. Its slices keep the file's order. Names need not be
// unique, and the Find methods return the first match, or nil.
type Library struct {
	Scenes        []*Scene
	ExportedScene *Scene // The one that was open in Blender. Never nil in a loaded library.

	Meshes     []*Mesh
	Materials  []*Material
	Textures   []*Texture // Nil where the file has no image for one, or no material uses it.
	Animations []*Animation

	Variants       []string // The names for [Node.SetMaterialVariant].
	ExtensionsUsed []string // All that the file names, in the order of their names.

	// LightScale is what the lights' lux and candela were multiplied by, as the option of that name says. It is 0 for the
	// add-on's own units.
	LightScale float32

	// Only Tetra3D's Blender add-on exports these.
	Worlds        []*World  // In the order of their names.
	View3DCameras []*Camera // One for each of Blender's 3D views. They are in no scene.

	objects        objectIndex // What the add-on's parentless objects became, for files that link to them.
	extensions     gltf.Extensions
	nodeExtensions map[int32]gltf.Extensions
	fileNodes      []fileNode // Nil unless an extension may refer to one.
}

// A fileNode is what GLTFMesh needs of a node.
type fileNode struct {
	trs
	mesh     int
	children []int
}

// first returns the first item that matches, or nil.
func first[T Scene | Mesh | MeshPart | Material | Animation | World](items []*T, matches func(*T) bool) *T {
	for _, item := range items {
		if matches(item) {
			return item
		}
	}
	return nil
}

// FindScene returns the scene with that name.
func (l *Library) FindScene(name string) *Scene {
	return first(l.Scenes, func(s *Scene) bool { return s.Name == name })
}

// FindMesh returns the mesh with that name.
func (l *Library) FindMesh(name string) *Mesh {
	return first(l.Meshes, func(m *Mesh) bool { return m.Name == name })
}

// FindMaterial returns the material with that name.
func (l *Library) FindMaterial(name string) *Material {
	return first(l.Materials, func(m *Material) bool { return m.Name == name })
}

// FindAnimation returns the animation with that name.
func (l *Library) FindAnimation(name string) *Animation {
	return first(l.Animations, func(a *Animation) bool { return a.Name == name })
}

// FindWorld returns the world with that name.
func (l *Library) FindWorld(name string) *World {
	return first(l.Worlds, func(w *World) bool { return w.Name == name })
}

// FindNode returns the node with that name in any of the scenes.
func (l *Library) FindNode(name string) INode {
	for _, s := range l.Scenes {
		if n := s.FindNode(name); n != nil {
			return n
		}
	}
	return nil
}

// GLTFExtension returns the JSON of one of the file's top-level extensions, whether or not Facet reads it, or nil.
func (l *Library) GLTFExtension(name string) json.RawMessage { return bytes.Clone(l.extensions[name]) }

// GLTFExtension returns the JSON of one of the extensions that the node had in its file, or nil. A clone has them too.
func (n *Node) GLTFExtension(name string) json.RawMessage {
	if n.library == nil {
		return nil
	}
	return bytes.Clone(n.library.nodeExtensions[n.source][name])
}

// GLTFIndex returns the node's number in its file, by which extensions refer to it, or −1. A clone has it too.
func (n *Node) GLTFIndex() int {
	if n.library == nil {
		return -1
	}
	return int(n.source)
}

// GLTFMesh returns a new mesh of the triangles at and below one of the file's nodes, at rest and in that node's space. It is for
// extensions, which may refer to a node that is in no scene. It returns nil if there is no such node, or no node has an extension.
func (l *Library) GLTFMesh(node int) *Mesh {
	if node < 0 || node >= len(l.fileNodes) {
		return nil
	}
	type placed struct {
		node   int
		toRoot space.Affine
	}
	mesh := NewMesh("")
	var indices []uint32
	for queue := []placed{{node, space.Identity()}}; len(queue) > 0; queue = queue[1:] {
		source, toRoot := &l.fileNodes[queue[0].node], queue[0].toRoot
		for _, i := range source.children {
			child, local := &l.fileNodes[i], space.Affine{}
			local.Compose(child.position, child.rotation, child.scale)
			local.Concat(&local, &toRoot)
			queue = append(queue, placed{i, local})
		}
		if source.mesh == gltf.None {
			continue
		}
		first := len(indices)
		for _, part := range l.Meshes[source.mesh].MeshParts {
			for _, vertex := range part.triangles() {
				indices = append(indices, uint32(len(mesh.VertexPositions))+vertex)
			}
		}
		if toRoot.Determinant() < 0 { // A mirror reverses the winding.
			for i := first; i < len(indices); i += 3 {
				indices[i+1], indices[i+2] = indices[i+2], indices[i+1]
			}
		}
		mesh.VertexPositions = append(mesh.VertexPositions, convertEach(l.Meshes[source.mesh].VertexPositions, toRoot.Point)...)
	}
	mesh.MeshParts = append(mesh.MeshParts, &MeshPart{Indices: indices})
	return mesh
}

// GLTFExtension returns the JSON of one of the extensions that the material had in its file, or nil.
func (m *Material) GLTFExtension(name string) json.RawMessage { return bytes.Clone(m.extensions[name]) }
