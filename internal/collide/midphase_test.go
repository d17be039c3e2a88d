package collide

import (
	"math"
	"slices"
	"testing"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

// surface tessellates a parametric surface, whose parameters run from 0 to 1, into a grid of quads.
func surface(columns, rows int, at func(u, v float64) Vec) *Mesh {
	var positions []geom.Vector3
	var indices []uint32
	for row := range rows + 1 {
		for column := range columns + 1 {
			positions = append(positions, at(float64(column)/float64(columns), float64(row)/float64(rows)).Narrow())
			if row < rows && column < columns {
				i := uint32(len(positions) - 1)
				below := i + uint32(columns) + 1
				indices = append(indices, i, below, below+1, i, below+1, i+1)
			}
		}
	}
	return NewMesh(positions, indices)
}

// terrain is 8 wide. Its hills are of some height, and it is flat if that is 0.
func terrain(cells int, height float64) *Mesh {
	return surface(cells, cells, func(u, v float64) Vec {
		x, z := 8*u-4, 8*v-4
		return Vec{x, height * math.Sin(2*x) * math.Cos(3*z), z}
	})
}

// unitSphere has 4 × rings² triangles, of which those at the poles are degenerate.
func unitSphere(rings int) *Mesh {
	return surface(2*rings, rings, func(u, v float64) Vec {
		radius, y := math.Sincos(math.Pi * v)
		z, x := math.Sincos(2 * math.Pi * u)
		return Vec{radius * x, y, radius * z}
	})
}

// cube has a half size, and two triangles to a face.
func cube(half float32) *Mesh {
	var positions []geom.Vector3
	for i := range 8 {
		positions = append(positions, geom.NewVector3(float32(i&1*2-1), float32(i&2-1), float32(i&4/2-1)).Scale(half))
	}
	return NewMesh(positions, []uint32{
		0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6,
	})
}

func meshAt(mesh *Mesh, position Vec) Collider {
	world := space.Identity()
	world.Origin = position.Narrow()
	return Collider{Mesh: mesh, World: world}
}

func (r random) direction() Vec { return Vec{r.NormFloat64(), r.NormFloat64(), r.NormFloat64()}.Unit() }

// rotated returns a mesh at the origin, with a random rotation.
func (r random) rotated(mesh *Mesh) Collider {
	x := r.direction()
	y := x.Cross(r.direction()).Unit()
	return Collider{Mesh: mesh, World: space.Affine{X: x.Narrow(), Y: y.Narrow(), Z: x.Cross(y).Narrow()}}
}

func moved(c Collider, by Vec) Collider {
	c.Convex = c.Convex.Moved(by)
	c.World.Origin = c.World.Origin.Add(by.Narrow())
	return c
}

// primitives returns all of a collider's, by triangle index, with no BVH.
func primitives(c *Collider) (all []Shape) {
	if c.Mesh == nil {
		return []Shape{c.Convex}
	}
	for i := range len(c.Mesh.indices) / 3 {
		p0, p1, p2 := c.Mesh.Corners(i, &c.World)
		all = append(all, Triangle(Widen(p0), Widen(p1), Widen(p2)))
	}
	return all
}

func TestTheMidPhaseFindsEveryPairThatAFullScanDoes(t *testing.T) {
	r := seeded(5)
	var q Query
	contacts := 0
	for round := range 90 {
		a := moved(r.mover(round), r.vec(false))
		b := r.rotated(unitSphere(4))
		b.World.X = b.World.X.Scale(1.5)
		var got, want []int
		q.EachContact(&a, &b, func(_ Contact, triangle int) { got = append(got, triangle) })
		for _, ofA := range primitives(&a) {
			for triangle, ofB := range primitives(&b) {
				if !ofB.Valid() {
					continue
				}
				if _, overlap := Overlap(&ofA, &ofB); overlap {
					want = append(want, triangle)
				}
			}
		}
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, want) || q.Overlapping(&a, &b) != (len(want) > 0) {
			t.Fatalf("round %d: got contacts with the triangles %v, want %v", round, got, want)
		}
		contacts += len(want)
	}
	if contacts < 500 {
		t.Errorf("only %d contacts", contacts)
	}
}
