package gltf

import (
	"io/fs"
	"unicode/utf8"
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
	if d.file, err = parse(text, &d.nodes); err != nil {
		return nil, err
	}
	d.doc.Garbled = !utf8.Valid(text)
	for _, stage := range []func() error{
		d.checkVersion,
		d.checkExtensions,
		d.readTextures,
		d.readMaterials,
		d.readCameras,
		d.readLights,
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
		indexLists:   map[listKey]indexList{},
		timelines:    map[int][]float32{},
	}
}
