package draco

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"
)

var (
	errShort    = errors.New("the stream is cut short")
	errTooLarge = errors.New("a count is too large")
)

// maxCount bounds the counts of a stream, so that small multiples of them fit in 32 bits.
const maxCount = 1 << 27

// A reader holds what is left of a stream and of the budget. It remembers its first error, and from
// then on reads zeros and allocates nil. So err needs a check before a slice is used, not after each read.
type reader struct {
	rest  []byte
	spend func(count, size int) error
	err   error
}

// fail records an error, unless there is an earlier one that it may follow from.
func (r *reader) fail(err error) {
	r.err = cmp.Or(r.err, err)
	r.rest = nil
}

// errorf returns a new error, unless there is an earlier one that it may follow from.
func (r *reader) errorf(format string, args ...any) error {
	r.fail(fmt.Errorf(format, args...))
	return r.err
}

// allocate returns count × perCount zeros, paid for from the budget.
func allocate[T any](r *reader, count, perCount int) []T {
	if r.err != nil {
		return nil
	}
	size := perCount * int(reflect.TypeFor[T]().Size())
	err := r.spend(count, size)
	if err == nil && int64(count)*int64(size) > math.MaxInt32 {
		err = errTooLarge
	}
	if err != nil {
		r.fail(err)
		return nil
	}
	return make([]T, count*perCount)
}

// allocateStack returns an empty slice with room for count elements.
func allocateStack[T any](r *reader, count int) []T { return allocate[T](r, count, 1)[:0] }

func (r *reader) take(n int) []byte {
	if n > len(r.rest) {
		r.fail(errShort)
		return nil
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

// uint reads a little-endian number of up to four bytes.
func (r *reader) uint(size int) uint32 { return littleEndian(r.take(size)) }

func (r *reader) byte() byte { return byte(r.uint(1)) }

func (r *reader) int32() int32 { return int32(r.uint(4)) }

func (r *reader) float32() float32 { return math.Float32frombits(r.uint(4)) }

// varint reads an unsigned LEB128 number.
func (r *reader) varint() uint32 {
	v, size := binary.Uvarint(r.rest)
	switch {
	case size == 0:
		r.fail(errShort)
	case size < 0 || v > math.MaxUint32:
		r.fail(errTooLarge)
	default:
		r.rest = r.rest[size:]
		return uint32(v)
	}
	return 0
}

// count reads a varint of at most maxCount.
func (r *reader) count() int {
	v := r.varint()
	if v > maxCount {
		r.fail(errTooLarge)
		return 0
	}
	return int(v)
}

// section reads a length and that many bytes.
func (r *reader) section() []byte { return r.take(r.count()) }

// readUints fills dst with little-endian numbers of up to four bytes each.
func readUints[T int32 | uint32](r *reader, dst []T, size int) {
	data := r.take(len(dst) * size)
	if r.err != nil {
		return
	}
	if size == 4 {
		for i := range dst {
			dst[i] = T(binary.LittleEndian.Uint32(data[4*i:]))
		}
		return
	}
	for i := range dst {
		dst[i] = T(littleEndian(data[i*size:][:size]))
	}
}

func littleEndian(data []byte) (v uint32) {
	for i, b := range data {
		v |= uint32(b) << (8 * i)
	}
	return v
}

// A bitReader reads fields of bits, lowest first. Past the end of its data it reads zeros.
type bitReader struct {
	data     []byte
	position uint64 // In bits.
}

// read returns a field of up to 32 bits.
func (b *bitReader) read(width uint32) uint32 {
	rest := b.data[min(b.position/8, uint64(len(b.data))):]
	if len(rest) < 8 {
		var padded [8]byte
		copy(padded[:], rest)
		rest = padded[:]
	}
	window := binary.LittleEndian.Uint64(rest) >> (b.position % 8)
	b.position += uint64(width)
	return uint32(window & (1<<(width%64) - 1))
}

// bytesRead returns how many bytes the fields so far reach into.
func (b *bitReader) bytesRead() int { return int((b.position + 7) / 8) }
