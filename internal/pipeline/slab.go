package pipeline

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

// A slab is an oriented box around a geometry that is flat but lies askew in its own space, as a ramp or a
// skylight does once its rotation has been applied. The zero value is none.
type slab struct {
	frame  space.Affine // From the box's space to the geometry's.
	bounds geom.Box
}

// fitSlab finds g's slab, if that is much thinner than its bounds. Other shapes fail within a few vertices.
func (g *Geometry) fitSlab(positions []geom.Vector3) {
	g.slab = slab{}
	if g.topology != Triangles || len(g.clusters) == 0 {
		return
	}
	frame := g.clusters[0].largestFace(positions)
	size := g.Bounds.Size()
	thickest := min(size.X, size.Y, size.Z) / 2
	bounds := geom.EmptyBox()
	for i := range g.clusters {
		for _, vertex := range g.clusters[i].members {
			p := positions[vertex]
			bounds = bounds.Include(geom.NewVector3(p.Dot(frame.X), p.Dot(frame.Y), p.Dot(frame.Z)))
			if !(bounds.Max.Z-bounds.Min.Z < thickest) || frame.Z.IsZero() {
				return
			}
		}
	}
	g.slab = slab{frame, bounds}
}

// largestFace returns axes that lie along the largest of the cluster's first triangles, with Z for its normal.
// It looks at enough of them to meet every side of a box.
func (c *cluster) largestFace(positions []geom.Vector3) space.Affine {
	var edge, normal geom.Vector3
	for i := range min(c.primitives, 2*lanes) {
		t := &c.triangles[i/lanes]
		origin := positions[c.members[t.a[i%lanes]]]
		ab := positions[c.members[t.b[i%lanes]]].Sub(origin)
		ac := positions[c.members[t.c[i%lanes]]].Sub(origin)
		if n := ab.Cross(ac); n.MagnitudeSquared() > normal.MagnitudeSquared() {
			edge = ab
			normal = n
		}
	}
	return space.Affine{X: edge.Unit(), Y: normal.Cross(edge).Unit(), Z: normal.Unit()}
}

// orientedBounds returns the tightest box that is known around an item, under a transform from its own space.
func (item *Item) orientedBounds(transform *space.Affine) space.OBB {
	s := &item.Geometry.slab
	if item.Deformation != nil || s.frame.Z.IsZero() {
		return transform.OBB(item.Bounds())
	}
	var frame space.Affine
	frame.Concat(&s.frame, transform)
	return frame.OBB(&s.bounds)
}
