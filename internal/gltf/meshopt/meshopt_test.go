package meshopt_test

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/facet3d/facet/internal/gltf/gltftest"
	"github.com/facet3d/facet/internal/gltf/meshopt"
)

type sample struct {
	format meshopt.Format
	stream []byte
	want   any
}

func filtered(filter string, stride int, in, want any) sample {
	format := meshopt.Format{Mode: "ATTRIBUTES", Filter: filter, Count: binary.Size(in) / stride, ByteStride: stride}
	return sample{format, gltftest.MeshoptAttributes(in, stride), want}
}

func samples() map[string]sample {
	return map[string]sample{
		"groups of every width": {
			meshopt.Format{Mode: "ATTRIBUTES", Count: 3, ByteStride: 4},
			slices.Concat(
				[]byte{0xa0, 0},                             // No change.
				[]byte{1, 0b10_01_11_00, 0, 0, 0, 200},      // +1, −1, +100.
				[]byte{2, 0xe3, 0xf0, 0, 0, 0, 0, 0, 0, 99}, // +7, −2, −50.
				[]byte{3, 1, 1, 4}, make([]byte, 13),        // −1, −1, +2.
				make([]byte, 28), []byte{9, 10, 50, 1}),
			[]uint8{9, 11, 57, 0, 9, 10, 55, 255, 9, 110, 5, 1},
		},
		"a second block goes on from the first": {
			meshopt.Format{Mode: "ATTRIBUTES", Count: 257, ByteStride: 4},
			slices.Concat([]byte{0xa0, 1, 0, 0, 0, 0x80, 0, 0, 0}, make([]byte, 3*4), []byte{1, 0x80, 0, 0, 0, 0, 0, 0}, make([]byte, 32)),
			append(slices.Repeat([]uint32{1}, 256), 2),
		},
		"version 1, with every control": {
			meshopt.Format{Mode: "ATTRIBUTES", Count: 3, ByteStride: 4},
			slices.Concat(
				[]byte{0xa1, 0b11_10_01_00},
				[]byte{1, 0b101, 0, 2, 200},           // One bit each: +1, 0, +100.
				[]byte{1, 0b10_01_11_00, 0, 0, 0, 99}, // Two bits each: +1, −1, −50.
				[]byte{1, 1, 4},                       // After a byte with no change, literals: −1, −1, +2.
				make([]byte, 19), []byte{9, 10, 50, 1, 0}),
			[]uint8{10, 11, 50, 0, 10, 10, 50, 255, 110, 216, 50, 1},
		},
		"version 1, with 16-bit differences and a rotated XOR": {
			meshopt.Format{Mode: "ATTRIBUTES", Count: 2, ByteStride: 8},
			slices.Concat(
				[]byte{0xa1, 0xff, 0b10_10_10_11},
				[]byte{2, 0, 0, 2, 1, 4, 0, 0}, // +1 and −1, then +256 and +2.
				[]byte{0x21, 0x10},
				make([]byte, 14), []byte{0xff, 0, 0, 0, 1, 0, 0, 0, 0x01, 0x42}),
			[]uint32{0xffff_0100, 0x1000_0003, 0x0001_0200, 0x1000_0002},
		},
		"version 1, where a byte stands for a block": {
			meshopt.Format{Mode: "ATTRIBUTES", Count: 10 * 256, ByteStride: 4},
			slices.Concat([]byte{0xa1}, bytes.Repeat([]byte{0xaa}, 10), make([]byte, 19), []byte{7, 0, 0, 0, 0}),
			slices.Repeat([]uint32{7}, 10*256),
		},
		"triangles of every code": {
			meshopt.Format{Mode: "TRIANGLES", Count: 27, ByteStride: 2},
			slices.Concat(
				[]byte{0xe1, 0xf0, 0x10, 0x03, 0x0f, 0x0e, 0x0d, 0xf1, 0xff, 0xfe},
				[]byte{0x90, 0x03, 0x1f, 2, 5, 0x00}, // +200; a recent corner between +1 and −3; a restart.
				[]byte{0x00, 0x20}, make([]byte, 14)),
			[]uint16{0, 1, 2, 2, 1, 3, 2, 3, 0, 2, 0, 200, 2, 200, 201, 2, 201, 200, 4, 201, 5, 201, 5, 198, 0, 1, 2},
		},
		"indices from two baselines": {
			meshopt.Format{Mode: "INDICES", Count: 4, ByteStride: 4},
			[]byte{0xd1, 5 << 2, 0x91, 0x03, 0b10, 0b101, 0, 0, 0, 0},
			[]uint32{5, 100, 4, 101},
		},
		"octahedral bytes": filtered("OCTAHEDRAL", 4, []int8{0, 0, 127, 5, 127, 127, 127, 0, -3, 4, 7, 0}, []int8{0, 0, 127, 5, 0, 0, -127, 0, -76, 102, 0, 0}),
		"octahedral words": filtered("OCTAHEDRAL", 8, []int16{0, -2047, 2047, -1}, []int16{0, -32767, 0, -1}),
		"quaternions":      filtered("QUATERNION", 8, []int16{0, 0, 0, 2047, 0, -2047, 0, 2044}, []int16{0, 0, 0, 32767, 23170, 0, -23170, 0}),
		"color bytes":      filtered("COLOR", 4, []uint8{200, 30, 0xf6, 0xff, 7, 0xfe, 1, 0b1010}, []uint8{240, 190, 180, 255, 68, 136, 136, 68}),
		"color words":      filtered("COLOR", 8, []uint16{40000, 0xffff, 2, 0x8001, 1, 1, 0, 0b11}, []uint16{39997, 40002, 39999, 3, 43690, 21845, 0, 65535}),
		"exponents":        filtered("EXPONENTIAL", 4, []uint32{0xff000003, 0x02fffffb}, []float32{1.5, -20}),
	}
}

