package gltftest

import (
	"encoding/base64"
	"encoding/binary"
	"slices"
)

// WebPs returns 4×4 pictures of the colour (224, 32, 64), as cwebp wrote them. The one named
// "translucent" is lossy too, and has an alpha of 128.
func WebPs() map[string][]byte {
	file := func(text string) []byte { return must(base64.StdEncoding.DecodeString(text)) }
	return map[string][]byte{
		"lossless":    file("UklGRh4AAABXRUJQVlA4TBEAAAAvA8AAAAdQkIIXqP+BiOh/AAA="),
		"lossy":       file("UklGRkIAAABXRUJQVlA4IDYAAAAQAgCdASoEAAQAAAAAJaACdLoB+AH4AAPIAP7+pXT/9x/+s2X+z1//x17/x17/x17/+OWAAAA="),
		"translucent": file("UklGRmYAAABXRUJQVlA4WAoAAAAQAAAAAwAAAwAAQUxQSAoAAAABB1DAiAhERP8DVlA4IDYAAAAQAgCdASoEAAQAAAAAJaACdLoB+AH4AAPIAP7+pXT/9x/+s2X+z1//x17/x17/x17/+OWAAAA="),
	}
}

// MeshoptAttributes returns up to 16 elements of stride bytes as an ATTRIBUTES stream, in which
// every difference takes a whole byte.
func MeshoptAttributes(elements any, stride int) []byte {
	data := must(binary.Append(nil, binary.LittleEndian, elements))
	stream := []byte{0xa0}
	for position := range stride {
		var group [16]byte
		var previous byte
		for i := range len(data) / stride {
			delta := int8(data[i*stride+position] - previous)
			group[i] = byte(delta<<1 ^ delta>>7)
			previous = data[i*stride+position]
		}
		stream = slices.Concat(stream, []byte{3}, group[:])
	}
	return append(stream, make([]byte, max(stride, 32))...)
}

// CompressedView adds a bufferView that EXT_meshopt_compression fills from a stream, with a fallback
// buffer that holds nothing, and returns its index.
func (b *Builder) CompressedView(stream []byte, mode, filter string, count, stride int) int {
	start := len(b.bin)
	b.bin = append(b.bin, stream...)
	fallback := b.Add("buffers", `{"byteLength": %d, "extensions": {"EXT_meshopt_compression": {"fallback": true}}}`, count*stride)
	return b.Add("bufferViews", `{"buffer": %d, "byteLength": %d, "extensions": {"EXT_meshopt_compression":
		{"buffer": 0, "byteOffset": %d, "byteLength": %d, "mode": %q, "filter": %q, "count": %d, "byteStride": %d}}}`,
		fallback, count*stride, start, len(stream), mode, filter, count, stride)
}
