package physics_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/physics"
)

const (
	tick    = 1.0 / 60
	gravity = 9.81
)

func vec(x, y, z float32) facet.Vector3 { return facet.NewVector3(x, y, z) }

// A lab is a scene with its world.
type lab struct {
	testing.TB
	*physics.World
	scene *facet.Scene
}

func newLab(t testing.TB) *lab {
	scene := facet.NewScene("")
	return &lab{t, physics.NewWorld(scene), scene}
}

// withFloor gives it one at a height of 0.
func (l *lab) withFloor() *lab {
	l.still(facet.NewBoundingAABB("Floor", 1000, 2, 1000), 0, -1, 0)
	return l
}

// still adds a node that has a collider.
func (l *lab) still(collider facet.INode, x, y, z float32) *facet.Node {
	n := facet.NewNode("Thing")
	n.AddChildren(collider)
	n.Move(x, y, z)
	l.scene.Root.AddChildren(n)
	return n
}

func (l *lab) body(collider facet.INode, x, y, z float32) *physics.Body {
	return physics.NewBody(l.still(collider, x, y, z), physics.Dynamic)
}

func cube(side float32) *facet.BoundingOBB      { return facet.NewBoundingOBB("", side, side, side) }
func ball(radius float32) *facet.BoundingSphere { return facet.NewBoundingSphere("", radius) }

// sheet returns a collider of unwelded triangles over a square of so many unit cells each way from the origin.
func sheet(cells int, height func(x, z float32) float32) *facet.BoundingTriangles {
	var vertices []facet.Vector3
	for i := range 4 * cells * cells {
		for _, corner := range [...][2]int{{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}} {
			x, z := float32(i/(2*cells)-cells+corner[0]), float32(i%(2*cells)-cells+corner[1])
			vertices = append(vertices, vec(x, height(x, z), z))
		}
	}
	mesh, part := facet.NewMesh(""), new(facet.MeshPart)
	for i := range vertices {
		part.Indices = append(part.Indices, uint32(i))
	}
	mesh.VertexPositions, mesh.MeshParts = vertices, []*facet.MeshPart{part}
	return facet.NewBoundingTriangles("", mesh)
}

func level(_, _ float32) float32 { return 0 }

// pour adds bodies of every kind, three deep and so many to a side, about a point.
func (l *lab) pour(side int, middle facet.Vector3) (bodies []*physics.Body) {
	random := rand.New(rand.NewPCG(1, 2))
	kinds := []facet.INode{
		cube(0.5), ball(0.25), facet.NewBoundingCapsule("", 0.7, 0.2),
		facet.NewBoundingHull("", facet.NewCylinderMesh(12, 0.25, 0.4, true).VertexPositions),
	}
	for i := range 3 * side * side {
		p := vec(float32(i%side)-float32(side)/2, float32(1+i/(side*side)), float32(i/side%side)-float32(side)/2).Add(middle)
		b := l.body(kinds[random.IntN(len(kinds))].Clone(), p.X+random.Float32()/10, p.Y, p.Z)
		b.Node().Rotate(random.Float32(), 1, random.Float32(), 6*random.Float32())
		bodies = append(bodies, b)
	}
	return bodies
}

// run updates for some seconds, and calls each of some functions before every update.
func (l *lab) run(seconds float64, each ...func()) {
	for range int(math.Round(seconds / tick)) {
		for _, f := range each {
			f()
		}
		l.Update(tick)
	}
}

func (l *lab) want(what string, got, want facet.Vector3, within float32) {
	l.Helper()
	if !(got.Distance(want) <= within) {
		l.Errorf("%s is %v, want within %v of %v", what, got, within, want)
	}
}

func (l *lab) wantAt(b *physics.Body, x, y, z, within float32) {
	l.Helper()
	l.want("the position", b.Node().WorldPosition(), vec(x, y, z), within)
}

func wantPanic(t *testing.T, f func()) {
	t.Helper()
	defer func() {
		t.Helper()
		if text, _ := recover().(string); !strings.HasPrefix(text, "facet/physics: ") {
			t.Errorf("the panic is %q", text)
		}
	}()
	f()
}
