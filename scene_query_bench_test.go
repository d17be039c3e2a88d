package facet_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/internal/collide"
)

const samplePoints = 2048

// sampleQueries returns one of each kind of query. Each cycles through the same points of a scene of so many colliders.
func sampleQueries(count int) map[string]func() {
	r, side := rand.New(rand.NewPCG(6, 6)), 4*float32(math.Cbrt(float64(count)))
	scene, _ := scatteredColliders(r, count, side)
	var spots [samplePoints]facet.Vector3
	for i := range spots {
		spots[i] = vec(r.Float32(), r.Float32(), r.Float32()).Scale(side - 8).Add(vec(2, 2, 2))
	}
	turn, reach := 0, vec(3, 1, 2)
	spot := func() facet.Vector3 { turn++; return spots[turn%samplePoints] }
	var overlaps []facet.Collision
	var hits []facet.RayHit
	body := facet.NewBoundingCapsule("", 2, 0.5)
	scene.Root.AddChildren(body)
	character := facet.NewCharacterController(body, 2, 0.5)
	return map[string]func(){
		"Overlap": func() { overlaps = scene.AppendSphereOverlaps(overlaps[:0], spot(), 1, nil) },
		"Ray":     func() { from := spot(); hits = scene.AppendRayHits(hits[:0], from, from.Add(reach), nil) },
		"Sweep":   func() { from := spot(); hits = scene.AppendSweepHits(hits[:0], from, from.Add(reach), 2, 0.5, nil) },
		"Move":    func() { body.SetLocalPositionVec(spot()); character.Move(vec(0.3, -0.1, 0.2)) },
	}
}

func repeated(times int, job func()) func() {
	return func() {
		for range times {
			job()
		}
	}
}

// BenchmarkTenTimesTheColliders compares 2,048 queries among 50,000 colliders with the same among 5,000, as dense.
func BenchmarkTenTimesTheColliders(b *testing.B) {
	few, many := sampleQueries(5000), sampleQueries(50_000)
	for name := range few {
		b.Run(name, func(b *testing.B) {
			ratio(b, timed(repeated(samplePoints, few[name])), timed(repeated(samplePoints, many[name])))
			b.ReportMetric(testing.AllocsPerRun(samplePoints, many[name]), "allocs/query")
		})
	}
}

// BenchmarkARayAgainstAFullScan casts rays at rolling ground of 200,000 triangles. The baseline is the
// tree, so the ratio is how many times faster that is.
func BenchmarkARayAgainstAFullScan(b *testing.B) {
	mesh, r := facet.NewPlaneMesh(318, 317), rand.New(rand.NewPCG(7, 7))
	for i, p := range mesh.VertexPositions {
		mesh.VertexPositions[i].Y = float32(math.Sin(float64(9*p.X))*math.Cos(float64(7*p.Z))) / 8
	}
	scene, indices := sceneWith(facet.NewBoundingTriangles("", mesh)), mesh.MeshParts[0].Indices
	var rays [16][2]facet.Vector3
	for i := range rays {
		rays[i] = [2]facet.Vector3{vec(2*r.Float32()-1, 0.5, 2*r.Float32()-1), vec(2*r.Float32()-1, -0.5, 2*r.Float32()-1)}
	}
	scene.Raycast(rays[0][0], rays[0][1], nil) // The first search builds the tree.
	hits := 0
	scan := func() {
		for _, ray := range rays {
			from, move := collide.Widen(ray[0]), collide.Widen(ray[1].Sub(ray[0]))
			for t, p := indices, mesh.VertexPositions; len(t) > 0; t = t[3:] {
				triangle := collide.Triangle(collide.Widen(p[t[0]]), collide.Widen(p[t[1]]), collide.Widen(p[t[2]]))
				if _, ok := triangle.Ray(from, move); ok {
					hits++
				}
			}
		}
	}
	ratio(b, timed(func() {
		for _, ray := range rays {
			if _, ok := scene.Raycast(ray[0], ray[1], nil); !ok {
				b.Fatal("a ray missed")
			}
		}
	}), timed(scan))
}
