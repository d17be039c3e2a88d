package meshopt

import (
	"encoding/binary"
	"slices"
)

// decodeIndices reads differences from one of two baselines, which the lowest bit chooses.
func decodeIndices(dst []byte, stride int, body *stream, _ []byte) {
	var baselines [2]uint32
	for element := range slices.Chunk(dst, stride) {
		v := body.varint()
		baselines[v&1] += unzigzag(v >> 1)
		putIndex(element, baselines[v&1])
	}
}

func putIndex(element []byte, index uint32) {
	if len(element) == 2 {
		binary.LittleEndian.PutUint16(element, uint16(index))
	} else {
		binary.LittleEndian.PutUint32(element, index)
	}
}

// decodeTriangles reads a code for each triangle, and then whatever data the codes call for.
// The tail is a table of common ways to start a triangle that shares no edge.
func decodeTriangles(dst []byte, stride int, body *stream, table []byte) {
	t := triangleDecoder{data: body}
	for i, code := range body.take(len(dst) / stride / 3) {
		for corner, index := range t.triangle(code, table) {
			putIndex(dst[(3*i+corner)*stride:][:stride], index)
		}
	}
}

// A fifo remembers the last 16 values that it was given.
type fifo[T uint32 | [2]uint32] struct {
	values [16]T
	newest byte
}

func (f *fifo[T]) push(value T) {
	f.newest++
	f.values[f.newest%16] = value
}

func (f *fifo[T]) at(age byte) T { return f.values[(f.newest-age)%16] }

type triangleDecoder struct {
	data     *stream
	next     uint32 // The lowest index not yet used.
	last     uint32 // The latest index that was given as a difference.
	edges    fifo[[2]uint32]
	vertices fifo[uint32]
}

// A corner's four bits are one of these, or else an index into the vertex FIFO.
const (
	cornerNext     = 0x0
	cornerBelow    = 0xd // Only opposite a recent edge, like cornerAbove.
	cornerAbove    = 0xe
	cornerExplicit = 0xf
)

func (t *triangleDecoder) triangle(code byte, table []byte) [3]uint32 {
	var a, b, c uint32
	if code < 0xf0 {
		edge := t.edges.at(code >> 4)
		a = edge[0]
		b = edge[1]
		c = t.opposite(code & 15)
	} else {
		a, b, c = t.detached(code, table)
		t.edges.push([2]uint32{b, a})
	}
	t.edges.push([2]uint32{c, b})
	t.edges.push([2]uint32{a, c})
	return [3]uint32{a, b, c}
}

// opposite returns the corner that completes a recent edge.
func (t *triangleDecoder) opposite(corner byte) uint32 {
	var index uint32
	switch corner {
	case cornerNext, cornerExplicit:
		index = t.corner(corner)
	case cornerBelow:
		t.last--
		index = t.last
	case cornerAbove:
		t.last++
		index = t.last
	default:
		return t.vertices.at(corner)
	}
	t.vertices.push(index)
	return index
}

// detached returns a triangle that shares no recent edge.
func (t *triangleDecoder) detached(code byte, table []byte) (a, b, c uint32) {
	first := byte(cornerNext)
	others := table[code&15]
	if code >= 0xfe {
		others = t.data.byte()
		if others == 0 {
			t.next = 0
		}
	}
	if code == 0xff {
		first = cornerExplicit
	}
	corners := [3]byte{first, others >> 4, others & 15}
	indices := [3]uint32{t.corner(corners[0]), t.corner(corners[1]), t.corner(corners[2])}
	for i, corner := range corners {
		if corner == cornerNext || corner == cornerExplicit {
			t.vertices.push(indices[i])
		}
	}
	return indices[0], indices[1], indices[2]
}

func (t *triangleDecoder) corner(corner byte) uint32 {
	switch corner {
	case cornerNext:
		t.next++
		return t.next - 1
	case cornerExplicit:
		t.last += unzigzag(t.data.varint())
		return t.last
	}
	return t.vertices.at(corner - 1)
}
