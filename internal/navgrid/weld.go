package navgrid

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/bvh"
	"github.com/facet3d/facet/internal/space"
)

// A Merge says that one point is absorbed by an earlier one. Both are indices.
type Merge struct{ Duplicate, Survivor int }

// Weld finds duplicate points greedily: each surviving point in turn absorbs the later ones within
// margin of it. Only survivors query the BVH, and they are more than a margin apart, so a point is
// tested just a few times however many coincide.
func Weld(points []geom.Vector3, margin float32) (merges []Merge) {
	entries := make([]bvh.Entry, len(points))
	for i, p := range points {
		entries[i] = bvh.Entry{ID: int32(i), Box: space.BoxAround(p, 0)}
	}
	var tree bvh.Tree
	tree.Update(entries)

	var near []int32
	absorbed := make([]bool, len(points))
	for i, p := range points {
		if absorbed[i] {
			continue
		}
		box := space.BoxAround(p, margin)
		near = tree.AppendOverlapping(near[:0], &box)
		for _, j := range near {
			if int(j) > i && !absorbed[j] && p.Distance(points[j]) <= margin {
				absorbed[j] = true
				merges = append(merges, Merge{int(j), i})
			}
		}
	}
	return merges
}
