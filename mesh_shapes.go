package facet

import "math"

// maxIcosphereDetail gives 1,310,720 triangles.
const maxIcosphereDetail = 8

// A shape gathers the vertices and triangles of a primitive.
type shape struct {
	vertices []Vertex
	indices  []int
}

// mesh returns the shape as one part, with a new material of the same name.
func (s *shape) mesh(name string) *Mesh {
	m := NewMesh(name, s.vertices...)
	m.AddMeshPart(NewMaterial(name), s.indices...)
	return m
}

// vertex adds a vertex and returns its index.
func (s *shape) vertex(position, normal Vector3, u, v float32) int {
	s.vertices = append(s.vertices, Vertex{Position: position, Normal: normal, UV: Vector2{X: u, Y: v}})
	return len(s.vertices) - 1
}

// sheet adds a grid of vertices, with the whole texture across it, and the triangles between them.
// Its front is the side from which u runs to the right and v up.
func (s *shape) sheet(columns, rows int, at func(u, v float32) (position, normal Vector3)) {
	for row := range rows {
		for column := range columns {
			u := float32(column) / float32(columns-1)
			v := float32(row) / float32(rows-1)
			position, normal := at(u, v)
			i := s.vertex(position, normal, u, v)
			if row > 0 && column > 0 {
				s.indices = append(s.indices, i-columns-1, i-columns, i, i-columns-1, i, i-1)
			}
		}
	}
}

// square adds a flat sheet that reaches from its centre by right and up, and as far the other way.
func (s *shape) square(columns, rows int, centre, right, up Vector3) {
	s.sheet(columns, rows, func(u, v float32) (position, normal Vector3) {
		return centre.Add(right.Scale(2*u - 1)).Add(up.Scale(2*v - 1)), right.Cross(up).Unit()
	})
}

// NewCubeMesh returns a cube 2 units across, centred on the origin, with a material named "Cube".
// Each face shows the whole texture, upright on the four sides.
func NewCubeMesh() *Mesh {
	var s shape
	for _, normal := range []Vector3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}} {
		up := Vector3{Y: 1}
		if normal.Y != 0 {
			up = Vector3{Z: -normal.Y}
		}
		s.square(2, 2, normal, up.Cross(normal), up)
	}
	return s.mesh("Cube")
}

// NewPlaneMesh returns a square 2 units across that faces +Y, centred on the origin, with a material
// named "Plane". It has nx vertices along X and nz along Z, at least 2 of each, in rows from −X to +X
// that start at +Z. The texture covers it once, with its top towards −Z.
func NewPlaneMesh(nx, nz int) *Mesh {
	if nx < 2 || nz < 2 {
		misuse("a plane needs at least 2×2 vertices, not %d×%d", nx, nz)
	}
	var s shape
	s.square(nx, nz, Vector3{}, Vector3{X: 1}, Vector3{Z: -1})
	return s.mesh("Plane")
}

// NewQuadMesh returns an upright rectangle that faces +Z, as a billboard or a sign needs. It is centred
// on the origin, has a material named "Quad", and shows the whole texture. Its size must be positive.
func NewQuadMesh(width, height float32) *Mesh {
	if !(width > 0 && height > 0) || !NewVector3(width, height, 0).IsFinite() {
		misuse("a quad needs a positive size, not %v×%v", width, height)
	}
	var s shape
	s.square(2, 2, Vector3{}, Vector3{X: width / 2}, Vector3{Y: height / 2})
	return s.mesh("Quad")
}

// around returns the direction a share u of the way round the Y axis, anticlockwise from −Z as seen
// from above. A whole turn gives the very same bits as none.
func around(u float32) Vector3 {
	sin, cos := math.Sincos(2 * math.Pi * math.Mod(float64(u), 1))
	return NewVector3(float32(-sin), 0, float32(-cos))
}

// NewCylinderMesh returns a smooth cylinder along Y, centred on the origin, with a material named
// "Cylinder". It has at least 3 sides, and is closed at both ends if caps is true. The texture wraps
// round it once, with the seam at −Z, and each cap shows the circle in the middle of it.
func NewCylinderMesh(sides int, radius, height float32, caps bool) *Mesh {
	if sides < 3 || !(radius > 0 && height > 0) || !NewVector3(radius, height, 0).IsFinite() {
		misuse("a cylinder needs at least 3 sides and a positive size, not %d sides, radius %v and height %v", sides, radius, height)
	}
	var s shape
	s.sheet(sides+1, 2, func(u, v float32) (position, normal Vector3) {
		return around(u).Scale(radius).Add(Vector3{Y: (v - 0.5) * height}), around(u)
	})
	if caps {
		s.disc(sides, radius, height/2, 1)
		s.disc(sides, radius, -height/2, -1)
	}
	return s.mesh("Cylinder")
}

