package trimesh

import (
	"math"

	"github.com/facet3d/facet/geom"
)

// A Shape is a tessellated primitive, centred on the origin.
type Shape struct {
	Positions, Normals []geom.Vector3
	UVs                []geom.Vector2
	Indices            []uint32
}

// addVertex returns the new vertex's index.
func (s *Shape) addVertex(position, normal geom.Vector3, u, v float32) uint32 {
	s.Positions = append(s.Positions, position)
	s.Normals = append(s.Normals, normal)
	s.UVs = append(s.UVs, geom.Vector2{X: u, Y: v})
	return uint32(len(s.Positions) - 1)
}

// addSurface tessellates a parametric surface over the unit square, with a grid of so many vertices.
// Its front is the side from which u runs to the right and v up.
func (s *Shape) addSurface(columns, rows int, at func(u, v float32) (position, normal geom.Vector3)) {
	for row := range rows {
		for column := range columns {
			u := float32(column) / float32(columns-1)
			v := float32(row) / float32(rows-1)
			position, normal := at(u, v)
			i := s.addVertex(position, normal, u, v)
			if row > 0 && column > 0 {
				below := i - uint32(columns)
				s.Indices = append(s.Indices, below-1, below, i, below-1, i, i-1)
			}
		}
	}
}

// addRectangle adds a flat grid, given its centre and its half-extents.
func (s *Shape) addRectangle(columns, rows int, centre, right, up geom.Vector3) {
	s.addSurface(columns, rows, func(u, v float32) (position, normal geom.Vector3) {
		return centre.Add(right.Scale(2*u - 1)).Add(up.Scale(2*v - 1)), right.Cross(up).Unit()
	})
}

// Rectangle returns a flat grid of at least 2×2 vertices, given its half-extents.
func Rectangle(columns, rows int, right, up geom.Vector3) (s Shape) {
	s.addRectangle(columns, rows, geom.Vector3{}, right, up)
	return s
}

// Cube returns a cube 2 units across.
func Cube() (s Shape) {
	for _, normal := range []geom.Vector3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}} {
		up := geom.Vector3{Y: 1}
		if normal.Y != 0 {
			up = geom.Vector3{Z: -normal.Y}
		}
		s.addRectangle(2, 2, normal, up.Cross(normal), up)
	}
	return s
}

// radial returns the direction at a fraction of a turn about the Y axis, counter-clockwise from −Z as
// seen from above. A whole turn gives the same bits as none, so seams are watertight.
func radial(turns float32) geom.Vector3 {
	sin, cos := math.Sincos(2 * math.Pi * math.Mod(float64(turns), 1))
	return geom.NewVector3(float32(-sin), 0, float32(-cos))
}

// Cylinder returns a smooth cylinder along Y, with at least 3 sides.
func Cylinder(sides int, radius, height float32, caps bool) (s Shape) {
	s.addSurface(sides+1, 2, func(u, v float32) (position, normal geom.Vector3) {
		return radial(u).Scale(radius).Add(geom.Vector3{Y: (v - 0.5) * height}), radial(u)
	})
	if caps {
		s.addCap(sides, radius, height/2, 1)
		s.addCap(sides, radius, -height/2, -1)
	}
	return s
}

// addCap adds a horizontal triangle fan at height y, which faces up if facing is 1 and down if it is −1.
func (s *Shape) addCap(sides int, radius, y, facing float32) {
	normal := geom.Vector3{Y: facing}
	centre := s.addVertex(geom.Vector3{Y: y}, normal, 0.5, 0.5)
	for side := range sides {
		out := radial(float32(side) / float32(sides))
		here := s.addVertex(out.Scale(radius).Add(geom.Vector3{Y: y}), normal, (1+out.X)/2, (1-facing*out.Z)/2)
		next := centre + 1 + uint32((side+1)%sides)
		if facing < 0 {
			here, next = next, here
		}
		s.Indices = append(s.Indices, centre, here, next)
	}
}

// Octahedron returns a flat-shaded octahedron of radius 1, with a planar projection along Z for its UVs.
func Octahedron() (s Shape) {
	ring := [...]geom.Vector3{{Z: 1}, {X: 1}, {Z: -1}, {X: -1}, {Z: 1}}
	for i := range 4 {
		for _, face := range [...][3]geom.Vector3{{ring[i], ring[i+1], {Y: 1}}, {ring[i+1], ring[i], {Y: -1}}} {
			normal := FaceNormal(face[0], face[1], face[2]).Unit()
			for _, p := range face {
				s.Indices = append(s.Indices, s.addVertex(p, normal, (1+p.X)/2, (1+p.Y)/2))
			}
		}
	}
	return s
}

// Icosphere returns a unit sphere, by midpoint subdivision of an icosahedron, with equirectangular UVs.
func Icosphere(subdivisions int) Shape {
	// An icosahedron is two poles and a pentagonal antiprism, whose ten vertices zigzag round the equator.
	ring := func(i int) geom.Vector3 {
		return radial(float32(i%10) / 10).Add(geom.Vector3{Y: 0.5 - float32(i%2)}).Unit()
	}
	s := icosphere{welded: map[sphereVertex]uint32{}}
	for i := 0; i < 10; i += 2 {
		s.subdivide(subdivisions, geom.Vector3{Y: 1}, ring(i), ring(i+2))
		s.subdivide(subdivisions, ring(i), ring(i+1), ring(i+2))
		s.subdivide(subdivisions, ring(i+1), ring(i+3), ring(i+2))
		s.subdivide(subdivisions, geom.Vector3{Y: -1}, ring(i+3), ring(i+1))
	}
	return s.Shape
}

// An icosphere's triangles share their vertices, except at the UV seam and the poles.
type icosphere struct {
	Shape
	welded map[sphereVertex]uint32
}

type sphereVertex struct {
	position geom.Vector3
	u        float32
}

// subdivide adds a spherical triangle, split into four so many times over.
func (s *icosphere) subdivide(times int, a, b, c geom.Vector3) {
	if times == 0 {
		s.addTriangle([3]geom.Vector3{a, b, c})
		return
	}
	ab := a.Add(b).Unit()
	bc := b.Add(c).Unit()
	ca := c.Add(a).Unit()
	s.subdivide(times-1, a, ab, ca)
	s.subdivide(times-1, ab, b, bc)
	s.subdivide(times-1, ca, bc, c)
	s.subdivide(times-1, ab, bc, ca)
}

// addTriangle takes each corner's longitude on the side of the seam where the triangle's centroid is. A
// pole, which has none, takes the centroid's.
func (s *icosphere) addTriangle(corners [3]geom.Vector3) {
	longitude := func(p geom.Vector3) float64 { return 0.5 + math.Atan2(float64(p.X), float64(p.Z))/(2*math.Pi) }
	centre := longitude(corners[0].Add(corners[1]).Add(corners[2]))
	for _, p := range corners {
		u := centre
		if p.X != 0 || p.Z != 0 {
			u = longitude(p) + math.Round(centre-longitude(p))
		}
		key := sphereVertex{p, float32(u)}
		index, known := s.welded[key]
		if !known {
			index = s.addVertex(p, p, key.u, float32(0.5+math.Asin(float64(p.Y))/math.Pi))
			s.welded[key] = index
		}
		s.Indices = append(s.Indices, index)
	}
}
