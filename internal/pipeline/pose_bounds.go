package pipeline

import (
	"slices"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

// A PoseBounds bounds a mesh in any pose without visiting its vertices. A skinned vertex is a weighted
// mean of the positions that its joints take it to, so it stays within the box around those joints' boxes.
type PoseBounds struct {
	Joints []int32    // Those that move some vertex, rising.
	boxes  []geom.Box // Around the vertices of each of those.
	rest   geom.Box
	morphs []geom.Box // Around what each morph adds.
}

// Set makes the bounds of some vertices, whose bounds at rest are given.
func (e *PoseBounds) Set(a *Attributes, rest geom.Box) {
	e.rest = rest
	e.morphs = append(e.morphs[:0], make([]geom.Box, a.Morphs.Targets)...)
	e.Joints = e.Joints[:0]
	e.boxes = e.boxes[:0]
	for _, delta := range a.Morphs.deltas {
		e.morphs[delta.Target] = e.morphs[delta.Target].Include(delta.Position)
	}
	for vertex := 0; vertex < len(a.Positions) && len(a.Influences) > 0; vertex++ {
		for _, influence := range itemOr(a.Influences, uint32(vertex), unbound()) {
			if influence.Weight != 0 {
				e.include(influence.Joint, a.Positions[vertex])
			}
		}
	}
	for joint, box := range e.boxes {
		if !box.IsEmpty() {
			e.Joints = append(e.Joints, int32(joint))
		}
	}
	e.boxes = slices.DeleteFunc(e.boxes, geom.Box.IsEmpty)
}

func (e *PoseBounds) include(joint int32, p geom.Vector3) {
	for int(joint) >= len(e.boxes) {
		e.boxes = append(e.boxes, geom.EmptyBox())
	}
	if p.IsFinite() {
		e.boxes[joint] = e.boxes[joint].Include(p)
	}
}

// Bounds returns a box around the mesh with some morph weights, offsets of up to reach, and then the
// matrices that joint gives for each of Joints. With a nil joint it is not skinned.
func (e *PoseBounds) Bounds(weights []float32, reach float32, joint func(int32) space.Affine) geom.Box {
	high := geom.NewVector3(reach, reach, reach)
	low := high.Invert()
	for i, deltas := range e.morphs {
		a := deltas.Min.Scale(weights[i])
		b := deltas.Max.Scale(weights[i])
		low = low.Add(a.Min(b))
		high = high.Add(a.Max(b))
	}
	morphed := func(b *geom.Box) geom.Box { return geom.Box{Min: b.Min.Add(low), Max: b.Max.Add(high)} }
	if joint == nil {
		return morphed(&e.rest)
	}
	bounds := geom.EmptyBox()
	for i, index := range e.Joints {
		box := morphed(&e.boxes[i])
		matrix := joint(index)
		bounds = bounds.Union(matrix.Box(&box))
	}
	return bounds
}
