package facet

import (
	"github.com/facet3d/facet/internal/trimesh"
)

// maxIcosphereDetail gives 1,310,720 triangles.
const maxIcosphereDetail = 8

// newShapeMesh returns a shape as one part, with a new material of the same name.
func newShapeMesh(name string, s trimesh.Shape) *Mesh {
	part := &MeshPart{Material: NewMaterial(name), Indices: s.Indices}
	return &Mesh{Name: name, VertexPositions: s.Positions, VertexNormals: s.Normals, VertexUVs: s.UVs, MeshParts: []*MeshPart{part}}
}

// NewCubeMesh returns a cube 2 units across, centred on the origin, with a material named "Cube".
// Each face shows the whole texture, upright on the four sides.
func NewCubeMesh() *Mesh {
	return newShapeMesh("Cube", trimesh.Cube())
}

// NewPlaneMesh returns a square 2 units across that faces +Y, centred on the origin, with a material
// named "Plane". It has nx vertices along X and nz along Z, at least 2 of each, in rows from −X to +X
// that start at +Z. The texture covers it once, with its top towards −Z.
func NewPlaneMesh(nx, nz int) *Mesh {
	if nx < 2 || nz < 2 {
		misuse("a plane needs at least 2×2 vertices, not %d×%d", nx, nz)
	}
	return newShapeMesh("Plane", trimesh.Rectangle(nx, nz, Vector3{X: 1}, Vector3{Z: -1}))
}

// NewQuadMesh returns an upright rectangle that faces +Z, as a billboard or a sign needs. It is centred
// on the origin, has a material named "Quad", and shows the whole texture. Its size must be positive.
func NewQuadMesh(width, height float32) *Mesh {
	if !(width > 0 && height > 0) || !NewVector3(width, height, 0).IsFinite() {
		misuse("a quad needs a positive size, not %v×%v", width, height)
	}
	return newShapeMesh("Quad", trimesh.Rectangle(2, 2, Vector3{X: width / 2}, Vector3{Y: height / 2}))
}

// NewCylinderMesh returns a smooth cylinder along Y, centred on the origin, with a material named
// "Cylinder". It has at least 3 sides, and is closed at both ends if caps is true. The texture wraps
// round it once, with the seam at −Z, and each cap shows the circle in the middle of it.
func NewCylinderMesh(sides int, radius, height float32, caps bool) *Mesh {
	if sides < 3 || !(radius > 0 && height > 0) || !NewVector3(radius, height, 0).IsFinite() {
		misuse("a cylinder needs at least 3 sides and a positive size, not %d sides, radius %v and height %v", sides, radius, height)
	}
	return newShapeMesh("Cylinder", trimesh.Cylinder(sides, radius, height, caps))
}

// NewPrismMesh returns a flat-shaded octahedron, with a material named "Prism": two pyramids base to
// base, whose tips are 1 unit from the origin along each axis. The texture is projected along Z.
func NewPrismMesh() *Mesh {
	return newShapeMesh("Prism", trimesh.Octahedron())
}

// NewIcosphereMesh returns a smooth sphere of radius 1, centred on the origin, with a material named
// "Icosphere". At a detail of 0 it has 20 triangles, and each step up to 8 makes four times as many.
// The texture is mapped equirectangularly, with the seam at −Z, and should repeat in U.
func NewIcosphereMesh(detail int) *Mesh {
	if detail < 0 || detail > maxIcosphereDetail {
		misuse("an icosphere's detail is from 0 to %d, not %d", maxIcosphereDetail, detail)
	}
	return newShapeMesh("Icosphere", trimesh.Icosphere(detail))
}
