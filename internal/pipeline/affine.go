package pipeline

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/space"
)

// An affine is a [space.Affine] in each lane.
type affine struct{ x, y, z, origin lane.Vec3 }

func splatAffine(m *space.Affine) affine {
	return affine{lane.Splat3(m.X), lane.Splat3(m.Y), lane.Splat3(m.Z), lane.Splat3(m.Origin)}
}

func (m affine) direction(v lane.Vec3) lane.Vec3 { return v.Transform(m.x, m.y, m.z) }
func (m affine) point(p lane.Vec3) lane.Vec3     { return m.direction(p).Add(m.origin) }

// addScaled returns m + k·n. It takes one number at a time, so that the twelve sums can stay in registers.
func (m affine) addScaled(n *space.Affine, k lane.Float) affine {
	add := func(sum lane.Vec3, v *geom.Vector3) lane.Vec3 {
		return lane.Vec3{X: k.Scale(v.X).Add(sum.X), Y: k.Scale(v.Y).Add(sum.Y), Z: k.Scale(v.Z).Add(sum.Z)}
	}
	return affine{add(m.x, &n.X), add(m.y, &n.Y), add(m.z, &n.Z), add(m.origin, &n.Origin)}
}

func (m affine) scale(k lane.Float) affine {
	return affine{m.x.Scale(k), m.y.Scale(k), m.z.Scale(k), m.origin.Scale(k)}
}

// normal takes a normal through the inverse transpose, at some scale, and reports where the transform mirrors. One that
// flattens space does not. See [space.Affine.Cofactors].
func (m affine) normal(n lane.Vec3) (_ lane.Vec3, mirrors lane.Mask) {
	size := m.x.Dot(m.x).Add(m.y.Dot(m.y)).Add(m.z.Dot(m.z))
	m = m.scale(size.Max(lane.Splat(1e-36)).Sqrt().Reciprocal())
	cofactors := affine{x: m.y.Cross(m.z), y: m.z.Cross(m.x), z: m.x.Cross(m.y)}
	area := cofactors.x.Dot(cofactors.x).Add(cofactors.y.Dot(cofactors.y)).Add(cofactors.z.Dot(cofactors.z))
	mirrors = m.x.Dot(cofactors.x).Less(area.Sqrt().Scale(-space.Flatness))
	return cofactors.direction(n).Scale(mirrors.Select(lane.Splat(-1), lane.Splat(1))), mirrors
}
