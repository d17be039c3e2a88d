// Package trimesh is the maths of indexed triangle meshes: tessellating primitive shapes, computing
// normals, and measuring a texture mapping. Front faces wind counter-clockwise.
package trimesh

import (
	"math"
	"slices"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

// Resized returns a vertex attribute truncated or padded to length n.
func Resized[T any](s []T, n int, padding T) []T {
	s = slices.Grow(s, max(n-len(s), 0))
	for len(s) < n {
		s = append(s, padding)
	}
	return s[:n]
}

// FaceNormal returns a triangle's normal, twice as long as its area, or zero if it is not finite.
func FaceNormal(a, b, c geom.Vector3) geom.Vector3 {
	if normal := b.Sub(a).Cross(c.Sub(a)); normal.IsFinite() {
		return normal
	}
	return geom.Vector3{}
}

// SmoothNormals sets each vertex normal to the area-weighted average of the faces around it, in all of
// a mesh's parts. A vertex in no triangle keeps its direction. It does not allocate.
func SmoothNormals[Part any](normals, positions []geom.Vector3, parts []Part, triangles func(Part) []uint32) {
	for _, part := range parts {
		for _, vertex := range triangles(part) {
			normals[vertex] = geom.Vector3{}
		}
	}
	for _, part := range parts {
		for t := triangles(part); len(t) >= 3; t = t[3:] {
			face := FaceNormal(positions[t[0]], positions[t[1]], positions[t[2]])
			for _, vertex := range t[:3] {
				normals[vertex] = normals[vertex].Add(face)
			}
		}
	}
	for i, sum := range normals {
		normals[i] = sum.Unit()
	}
}

// NormalMatrix returns a positive multiple of m's inverse transpose. It is built from the cofactor
// matrix, which exists even if m is singular.
func NormalMatrix(m geom.Matrix4) geom.Matrix4 {
	x := m.MultDirection(geom.Vector3{X: 1})
	y := m.MultDirection(geom.Vector3{Y: 1})
	z := m.MultDirection(geom.Vector3{Z: 1})
	cofactors := geom.NewMatrix4FromAxes(y.Cross(z), z.Cross(x), x.Cross(y), geom.Vector3{})
	if m.Determinant() < 0 {
		return cofactors.Mult(geom.NewMatrix4Scale(-1, -1, -1))
	}
	return cofactors
}

// A UVExtent is the size and centre, in the world, of a whole texture mapped on some triangles.
type UVExtent struct {
	Width, Height float64
	Center        geom.Vector3
}

// MeasureUVs averages the lengths of the tangent ∂P/∂u and the bitangent ∂P/∂v, weighting each triangle
// by its area in the texture. It reports false if the triangles have no area, there or in the world.
func MeasureUVs(positions []geom.Vector3, uvs []geom.Vector2, triangles []uint32, world *space.Affine) (e UVExtent, ok bool) {
	var total float64
	for corners := range slices.Chunk(triangles, 3) {
		a := positions[corners[0]]
		b := positions[corners[1]]
		c := positions[corners[2]]
		ab := world.Direction(b.Sub(a))
		ac := world.Direction(c.Sub(a))
		s := uvs[corners[1]].Sub(uvs[corners[0]])
		t := uvs[corners[2]].Sub(uvs[corners[0]])
		if area := math.Abs(float64(s.X*t.Y - s.Y*t.X)); area > 0 {
			total += area
			e.Width += float64(ab.Scale(t.Y).Sub(ac.Scale(s.Y)).Magnitude())
			e.Height += float64(ac.Scale(s.X).Sub(ab.Scale(t.X)).Magnitude())
			e.Center = e.Center.Lerp(world.Point(a.Add(b).Add(c).Scale(1.0/3)), float32(area/total))
		}
	}
	e.Width /= total
	e.Height /= total
	size := e.Width * e.Height
	return e, 0 < size && size <= math.MaxFloat64
}
