package convex

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

var vec = geom.NewVector3

// flaw says what keeps a hull from being a closed convex polyhedron, or returns "".
func flaw(h *Hull) string {
	if v, e, f := len(h.Vertices), len(h.Edges), len(h.Faces); v-e+f != 2 || v > MaxVertices || e > MaxEdges {
		return fmt.Sprintf("%d vertices, %d edges and %d faces", v, e, f)
	}
	slack := 1e-4 * h.Bounds().Size().Magnitude()
	faceOf := map[[2]uint8]uint8{}
	for i, f := range h.Faces {
		var area geom.Vector3
		for k, corner := range f.Corners {
			next, first := f.Corners[(k+1)%len(f.Corners)], h.Vertices[f.Corners[0]]
			faceOf[[2]uint8{corner, next}] = uint8(i)
			area = area.Add(h.Vertices[corner].Sub(first).Cross(h.Vertices[next].Sub(first)))
			if _, top := h.Support(f.Normal); top > f.Offset+slack || h.Vertices[corner].Dot(f.Normal) < f.Offset-slack {
				return "a face whose corners are not the outermost"
			}
		}
		if len(f.Corners) < 3 || area.Dot(f.Normal) < -slack*slack {
			return "a face that does not go anticlockwise"
		}
	}
	for _, e := range h.Edges {
		left, forth := faceOf[e.Ends]
		right, back := faceOf[[2]uint8{e.Ends[1], e.Ends[0]}]
		if !forth || !back || e.Faces != [2]uint8{left, right} && e.Faces != [2]uint8{right, left} {
			return "an edge that does not join its faces"
		}
	}
	if len(faceOf) != 2*len(h.Edges) {
		return "a loop of corners that leaves the edges"
	}
	return ""
}

func TestHullsAreClosedAndConvexAndHoldTheirPoints(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	random := func() geom.Vector3 { return vec(r.Float32()*2-1, r.Float32()*2-1, r.Float32()*2-1) }
	ring := func(y float32) geom.Vector3 {
		sin, cos := math.Sincos(float64(r.IntN(24)) * math.Pi / 12)
		return vec(float32(cos), y, float32(sin))
	}
	grid := func() geom.Vector3 { return vec(float32(r.IntN(4)), float32(r.IntN(4)), float32(r.IntN(4))) }
	for _, set := range []struct {
		name  string
		point func() geom.Vector3
		slack float32 // How far a point may be left outside, as a fraction of the size.
	}{
		{"random", random, 1e-3},
		{"grid", grid, 1e-3},
		{"rough grid", func() geom.Vector3 { return grid().Add(random().Scale(1e-4)) }, 1e-3},
		{"cylinder", func() geom.Vector3 { return ring(float32(r.IntN(3))) }, 1e-3},
		{"disc", func() geom.Vector3 { return ring(0) }, 1e-3},
		{"flat", func() geom.Vector3 { return vec(r.Float32(), 0, r.Float32()) }, 1e-3},
		{"nearly flat", func() geom.Vector3 { return vec(r.Float32(), 2e-4*r.Float32(), r.Float32()) }, 1e-3},
		{"sphere", func() geom.Vector3 { return random().Unit() }, 0.05},
	} {
		for trial := range 60 {
			a := space.Identity()
			if trial%2 == 1 {
				a.X, a.Origin = random().Unit(), random()
				a.Y = a.X.Cross(random()).Unit()
				a.Z = a.X.Cross(a.Y)
			}
			points := make([]geom.Vector3, 8+r.IntN(150))
			for i := range points {
				points[i] = a.Point(set.point())
			}
			h := Around(append(points, points[:8]...))
			problem := flaw(h)
			slack := set.slack * h.Bounds().Size().Magnitude()
			for _, f := range h.Faces {
				if slices.ContainsFunc(points, func(p geom.Vector3) bool { return p.Dot(f.Normal) > f.Offset+slack }) {
					problem = "a point outside"
				}
			}
			if problem != "" {
				t.Errorf("%s %d has %s", set.name, trial, problem)
			}
		}
	}
}

func TestACubeHasSixFacesUnderAMirrorToo(t *testing.T) {
	mirror := space.Affine{X: vec(-2, 0, 0), Y: vec(1, 1, 0), Z: vec(0, 0, 3), Origin: vec(1, 2, 3)}
	for _, h := range []*Hull{Cube().Transformed(&mirror), Cube()} {
		if problem := flaw(h); problem != "" || len(h.Faces) != 6 || len(h.Vertices) != 8 {
			t.Errorf("%d faces and %d vertices: %s", len(h.Faces), len(h.Vertices), problem)
		}
	}
	if Cube().Transformed(&space.Affine{}) != nil {
		t.Error("a cube of no size is a hull")
	}
}

func TestPointsInALineHaveNoHull(t *testing.T) {
	one, nan := vec(1, 1, 1), vec(float32(math.NaN()), 0, 0)
	for _, points := range [][]geom.Vector3{nil, {one}, {one, one, one, one}, {{}, one, one.Scale(2), one.Scale(5)}, {{}, one, nan, nan}} {
		if Around(points) != nil {
			t.Errorf("%v have a hull", points)
		}
	}
}
