package facet

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path"
	"path/filepath"

	"github.com/facet3d/facet/internal/blender"
	"github.com/facet3d/facet/internal/gltf"
	"github.com/facet3d/facet/internal/pipeline"
)

// GLTFLoadOptions adjusts loading. Nil, like the zero value, means the defaults.
type GLTFLoadOptions struct {
	// Plain loads the file as any glTF viewer has it. The keys of Tetra3D's Blender add-on, and custom
	// properties such as facet_bounds, then do nothing but become Properties.
	Plain bool

	// PBR switches physically based shading on, in the file's materials and worlds, and takes its lights in glTF's own
	// units: a white surface that faces π lux shows as white. For Blender's standard export, see [BlenderExposure].
	PBR bool

	// DependentLibraryResolver supplies the collections that the add-on says are linked from another
	// .blend file. It is called once for each path, such as "props/trees.blend", and returns the library
	// loaded from that file's export. Without one, the instances stay empty nodes, with a warning.
	DependentLibraryResolver func(blendPath string) *Library

	// CameraWidth and CameraHeight are the size of the file's cameras, in pixels. The default is the
	// add-on's size or, without that, 640 wide and as high as the camera's aspect ratio asks, or else 360.
	CameraWidth, CameraHeight int

	// LightScale multiplies the file's lux and candela to give a light's energy. By default it is
	// 1/(683π), which makes Blender's standard export look as it did in Blender, or 1/π if every light
	// is so faint (under 30 lux and 200 candela) that the file must have been exported without units.
	// A file from the add-on has the add-on's units by default. With PBR the default is always 1/π.
	LightScale float32

	// MaxBytes limits the memory for side files, decoded data, meshes and nodes, by an estimate that
	// is made before allocating. The default is 256 MiB, plus 128 bytes for each byte of the files,
	// up to 8 GiB.
	MaxBytes int64

	// MaxPixels limits the images together. The default is eight images of 4096×4096, plus 256
	// pixels for each byte of the files, up to 128 such images.
	MaxPixels int64

	// MaxNodes limits the nodes in the file, and in all its scenes together, with those that
	// collections, paths and grids add. The default is 4,000,000.
	MaxNodes int

	// MaxDepth limits the nodes in a chain of parents and children. The default is 1,000,000.
	MaxDepth int
}

// LoadGLTFFile loads a .glb or .gltf file from disk, with the files that it refers to.
func LoadGLTFFile(name string, options *GLTFLoadOptions) (*Library, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, fmt.Errorf("facet: %w", err)
	}
	// Exports refer to textures in neighbouring folders, so the whole volume is open to them.
	dir, err := filepath.Abs(filepath.Dir(name))
	if err != nil {
		return nil, fmt.Errorf("facet: %w", err)
	}
	volume := filepath.VolumeName(dir)
	return load(name, data, gltf.Options{FS: os.DirFS(volume + "/"), Dir: path.Join(".", filepath.ToSlash(dir[len(volume):]))}, options)
}

// LoadGLTFFileSystem loads a .glb or .gltf file from a file system, such as an embed.FS, with the
// files that it refers to. Nothing outside fsys is read.
func LoadGLTFFileSystem(fsys fs.FS, name string, options *GLTFLoadOptions) (*Library, error) {
	data, err := fs.ReadFile(fsys, name)
	if err != nil {
		return nil, fmt.Errorf("facet: %w", err)
	}
	return load(name, data, gltf.Options{FS: fsys, Dir: path.Dir(name)}, options)
}

// LoadGLTFData loads a .glb or .gltf file that refers to no other files.
func LoadGLTFData(r io.Reader, options *GLTFLoadOptions) (*Library, error) {
	data, err := io.ReadAll(r)
	if err != nil {
		return nil, fmt.Errorf("facet: reading glTF: %w", err)
	}
	return load("glTF", data, gltf.Options{}, options)
}

// A loader builds a library from a decoded file.
type loader struct {
	*gltf.Document
	file    slog.Attr // For warnings.
	options GLTFLoadOptions
	library *Library

	budget gltf.Budget
	err    error // The first. Nothing more is built after it.
	warned map[[4]string]bool

	extras      *blender.Reader
	collections collectionCache
	worlds      map[string]*World

	uniqueMaterials          []bool // By mesh: whether each of its models gets materials of its own.
	lightMaps, roughnessMaps map[conversion]*pipeline.Image
	billboardMeshes          map[billboardVariant[Mesh]]*Mesh
	billboardMaterials       map[billboardVariant[Material]]*Material
}

