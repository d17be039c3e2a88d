package gltf

import (
	"fmt"
	"io/fs"
	"strings"
)

// Options says where a model's side files are: the buffers and images that it names by URI.
type Options struct {
	FS  fs.FS  // If nil, a model that needs a side file is an error.
	Dir string // The model's directory in FS. A URI may climb out of it, but not out of FS.
}

// Decode reads a .glb or a .gltf file, telling them apart by content. An error names the faulty
// item. The document does not refer to data.
//
// Lines, points, skins and morph targets are left out, and so are the buffers and images that
// nothing else needs.
func Decode(data []byte, options Options) (*Document, error) {
	text, bin, err := splitContainer(data)
	if err != nil {
		return nil, err
	}
	file, err := parse(text)
	if err != nil {
		return nil, err
	}
	d := newDecoder(file, bin, options)
	for _, stage := range []func() error{
		d.checkVersion,
		d.checkExtensions,
		d.readTextures,
		d.readMaterials,
		d.readCameras,
		d.readLights,
		d.readMeshes,
		d.readTree,
		d.readAnimations,
		d.readImages,
	} {
		if err := stage(); err != nil {
			return nil, err
		}
	}
	return d.doc, nil
}

// A decoder fills a Document from a parsed file. Each stage may rely on those before it.
type decoder struct {
	file    *fileJSON
	bin     []byte // Nil unless the file is a .glb with a BIN chunk.
	options Options
	doc     *Document

	// What a small file can make the decoder allocate is limited by these.
	numbersLeft, pixelsLeft int64

	// Whatever several items can name is read and checked once.
	sideFiles     map[string][]byte
	buffers       map[int][]byte
	floatArrays   map[floatsKey][]float32
	indexArrays   map[int][]uint32
	opaqueColors  map[int][][4]float32
	triangleLists map[trianglesKey]triangleList
	timelines     map[int][]float32
	targetCounts  []int // By mesh.
}

func newDecoder(file *fileJSON, bin []byte, options Options) *decoder {
	return &decoder{
		file:          file,
		bin:           bin,
		options:       options,
		doc:           &Document{},
		numbersLeft:   freeNumbers + numbersPerByte*int64(len(bin)),
		pixelsLeft:    maxPixels,
		sideFiles:     map[string][]byte{},
		buffers:       map[int][]byte{},
		floatArrays:   map[floatsKey][]float32{},
		indexArrays:   map[int][]uint32{},
		opaqueColors:  map[int][][4]float32{},
		triangleLists: map[trianglesKey]triangleList{},
		timelines:     map[int][]float32{},
	}
}

func (d *decoder) checkVersion() error {
	asset := d.file.Asset
	if !strings.HasPrefix(asset.Version, "2.") {
		return fmt.Errorf("asset: version %q, but only glTF 2 is supported", asset.Version)
	}
	if asset.MinVersion != "" && asset.MinVersion != "2.0" {
		return fmt.Errorf("asset: minVersion %q, but only glTF 2.0 is supported", asset.MinVersion)
	}
	return nil
}

func (d *decoder) checkExtensions() error {
	var unsupported []string
	for _, name := range d.file.ExtensionsRequired {
		switch name {
		case "KHR_lights_punctual", "KHR_materials_pbrSpecularGlossiness", "KHR_texture_transform":
		case "KHR_mesh_quantization": // Any attribute may have any component type already.
		case "KHR_materials_unlit": // Its colours are the base colour and texture.
		default:
			unsupported = append(unsupported, name)
		}
	}
	if unsupported != nil {
		return fmt.Errorf("the file requires extensions that are not supported: %q", unsupported)
	}
	return nil
}
