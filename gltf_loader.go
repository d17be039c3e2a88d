package facet

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path"
	"path/filepath"
	"slices"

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

	// Cache, if not nil, has this load share its images and materials with the others that use it, as the pieces of a kit should.
	Cache *LoadCache

	// Context, if not nil, cancels the load, which then returns its error.
	Context context.Context

	// Progress, if not nil, is called on the loading goroutine with the fraction done, from 0 to 1, each time that grows by a hundredth.
	Progress func(done float32)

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

	budget   gltf.Budget
	err      error // The first. Nothing more is built after it.
	warned   map[[4]string]bool
	reported float32 // The last progress.
	built    int     // How many meshes and nodes have been.

	extras      *blender.Reader
	collections collectionCache
	worlds      map[string]*World

	cached             []*pipeline.Image         // Keeps those from the cache alive.
	animated           map[int]*animatedMaterial // By index.
	animators          map[*Material]*animatedMaterial
	settings           map[gltf.Setting]*setting
	uniqueMaterials    []bool // By mesh: whether each of its models gets materials of its own.
	conversions        map[conversion]*pipeline.Image
	billboardMeshes    map[billboardVariant[Mesh]]*Mesh
	billboardMaterials map[billboardVariant[Material]]*Material
}

func load(name string, data []byte, source gltf.Options, options *GLTFLoadOptions) (*Library, error) {
	l := loader{file: slog.String("file", name), options: *cmp.Or(options, &GLTFLoadOptions{}), library: &Library{}, reported: -1}
	if o := &l.options; max(o.CameraWidth, o.CameraHeight) > MaxCameraSize {
		return nil, fmt.Errorf("facet: cameras of %d×%d: each side must be at most %d", o.CameraWidth, o.CameraHeight, MaxCameraSize)
	}
	if l.err = l.decode(data, source); l.err == nil {
		l.build()
	}
	// A cancellation is no fault of the item that was in hand.
	if err := cmp.Or(l.step(l.reported), l.err); err != nil {
		return nil, fmt.Errorf("facet: %s: %w", name, err)
	}
	if l.options.Progress != nil {
		l.options.Progress(1)
	}
	return l.library, nil
}

// decodedFraction is how much of a load is taken to be decoding.
const decodedFraction = 0.8

func (l *loader) decode(data []byte, source gltf.Options) (err error) {
	o := &l.options
	source.Limits = gltf.Limits{MaxBytes: o.MaxBytes, MaxPixels: o.MaxPixels, MaxNodes: o.MaxNodes, MaxDepth: o.MaxDepth}
	source.Rest = &l.budget
	if !o.Plain {
		source.ColorAttributes = blender.ColorAttributes
		source.EmbedsStubs = blender.IsNewest
	}
	if o.Cache != nil {
		source.Decoded = l.cachedPixels
	}
	if o.Context != nil || o.Progress != nil {
		source.Step = func(done float32) error { return l.step(decodedFraction * done) }
	}
	l.Document, err = gltf.Decode(data, source)
	return err
}

// step reports progress, and returns the error of a load that has been cancelled.
func (l *loader) step(done float32) error {
	if l.options.Progress != nil && done >= l.reported+0.01 && done < 1 {
		l.reported = done
		l.options.Progress(done)
	}
	if l.options.Context == nil {
		return nil
	}
	return l.options.Context.Err()
}

// stepBuilding counts a mesh or a node as built, and reports whether to go on.
func (l *loader) stepBuilding() bool {
	l.built++
	done := min(float32(l.built)/float32(len(l.Meshes)+len(l.Nodes)), 0.99)
	l.err = cmp.Or(l.err, l.step(decodedFraction+(1-decodedFraction)*done))
	return l.err == nil
}

func (l *loader) build() {
	for _, w := range l.Warnings {
		if w.Kind == "" {
			warn(w.Message, l.file)
		} else {
			l.warnOnce(w.Message, w.Kind, w.Name)
		}
	}
	l.extras = blender.NewReader(l.Document, blender.Options{Plain: l.options.Plain, MaxResolution: MaxCameraSize, Warn: l.warnOnce})
	for _, stage := range [...]func(){
		l.loadExtensions, l.chooseLightUnits, l.loadWorlds, l.loadViewports, l.loadTextures, l.loadMaterials, l.loadMeshes, l.loadAnimations, l.loadScenes,
	} {
		if l.err == nil {
			stage()
		}
	}
}

func (l *loader) loadExtensions() {
	library := l.library
	library.Variants, library.ExtensionsUsed, library.extensions = slices.Clone(l.Variants), l.ExtensionsUsed, l.Extensions
	library.nodeExtensions = map[int32]gltf.Extensions{}
	for i := range l.Nodes {
		if extensions := l.Nodes[i].Extensions; len(extensions) > 0 {
			library.nodeExtensions[int32(i)] = extensions
		}
	}
	for i := 0; len(library.nodeExtensions) > 0 && i < len(l.Nodes); i++ {
		n := &l.Nodes[i]
		library.fileNodes = append(library.fileNodes, fileNode{trs{n.Translation, n.Rotation, n.Scale}, n.Mesh, n.Children})
	}
}

// warnOnce warns of an item, however many scenes and instances have a copy of it.
func (l *loader) warnOnce(message, kind, name string, detail ...slog.Attr) {
	key := [...]string{message, kind, name, slog.GroupValue(detail...).String()}
	if l.warned == nil {
		l.warned = map[[4]string]bool{}
	}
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
	channelBytes   = 128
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
	bytes := len(m.VertexPositions)*(40+16*len(m.VertexColors)) + 16*len(m.VertexTangents) + 48*len(m.variants.materials) + m.properties.bytes()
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
