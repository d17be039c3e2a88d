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
	// A file from the add-on has the add-on's units by default.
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

	addOn       addOn
	collections collections
	worlds      map[string]*World

	lightMaps          map[occlusionKey]*pipeline.Image
	billboardMeshes    map[billboarded[Mesh]]*Mesh
	billboardMaterials map[billboarded[Material]]*Material
}

func load(name string, data []byte, source gltf.Options, options *GLTFLoadOptions) (*Library, error) {
	l := loader{file: slog.String("file", name), options: *cmp.Or(options, &GLTFLoadOptions{}), library: &Library{}}
	if w, h := l.options.CameraWidth, l.options.CameraHeight; max(w, h) > MaxCameraSize {
		return nil, fmt.Errorf("facet: cameras of %d×%d: each side must be at most %d", w, h, MaxCameraSize)
	}
	o := &l.options
	source.Limits = gltf.Limits{MaxBytes: o.MaxBytes, MaxPixels: o.MaxPixels, MaxNodes: o.MaxNodes, MaxDepth: o.MaxDepth}
	source.Rest = &l.budget
	if !o.Plain {
		source.ColorAttributes = blender.ColorAttributes
		source.EmbedsStubs = blender.IsNewest
	}
	var err error
	if l.Document, err = gltf.Decode(data, source); err != nil {
		return nil, fmt.Errorf("facet: %s: %w", name, err)
	}
	if l.Garbled {
		warn("the file is not UTF-8, so some of its names are garbled", l.file)
	}
	l.warned = map[[4]string]bool{}
	l.loadAddOn()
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