// disc adds a level polygon at height y, which faces up if facing is 1 and down if it is −1.
func (s *shape) disc(sides int, radius, y, facing float32) {
	normal := Vector3{Y: facing}
	centre := s.vertex(Vector3{Y: y}, normal, 0.5, 0.5)
	for side := range sides {
		out := around(float32(side) / float32(sides))
		here := s.vertex(out.Scale(radius).Add(Vector3{Y: y}), normal, (1+out.X)/2, (1-facing*out.Z)/2)
		next := centre + 1 + (side+1)%sides
		if facing < 0 {
			here, next = next, here
		}
		s.indices = append(s.indices, centre, here, next)
	}
}

// NewPrismMesh returns a gem of eight flat faces, with a material named "Prism": two pyramids base to
// base, whose tips are 1 unit from the origin along each axis. The texture is projected along Z.
func NewPrismMesh() *Mesh {
	var s shape
	ring := [...]Vector3{{Z: 1}, {X: 1}, {Z: -1}, {X: -1}, {Z: 1}}
	for i := range 4 {
		for _, face := range [...][3]Vector3{{ring[i], ring[i+1], {Y: 1}}, {ring[i+1], ring[i], {Y: -1}}} {
			normal := faceNormal(face[0], face[1], face[2]).Unit()
			for _, p := range face {
				s.indices = append(s.indices, s.vertex(p, normal, (1+p.X)/2, (1+p.Y)/2))
			}
		}
	}
	return s.mesh("Prism")
}

// NewIcosphereMesh returns a smooth sphere of radius 1, centred on the origin, with a material named
// "Icosphere". At a detail of 0 it has 20 triangles, and each step up to 8 makes four times as many.
// The texture wraps round it as a map of the world does, with the seam at −Z, and should repeat in U.
func NewIcosphereMesh(detail int) *Mesh {
	if detail < 0 || detail > maxIcosphereDetail {
		misuse("an icosphere's detail is from 0 to %d, not %d", maxIcosphereDetail, detail)
	}
	// An icosahedron is two poles and a zigzag of ten vertices round its waist.
	waist := func(i int) Vector3 {
		return around(float32(i%10) / 10).Add(Vector3{Y: 0.5 - float32(i%2)}).Unit()
	}
	g := globe{known: map[globeVertex]int{}}
	for i := 0; i < 10; i += 2 {
		g.divide(detail, Vector3{Y: 1}, waist(i), waist(i+2))
		g.divide(detail, waist(i), waist(i+1), waist(i+2))
		g.divide(detail, waist(i+1), waist(i+3), waist(i+2))
		g.divide(detail, Vector3{Y: -1}, waist(i+3), waist(i+1))
	}
	return g.mesh("Icosphere")
}

// A globe is a shape on the unit sphere, whose triangles share vertices but at the seam and the poles.
type globe struct {
	shape
	known map[globeVertex]int
}

type globeVertex struct {
	position Vector3
	u        float32
}

// divide adds a triangle, cut into four so many times over.
func (g *globe) divide(times int, a, b, c Vector3) {
	if times == 0 {
		g.triangle([3]Vector3{a, b, c})
		return
	}
	ab := a.Add(b).Unit()
	bc := b.Add(c).Unit()
	ca := c.Add(a).Unit()
	g.divide(times-1, a, ab, ca)
	g.divide(times-1, ab, b, bc)
	g.divide(times-1, ca, bc, c)
	g.divide(times-1, ab, bc, ca)
}

// triangle takes each corner's longitude on the side of the seam where the triangle's centre is. A pole,
// which has none, takes the centre's.
func (g *globe) triangle(corners [3]Vector3) {
	longitude := func(p Vector3) float64 { return 0.5 + math.Atan2(float64(p.X), float64(p.Z))/(2*math.Pi) }
	centre := longitude(corners[0].Add(corners[1]).Add(corners[2]))
	for _, p := range corners {
		u := centre
		if p.X != 0 || p.Z != 0 {
			u = longitude(p) + math.Round(centre-longitude(p))
		}
		key := globeVertex{p, float32(u)}
		index, known := g.known[key]
		if !known {
			index = g.vertex(p, p, key.u, float32(0.5+math.Asin(float64(p.Y))/math.Pi))
			g.known[key] = index
		}
		g.indices = append(g.indices, index)
	}
}
