package bvh

import "slices"

// SortItems puts what a query found, which is all below a limit, in rising order. The result is in the
// memory of items or of spare, which is as long. Many are sorted by LSD radix sort, in a fifth of the
// time that comparing them takes.
func SortItems(items, spare []int32, limit int) []int32 {
	if len(items) < 64 {
		slices.Sort(items)
		return items
	}
	for shift := 0; limit>>shift > 0; shift += 8 {
		var starts [257]int32
		for _, item := range items {
			starts[int(uint8(item>>shift))+1]++
		}
		for digit := range 256 {
			starts[digit+1] += starts[digit]
		}
		for _, item := range items {
			at := &starts[uint8(item>>shift)]
			spare[*at] = item
			*at++
		}
		items, spare = spare, items
	}
	return items
}
