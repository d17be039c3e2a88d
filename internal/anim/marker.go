package anim

import (
	"cmp"
	"slices"

	"github.com/facet3d/facet/internal/keyframe"
)

// AppendCrossed appends to dst the markers that a playhead crosses on a leg through a clip of some
// length, in the order in which it meets them. A marker outside the clip counts as at its nearer end.
func AppendCrossed[M any](dst, markers []M, timeOf func(M) float32, leg keyframe.Leg, length float32) []M {
	first := len(dst)
	for _, marker := range markers {
		if leg.Contains(keyframe.Clamp(timeOf(marker), length)) {
			dst = append(dst, marker)
		}
	}
	crossed := dst[first:]
	slices.SortStableFunc(crossed, func(a, b M) int { return cmp.Compare(timeOf(a), timeOf(b)) })
	if leg.To < leg.From {
		slices.Reverse(crossed)
	}
	return dst
}
