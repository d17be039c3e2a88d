package pipeline

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

// A Patch is some of an item's triangles as they are drawn: posed, and in the world.
type Patch struct {
	Positions, Normals []geom.Vector3
	Triangles          [][3]uint16 // Anticlockwise from the front, even if the item is mirrored.
}

// An Inspector reads items back, for debug drawing. The zero value is ready.
type Inspector struct {
	clusterCopy clusterCopy
	patch       Patch
}

// Inspect calls visit with the patches of an item that may touch a frustum in the world. Each is valid
// only during its call. Lines and points have none.
func (in *Inspector) Inspect(item *Item, frustum *space.Frustum, visit func(*Patch)) {
	if item.Geometry.topology != Triangles {
		return
	}
	seen := frustum.ToLocal(&item.World)
	for i := range item.Geometry.clusters {
		c := &item.Geometry.clusters[i]
		mirrors := item.World.Determinant() < 0
		if d := item.Deformation; d != nil {
			c = in.clusterCopy.deformed(c, d)
			mirrors = mirrors != d.Mirrors
		} else if !seen.IntersectsBox(&c.bounds) {
			continue
		}
		in.patch.setVertices(c, &item.World)
		in.patch.setTriangles(c, mirrors)
		visit(&in.patch)
	}
	in.clusterCopy.cluster = cluster{} // It keeps no mesh alive.
}

func (p *Patch) setVertices(c *cluster, world *space.Affine) {
	inverse, _ := world.Inverse() // Normals take its transpose.
	p.Positions = p.Positions[:0]
	p.Normals = p.Normals[:0]
	for i := range c.members {
		b := &c.blocks[i/lanes]
		lane := i % lanes
		n := b.normal(lane)
		p.Positions = append(p.Positions, world.Point(geom.NewVector3(b.x[lane], b.y[lane], b.z[lane])))
		p.Normals = append(p.Normals, geom.NewVector3(n.Dot(inverse.X), n.Dot(inverse.Y), n.Dot(inverse.Z)).Unit())
	}
}

func (p *Patch) setTriangles(c *cluster, mirrors bool) {
	p.Triangles = p.Triangles[:0]
	for i := range c.primitives {
		b := &c.triangles[i/lanes]
		lane := i % lanes
		t := [3]uint16{b.a[lane], b.b[lane], b.c[lane]}
		if mirrors {
			t[1], t[2] = t[2], t[1]
		}
		p.Triangles = append(p.Triangles, t)
	}
}
