// Package bake computes direct light and ambient occlusion at a mesh's vertices, by casting rays.
package bake

import (
	"iter"
	"math"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/space"
)

// An Occluded function is an any-hit query: it reports whether anything lies between origin and origin+delta.
type Occluded func(origin, delta geom.Vector3) bool

// A Sample is a vertex in world space.
type Sample struct {
	Position, Normal geom.Vector3

	// RayOrigin is Position with a bias against self-intersection: along the normal, and towards the
	// centroids of its triangles, so that a vertex in a corner starts in front of the other wall too.
	RayOrigin geom.Vector3
}

// Samples yields the index and sample of each vertex that is finite and has a normal.
func Samples(positions, normals []geom.Vector3, triangles []uint32, world *space.Affine) iter.Seq2[int, Sample] {
	return func(yield func(int, Sample) bool) {
		inwards := towardsCentroids(positions, triangles)
		inverse, _ := world.Inverse()
		for i, n := range normals {
			position := world.Point(positions[i])
			normal := geom.NewVector3(n.Dot(inverse.X), n.Dot(inverse.Y), n.Dot(inverse.Z)).Unit() // By the inverse transpose.
			inward := world.Direction(inwards[i]).Unit()
			tangent := inward.Sub(normal.Scale(inward.Dot(normal)))
			bias := 1e-3 + 4e-6*position.Magnitude() // It grows as float32 loses precision.
			origin := position.Add(tangent.Add(normal).Scale(bias))
			if origin.IsFinite() && !normal.IsZero() && !yield(i, Sample{position, normal, origin}) {
				return
			}
		}
	}
}

// towardsCentroids returns, for each vertex, the sum of the directions to its triangles' centroids.
func towardsCentroids(positions []geom.Vector3, triangles []uint32) []geom.Vector3 {
	sums := make([]geom.Vector3, len(positions))
	for t := triangles; len(t) > 0; t = t[3:] {
		centroid := positions[t[0]].Add(positions[t[1]]).Add(positions[t[2]]).Scale(1.0 / 3)
		for _, vertex := range t[:3] {
			sums[vertex] = sums[vertex].Add(centroid.Sub(positions[vertex]).Unit())
		}
	}
	return sums
}

// DirectLight returns the linear diffuse light at the sample, with a shadow ray to each directional, point
// and spot light. The rays to directional lights are sceneSize long.
func (s *Sample) DirectLight(lights *pipeline.Lights, sceneSize float32, occluded Occluded) geom.Vector3 {
	sum := lights.Ambient
	for _, sun := range lights.Suns {
		attenuation := sun.Attenuation(s.Normal)
		if attenuation > 0 && !occluded(s.RayOrigin, sun.ToLight.Scale(sceneSize)) {
			sum = sum.Add(sun.Color.Scale(attenuation))
		}
	}
	for _, light := range lights.Punctual {
		attenuation := light.Attenuation(s.Position, s.Normal)
		if attenuation > 0 && !occluded(s.RayOrigin, light.Position.Sub(s.RayOrigin)) {
			sum = sum.Add(light.Color.Scale(attenuation))
		}
	}
	for _, box := range lights.Boxes {
		sum = sum.Add(box.Color.Scale(box.Attenuation(s.Position, s.Normal)))
	}
	return sum
}

// AmbientOcclusion returns the fraction of rays that hit something within a distance. Their directions
// are in tangent space, with the normal along +Z.
func (s *Sample) AmbientOcclusion(directions []geom.Vector3, distance float32, occluded Occluded) float32 {
	toWorld := geom.NewLookAtMatrix(geom.Vector3{}, s.Normal, geom.Vector3{Y: 1})
	hits := 0
	for _, direction := range directions {
		if occluded(s.RayOrigin, toWorld.MultDirection(direction).Scale(distance)) {
			hits++
		}
	}
	return float32(hits) / float32(len(directions))
}

// CosineHemisphere returns directions about +Z by cosine-weighted hemisphere sampling. It spreads points
// evenly over a disc along Vogel's golden-angle spiral, and projects them up (Malley's method).
func CosineHemisphere(count int) (directions []geom.Vector3) {
	for i := range count {
		radiusSquared := (float64(i) + 0.5) / float64(count)
		radius := math.Sqrt(radiusSquared)
		sin, cos := math.Sincos(float64(i) * math.Pi * (3 - math.Sqrt(5)))
		directions = append(directions, geom.NewVector3(float32(cos*radius), float32(sin*radius), float32(math.Sqrt(1-radiusSquared))))
	}
	return directions
}
