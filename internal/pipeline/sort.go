package pipeline

import (
	"math"
	"slices"
)

// A sortEntry is an index with the key to sort it by.
type sortEntry struct {
	key   uint64
	index int32
	piece int32 // In the drawing order: 1 + the index of the item's piece, or 0 for all of it.
}

// sortableBits maps floats to integers that sort the same way.
func sortableBits(x float32) uint32 {
	bits := math.Float32bits(x)
	return bits ^ (uint32(int32(bits)>>31) | 1<<31)
}

// radixSort sorts list by key, keeping the order of equals. It returns the sorted list and a spare
// one for the next call; either may be in the memory of either argument.
//
// It is an LSD radix sort, a byte at a time, which skips the bytes that all keys share.
func radixSort(list, spare []sortEntry) (sorted, nextSpare []sortEntry) {
	if len(list) < 32 {
		insertionSort(list)
		return list, spare
	}
	var varying uint64
	for _, r := range list {
		varying |= r.key ^ list[0].key
	}
	spare = slices.Grow(spare[:0], cap(list))[:len(list)]
	for shift := 0; shift < 64; shift += 8 {
		if uint8(varying>>shift) != 0 {
			distribute(spare, list, shift)
			list, spare = spare, list
		}
	}
	return list, spare
}

// distribute is one counting-sort pass: it copies src to dst in the order of one byte of the key.
func distribute(dst, src []sortEntry, shift int) {
	var starts [256]int32
	for _, r := range src {
		starts[uint8(r.key>>shift)]++
	}
	var total int32
	for i, count := range starts {
		starts[i] = total
		total = total + count
	}
	for _, r := range src {
		digit := uint8(r.key >> shift)
		dst[starts[digit]] = r
		starts[digit]++
	}
}

func insertionSort(list []sortEntry) {
	for i, r := range list {
		for ; i > 0 && list[i-1].key > r.key; i-- {
			list[i] = list[i-1]
		}
		list[i] = r
	}
}
