package lane

import (
	"encoding/binary"
	"unsafe"
)

// A Float or an Int is loaded and stored by plain assignment. These are the other ways.

// Gather loads the 32 bits at each of some offsets, in bytes, from the start of a slice.
func Gather[T any](s []T, offsets Int) Int {
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(&s[0])), uintptr(len(s))*unsafe.Sizeof(s[0]))
	return mapped(offsets, func(offset int32) int32 { return int32(binary.LittleEndian.Uint32(bytes[offset:])) })
}

// GatherPair is Gather at the offsets, and at 4 bytes on. It costs little more than one.
func GatherPair[T any](s []T, offsets Int) (first, second Int) {
	return Gather(s, offsets), Gather(s, offsets.Add(SplatInt(4)))
}

// GatherIndexed is GatherPair for indices that are in memory.
func GatherIndexed(s [][2]int32, indices *[Count]uint16) (first, second Int) {
	return GatherPair(s, LoadUint16(indices).Scale(8))
}

// LoadHalves loads the first four lanes from one place and the rest from another.
func LoadHalves(low, high *[Count / 2]int32) (a Int) {
	copy(a[:], low[:])
	copy(a[Count/2:], high[:])
	return a
}

// StoreHalves is the inverse of LoadHalves.
func (a Int) StoreHalves(low, high *[Count / 2]int32) {
	copy(low[:], a[:])
	copy(high[:], a[Count/2:])
}

// LoadUint16 loads and widens a number for each lane.
func LoadUint16(src *[Count]uint16) (a Int) {
	for i, x := range src {
		a[i] = int32(x)
	}
	return a
}

// StoreUint16 is the inverse of LoadUint16. The numbers must fit.
func (a Int) StoreUint16(dst *[Count]uint16) {
	for i, x := range a {
		dst[i] = uint16(x)
	}
}

// StorePairs interleaves two vectors, for GatherPair to read.
func StorePairs(dst *[Count][2]int32, first, second Int) {
	for i := range dst {
		dst[i] = [2]int32{first[i], second[i]}
	}
}

// Prefetch asks for the cache line that lies some constant number of bytes on from p. That need not be
// part of any object.
func Prefetch[T any](p *T, bytes int) {}