func TestStreamsDecodeToTheirElements(t *testing.T) {
	for name, s := range samples() {
		want, _ := binary.Append(nil, binary.LittleEndian, s.want)
		if got, err := meshopt.Decode(s.stream, s.format); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s: got %v and error %v, want %v", name, got, err, want)
		}
	}
}

func TestStreamOfTheWrongLengthIsAnError(t *testing.T) {
	for name, s := range samples() {
		longer := append(slices.Clone(s.stream), 0)
		for n := range len(longer) + 1 {
			if _, err := meshopt.Decode(longer[:n], s.format); err == nil && n != len(s.stream) {
				t.Errorf("%s: %d bytes decode, in place of %d", name, n, len(s.stream))
			}
		}
	}
}

func TestDamagedStreamIsAnErrorOrHasItsLength(t *testing.T) {
	for name, s := range samples() {
		r := rand.New(rand.NewPCG(1, 2))
		for range 2000 {
			stream := slices.Clone(s.stream)
			stream[r.IntN(len(stream))], stream[r.IntN(len(stream))] = byte(r.Uint32()), 0xff
			if got, err := meshopt.Decode(stream, s.format); err == nil && len(got) != binary.Size(s.want) {
				t.Fatalf("%s: %d bytes from %v", name, len(got), stream)
			}
		}
	}
}

func TestImpossibleFormatIsNamed(t *testing.T) {
	for want, format := range map[string]meshopt.Format{
		`no mode "ATTRIBUTES"`:   {Mode: "ATTRIBUTES", Count: 1, ByteStride: 6},
		`no mode "TRIANGLES"`:    {Mode: "TRIANGLES", Count: 4, ByteStride: 2},
		`no filter "QUATERNION"`: {Mode: "ATTRIBUTES", Filter: "QUATERNION", Count: 1, ByteStride: 4},
		`no filter "COLOR"`:      {Mode: "ATTRIBUTES", Filter: "COLOR", Count: 1, ByteStride: 12},
		"cut short":              {Mode: "INDICES", Count: 1 << 30, ByteStride: 4},
		"starts with 0x0":        {Mode: "INDICES", Count: 1, ByteStride: 4},
	} {
		if _, err := meshopt.Decode(make([]byte, 64), format); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want one with %q", err, want)
		}
	}
}

func TestUnknownChannelModeIsNamed(t *testing.T) {
	for _, mode := range []byte{0x03, 0x10, 0x11} {
		stream := slices.Concat([]byte{0xa1, 0xaa}, make([]byte, 23), []byte{mode})
		_, err := meshopt.Decode(stream, meshopt.Format{Mode: "ATTRIBUTES", Count: 1, ByteStride: 4})
		if err == nil || !strings.Contains(err.Error(), "no channel mode") {
			t.Errorf("mode %#x: got error %v", mode, err)
		}
	}
}
