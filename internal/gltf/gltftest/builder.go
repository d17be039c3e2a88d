// Package gltftest assembles glTF files in memory, for tests.
//
// Items are written as JSON, so a test shows the file that it is about, and that file may be as
// wrong as the test likes. Only text that is not JSON at all panics.
//
//	var b gltftest.Builder
//	mesh := b.Add("meshes", `{"primitives": [{"attributes": {"POSITION": %d}}]}`, b.Triangle())
//	b.Add("nodes", `{"name": "Sail", "mesh": %d}`, mesh)
//	data := b.GLB()
package gltftest

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"maps"
	"slices"
)

// A Builder collects the items and the binary data of one file. The zero value is an empty file.
type Builder struct {
	lists      map[string][]json.RawMessage
	properties map[string]json.RawMessage
	bin        []byte
}

// Add appends an item, formatted as by fmt.Sprintf, to a top-level list such as "nodes", and returns
// its index. The list "lights" is that of KHR_lights_punctual. The file's own data is buffer 0, so
// anything added to "buffers" follows it.
func (b *Builder) Add(list, format string, args ...any) int {
	if b.lists == nil {
		b.lists = map[string][]json.RawMessage{}
	}
	if list == "buffers" && b.lists[list] == nil {
		b.lists[list] = []json.RawMessage{nil} // Filled in when the file is written.
	}
	b.lists[list] = append(b.lists[list], fmt.Appendf(nil, format, args...))
	return len(b.lists[list]) - 1
}

// Set sets a top-level property such as "scene", in place of whatever the builder would write.
func (b *Builder) Set(property, format string, args ...any) {
	if b.properties == nil {
		b.properties = map[string]json.RawMessage{}
	}
	b.properties[property] = fmt.Appendf(nil, format, args...)
}

// View adds a bufferView of data, a slice of fixed-size values, and returns its index.
// A stride of zero means that the data is packed.
func (b *Builder) View(data any, stride int) int {
	b.bin = pad(b.bin, 0)
	start := len(b.bin)
	b.bin = must(binary.Append(b.bin, binary.LittleEndian, data))
	extent := fmt.Sprintf(`"buffer": 0, "byteOffset": %d, "byteLength": %d`, start, len(b.bin)-start)
	if stride == 0 {
		return b.Add("bufferViews", `{%s}`, extent)
	}
	return b.Add("bufferViews", `{%s, "byteStride": %d}`, extent, stride)
}

// Accessor adds a packed accessor of a type such as "VEC3", with a view of its own, and returns its
// index. The components are a slice of int8, uint8, int16, uint16, uint32 or float32.
func (b *Builder) Accessor(elementType string, normalized bool, components any) int {
	componentType, size := describe(components)
	width := map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}[elementType]
	return b.Add("accessors", `{"bufferView": %d, "componentType": %d, "normalized": %t, "type": %q, "count": %d}`,
		b.View(components, 0), componentType, normalized, elementType, binary.Size(components)/size/width)
}

// Floats adds an accessor of floats and returns its index.
func (b *Builder) Floats(elementType string, components ...float32) int {
	return b.Accessor(elementType, false, components)
}

// Indices adds an accessor of indices and returns its index.
func (b *Builder) Indices(indices ...uint32) int { return b.Accessor("SCALAR", false, indices) }

// Triangle adds an accessor of the positions (0, 0, 0), (1, 0, 0) and (0, 1, 0), and returns its index.
func (b *Builder) Triangle() int { return b.Floats("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0) }

// Image adds an image, stored as a PNG in a view of its own, and returns its index.
func (b *Builder) Image(pixels image.Image) int {
	return b.Add("images", `{"bufferView": %d, "mimeType": "image/png"}`, b.View(PNG(pixels), 0))
}

// GLTF returns the file as JSON, with its data in a data URI.
func (b *Builder) GLTF() []byte { return b.text(DataURI(b.bin)) }

// Split returns the file as JSON, and the side file that it names by uri, which is not escaped here.
func (b *Builder) Split(uri string) (text, bin []byte) { return b.text(uri), slices.Clone(b.bin) }

// GLB returns the file in the binary container.
func (b *Builder) GLB() []byte {
	chunks := chunk("JSON", pad(b.text(""), ' '))
	if len(b.bin) > 0 {
		chunks = append(chunks, chunk("BIN\x00", pad(b.bin, 0))...)
	}
	const version, headerSize = 2, 12
	return slices.Concat([]byte("glTF"), word(version), word(headerSize+len(chunks)), chunks)
}

// PNG returns pixels as a PNG file.
func PNG(pixels image.Image) []byte {
	var file bytes.Buffer
	if err := png.Encode(&file, pixels); err != nil {
		panic(fmt.Errorf("gltftest: %w", err))
	}
	return file.Bytes()
}

// DataURI returns a URI that holds data.
func DataURI(data []byte) string {
	return "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(data)
}

func (b *Builder) text(uri string) []byte {
	root := map[string]json.RawMessage{"asset": json.RawMessage(`{"version": "2.0"}`)}
	for name, list := range b.lists {
		root[name] = must(json.Marshal(list))
	}
	if lights, ok := root["lights"]; ok {
		delete(root, "lights")
		root["extensions"] = fmt.Appendf(nil, `{"KHR_lights_punctual": {"lights": %s}}`, lights)
	}
	if added := b.lists["buffers"]; len(b.bin) > 0 || added != nil {
		own := must(json.Marshal(struct {
			URI        string `json:"uri,omitempty"`
			ByteLength int    `json:"byteLength"`
		}{uri, len(b.bin)}))
		root["buffers"] = must(json.Marshal(append([]json.RawMessage{own}, added[min(1, len(added)):]...)))
	}
	maps.Copy(root, b.properties)
	return must(json.Marshal(root))
}

func describe(components any) (componentType, size int) {
	switch components.(type) {
	case []int8:
		return 5120, 1
	case []uint8:
		return 5121, 1
	case []int16:
		return 5122, 2
	case []uint16:
		return 5123, 2
	case []uint32:
		return 5125, 4
	case []float32:
		return 5126, 4
	}
	panic(fmt.Sprintf("gltftest: glTF has no components like %T", components))
}

func chunk(kind string, data []byte) []byte {
	return slices.Concat(word(len(data)), []byte(kind), data)
}

func word(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }

// pad extends data to a multiple of four bytes.
func pad(data []byte, filler byte) []byte {
	return append(data, bytes.Repeat([]byte{filler}, -len(data)&3)...)
}

func must(data []byte, err error) []byte {
	if err != nil {
		panic(fmt.Errorf("gltftest: %w", err))
	}
	return data
}
