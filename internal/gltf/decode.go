package gltf

import (
	"image"
	"io/fs"
	"unicode/utf8"

	"github.com/facet3d/facet/internal/gltf/draco"
)

// Options says what a model may cost, and where its side files are: the buffers and images that it
// names by URI.
type Options struct {
	FS  fs.FS  // If nil, no side file can be found.
	Dir string // The model's directory in FS. A URI may climb out of it, but not out of FS.
	Limits

	// Rest, if not nil, receives what the file leaves of the limits.
	Rest *Budget

	// ColorAttributes, if not nil, is given a mesh's extras, and names attributes to prefer to COLOR_0 and on.
	ColorAttributes func(Extras) []string

	// EmbedsStubs, if not nil, is given the first scene's extras, and reports whether an image that has
	// both a bufferView and a URI is really at the URI.
	EmbedsStubs func(Extras) bool

	// Decoded, if not nil, returns the pixels of an image that need not be decoded again, or nil.
	Decoded func(Digest) image.Image

	// Step, if not nil, is told the fraction that is done, often. Its error ends the decoding.
	Step func(done float32) error
}

// A stepFunc is told the fraction of a stage that is done.
type stepFunc func(done float32) error

// stage returns the stepFunc of a stage that takes the progress from one fraction to another.
func (d *decoder) stage(from, to float32) stepFunc {
	return func(done float32) error {
		if d.options.Step == nil {
			return nil
		}
		return d.options.Step(from + done*(to-from))
	}
}

// The fractions at which the long stages end.
const (
	parsed     = 0.2
	meshesRead = 0.5
)

func (d *decoder) warn(message, kind, name string) {
	d.doc.Warnings = append(d.doc.Warnings, Warning{message, kind, name})
}

// Decode reads a .glb or a .gltf file, telling them apart by content. An error names the faulty
// item. The document does not refer to data.
//
// The buffers and images that nothing needs are left out.
func Decode(data []byte, options Options) (*Document, error) {
	text, bin, err := splitContainer(data)
	if err != nil {
		return nil, err
	}
	d := newDecoder(bin, options)
	d.growFor(int64(len(data)))
	if d.file, err = parse(text, &d.nodes, d.stage(0, parsed)); err != nil {
		return nil, err
	}
	if !utf8.Valid(text) {
		d.warn("the file is not UTF-8, so some of its names are garbled", "", "")
	}
	for _, stage := range []func() error{
		d.checkVersion,
		d.readExtensions,
		d.readTextures,
		d.readMaterials,
		d.readCameras,
		d.readLights,
		d.readVariants,
		d.readMeshes,
		d.readSkins,
		d.readInstances,
		d.readTree,
		d.readAnimations,
		d.readImages,
	} {
		if err := stage(); err != nil {
			return nil, err
		}
	}
	if options.Rest != nil {
		options.Rest.rest = decoder{doc: d.doc, budgets: d.budgets}
	}
	return d.doc, nil
}

// A decoder fills a Document from a parsed file. Each stage may rely on those before it.
type decoder struct {
	file    *fileJSON
	bin     []byte // Nil unless the file is a .glb with a BIN chunk.
	options Options
	doc     *Document

	budgets

	// Whatever several items can name is read and checked once.
	sideFiles    map[string][]byte
	buffers      map[int][]byte
	floatArrays  map[floatsKey][]float32
	indexArrays  map[int][]uint32
	deltaLists   map[int]Deltas
	denseLists   map[denseKey]Deltas
	opaqueColors map[int][][4]float32
	decompressed map[*compressionJSON][]byte
	dracoMeshes  map[int]*draco.Mesh            // By bufferView.
	folders      map[string]map[string][]string // The names in each, by their folded case.
	indexLists   map[listKey]indexList
	timelines    map[int][]float32
}

func newDecoder(bin []byte, options Options) *decoder {
	return &decoder{
		bin:          bin,
		options:      options,
		doc:          &Document{},
		budgets:      newBudgets(options.Limits),
		sideFiles:    map[string][]byte{},
		buffers:      map[int][]byte{},
		floatArrays:  map[floatsKey][]float32{},
		indexArrays:  map[int][]uint32{},
		deltaLists:   map[int]Deltas{},
		denseLists:   map[denseKey]Deltas{},
		opaqueColors: map[int][][4]float32{},
		decompressed: map[*compressionJSON][]byte{},
		dracoMeshes:  map[int]*draco.Mesh{},
		folders:      map[string]map[string][]string{},
		indexLists:   map[listKey]indexList{},
		timelines:    map[int][]float32{},
	}
}
