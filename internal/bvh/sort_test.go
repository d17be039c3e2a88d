package bvh

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSortItemsSorts(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, limit := range []int{1, 255, 256, 257, 70_000, 1 << 25} {
		items := make([]int32, r.IntN(400))
		for i := range items {
			items[i] = int32(r.IntN(limit))
		}
		if want := slices.Sorted(slices.Values(items)); !slices.Equal(SortItems(items, make([]int32, len(items)), limit), want) {
			t.Errorf("%d items below %d are out of order", len(items), limit)
		}
	}
}