func load(name string, data []byte, source gltf.Options, options *GLTFLoadOptions) (*Library, error) {
	l := loader{file: slog.String("file", name), options: *cmp.Or(options, &GLTFLoadOptions{}), library: &Library{}}
	o := &l.options
	if max(o.CameraWidth, o.CameraHeight) > MaxCameraSize {
		return nil, fmt.Errorf("facet: cameras of %d×%d: each side must be at most %d", o.CameraWidth, o.CameraHeight, MaxCameraSize)
	}
	source.Limits = gltf.Limits{MaxBytes: o.MaxBytes, MaxPixels: o.MaxPixels, MaxNodes: o.MaxNodes, MaxDepth: o.MaxDepth}
	source.Rest = &l.budget
	if !o.Plain {
		source.ColorAttributes = blender.ColorAttributes
		source.EmbedsStubs = blender.IsNewest
	}
	var err error
	l.Document, err = gltf.Decode(data, source)
	if err != nil {
		return nil, fmt.Errorf("facet: %s: %w", name, err)
	}
	if l.Garbled {
		warn("the file is not UTF-8, so some of its names are garbled", l.file)
	}
	l.warned = map[[4]string]bool{}
	l.extras = blender.NewReader(l.Document, blender.Options{Plain: o.Plain, MaxResolution: MaxCameraSize, Warn: l.warnOnce})
	l.loadWorlds()
	l.loadViewports()
	l.loadTextures()
	l.loadMaterials()
	l.loadMeshes()
	l.loadAnimations()
	l.loadScenes()
	if l.err != nil {
		return nil, fmt.Errorf("facet: %s: %w", name, l.err)
	}
	return l.library, nil
}

// warnOnce warns of an item, however many scenes and instances have a copy of it.
func (l *loader) warnOnce(message, kind, name string, detail ...slog.Attr) {
	key := [...]string{message, kind, name, slog.GroupValue(detail...).String()}
	if !l.warned[key] {
		l.warned[key] = true
		warn(message, append([]slog.Attr{l.file, slog.String(kind, name)}, detail...)...)
	}
}

// addFrom copies an item's custom and game properties. Lists and tables are cloned, since scenes can share a node.
func (p *Properties) addFrom(item *blender.Item) {
	item.EachProperty(func(name string, value any) {
		if c, ok := value.(blender.LinearColor); ok {
			value = fromLinear(c)
		}
		p.Add(name).Set(cloneValue(value))
	})
}

func fromLinear(c [4]float32) Color { return NewColorFromLinear(c[0], c[1], c[2], c[3]) }

// Rough sizes, in bytes, of what a file's extras can multiply.
const (
	linkBytes      = 96
	materialBytes  = 640
	transformBytes = 128 // A joint of a skin, or an instance in an Instances node.
)

// fail keeps the first error of a load, and reports whether there has been one.
func (l *loader) fail(kind, name string, err error) bool {
	if l.err == nil && err != nil {
		l.err = fmt.Errorf("%s %q: %w", kind, name, err)
	}
	return l.err != nil
}

// spend charges an item's nodes, and bytes besides theirs, to the budget. If they exceed it, the load
// fails and spend returns false.
func (l *loader) spend(kind, name string, nodes, bytes int) bool {
	return !l.fail(kind, name, l.budget.Spend(nodes, bytes))
}

func meshBytes(m *Mesh) int {
	bytes := len(m.VertexPositions)*(40+16*len(m.VertexColors)) + 16*len(m.VertexTangents) + m.properties.bytes()
	for _, part := range m.MeshParts {
		bytes += 64 + 4*len(part.Indices)
	}
	return bytes
}

func (p *Properties) bytes() (bytes int) {
	for _, property := range p.byName {
		bytes += gltf.PropertyBytes(property.value)
	}
	return bytes
}

// cloneCost estimates the nodes and further bytes that a clone of a tree takes.
func cloneCost(root *Node) (nodes, bytes int) {
	for n := range root.subtree {
		nodes++
		bytes += n.properties.bytes()
		switch k := n.kind.(type) {
		case *GridPoint:
			bytes += linkBytes * len(k.connections)
		case *Instances:
			bytes += transformBytes * k.Len()
		case *Model:
			if k.deformer != nil {
				bytes += transformBytes * len(k.deformer.skin)
			}
			if k.mesh != nil && k.mesh.Unique {
				bytes += meshBytes(k.mesh)
			}
		}
	}
	return nodes, bytes
}

// A Library is the contents of a glTF file. Its slices keep the file's order. Names need not be
// unique, and the Find methods return the first match, or nil.
type Library struct {
	Scenes        []*Scene
	ExportedScene *Scene // The one that was open in Blender. Never nil in a loaded library.

	Meshes     []*Mesh
	Materials  []*Material
	Textures   []*Texture // Nil where the file has no image for one, or no material uses it.
	Animations []*Animation

	// Only Tetra3D's Blender add-on exports these.
	Worlds        []*World  // In the order of their names.
	View3DCameras []*Camera // One for each of Blender's 3D views. They are in no scene.

	objects objectIndex // What the add-on's parentless objects became, for files that link to them.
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
