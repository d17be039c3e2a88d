package draco_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/facet3d/facet/internal/gltf/draco"
)

const (
	sequentialHeader  = "DRACO\x02\x02\x01\x00\x00\x00"
	edgebreakerHeader = "DRACO\x02\x02\x01\x01\x00\x00"
	plainTriangle     = "\x01\x03\x01\x00\x01\x02" // Sequential connectivity: a face, three points and plain indices.
	noAttributes      = "\x00"
)

// oneAttribute returns a triangle whose attribute 7 has one component.
func oneAttribute(dataType, coding byte, values ...byte) []byte {
	return slices.Concat([]byte(sequentialHeader+plainTriangle), []byte{1, 1, 4, dataType, 1, 0, 7, coding}, values)
}

func triangleWith(values ...float32) draco.Mesh {
	return draco.Mesh{Vertices: 3, Indices: []uint32{0, 1, 2}, Attributes: []draco.Attribute{{ID: 7, Components: 1, Values: values}}}
}

func bareTriangle(vertices int, indices ...uint32) draco.Mesh {
	return draco.Mesh{Vertices: vertices, Indices: indices, Attributes: []draco.Attribute{}}
}

type sample struct {
	stream []byte
	want   draco.Mesh
}

// craftedSamples returns forms that draco3d decodes, but encodes only for large meshes or not at all.
func craftedSamples() map[string]sample {
	return map[string]sample{
		"16-bit indices": {[]byte(sequentialHeader + "\x01\x80\x02\x01" + "\xff\x00\x00\x00\x01\x00" + noAttributes), bareTriangle(256, 255, 0, 1)},
		"varint indices": {[]byte(sequentialHeader + "\x01\x80\x80\x04\x01" + "\xff\xff\x03\x00\x01" + noAttributes), bareTriangle(1<<16, 65535, 0, 1)},
		"32-bit indices": {
			[]byte(sequentialHeader + "\x01\x80\x80\x80\x01\x01" + "\x00\x00\x10\x00\x00\x00\x00\x00\x01\x00\x00\x00" + noAttributes),
			bareTriangle(1<<21, 1<<20, 0, 1),
		},
		"index deltas": {
			[]byte(sequentialHeader + "\x01\x03\x00" +
				"\x00\x04\x0b\x01\x40\x01\x00" + // Tagged symbols, where the width is always three.
				"\xac\x00" + noAttributes), // +2, −2, +1.
			bareTriangle(3, 2, 0, 1),
		},
		"nested metadata": {
			[]byte("DRACO\x02\x02\x01\x00\x00\x80" + "\x00" + "\x00\x02" +
				"\x01a\x01\x01k\x01v\x00" + "\x01b\x00\x01" + "\x01c\x00\x00" + plainTriangle + noAttributes),
			bareTriangle(3, 0, 1, 2),
		},
		"no prediction":          {oneAttribute(5, 1, 0xfe, 0, 1, 0, 1, 200), triangleWith(0, -1, 100)},
		"differences that wrap":  {oneAttribute(2, 1, 0, 1, 0, 1, 2, 3, 2, 10, 0, 0, 0, 200, 0, 0, 0), triangleWith(11, 200, 10)},
		"generic signed bytes":   {oneAttribute(1, 0, 1, 0xff, 0x80), triangleWith(1, -1, -128)},
		"generic unsigned words": {oneAttribute(4, 0, 1, 0, 0, 1, 0xff, 0xff), triangleWith(1, 256, 65535)},
		"generic unsigned ints":  {oneAttribute(6, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0x80), triangleWith(1, 256, 1<<31)},
	}
}

func TestCraftedStreamsDecodeToTheirMeshes(t *testing.T) {
	for name, s := range craftedSamples() {
		if got, err := draco.Decode(s.stream, unlimited); err != nil || !reflect.DeepEqual(*got, s.want) {
			t.Errorf("%s: got %v and error %v, want %v", name, got, err, s.want)
		}
	}
}
