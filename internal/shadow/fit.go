// Package shadow fits shadow maps to what a camera sees, and draws them into an atlas. The shadow
// filter, PCF, is in shaders/shadow.kage.
package shadow

import (
	"math"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/shading"
	"github.com/facet3d/facet/internal/space"
	"github.com/facet3d/facet/internal/view"
)

// A Fit is how to draw one shadow map: the light's view, and the depths that the map's range spans.
type Fit struct {
	view.View
	Depths pipeline.DepthScale
}

// usableFraction is the fraction of a map's side that lies inside its fading border.
const usableFraction = 1 - 2.5*shading.ShadowBorder

// FitSun fits a directional light's map, of some size, to a sphere around what a camera sees, or around
// the scene if that is smaller. This is stable shadow mapping: a sphere keeps its size as the camera
// turns, and texel snapping moves the map by whole texels, so the edges of shadows do not shimmer.
func FitSun(light space.Affine, size int, seen space.Sphere, scene geom.Box) Fit {
	whole := seen
	if !scene.IsEmpty() {
		whole = space.Sphere{Center: scene.Center(), Radius: quantize(scene.Size().Magnitude() / 2)}
	}
	covered := seen
	if whole.Radius < seen.Radius {
		covered = whole
	}
	texelsPerUnit := float32(size) / 2 * usableFraction / covered.Radius
	light.Origin = snapToTexels(covered.Center, &light, texelsPerUnit)

	// Ground under a low sun runs a long way along the light. Casters nearer than that are all
	// clamped to depth 0: shadow pancaking.
	depth := 4 * covered.Radius
	behind := min(max(whole.Center.Sub(light.Origin).Dot(light.Z)+whole.Radius, depth), 16*depth)
	projection := pipeline.Projection{Width: size, Height: size, PixelsPerUnit: texelsPerUnit, Near: -behind, Far: 1.01 * depth, Orthographic: true}
	return Fit{view.View{Eye: light, Projection: projection}, pipeline.NewDepthScale(-depth, depth)}
}

// snapToTexels rounds a point to whole texels along a light's axes. It sums in float64, so that the
// steps stay whole far from the origin.
func snapToTexels(p geom.Vector3, light *space.Affine, texelsPerUnit float32) geom.Vector3 {
	var x, y, z float64
	for _, axis := range [...]geom.Vector3{light.X, light.Y, light.Z} {
		along := math.Round(float64(axis.Dot(p))*float64(texelsPerUnit)) / float64(texelsPerUnit)
		x += along * float64(axis.X)
		y += along * float64(axis.Y)
		z += along * float64(axis.Z)
	}
	return geom.NewVector3(float32(x), float32(y), float32(z))
}

// FitSpot fits a spot light's map, of some size, to its cone: as far as its range, or the scene's far
// side if that is nearer. The angle is from the axis to the cone's edge, in radians.
func FitSpot(light space.Affine, size int, angle float64, lightRange float32, scene geom.Box) Fit {
	const widest = 80 * math.Pi / 180
	far := lightRange
	if !scene.IsEmpty() {
		far = min(far, quantize(scene.Center().Distance(light.Origin)+scene.Size().Magnitude()/2))
	}
	texelsPerUnit := float32(size) / 2 * usableFraction / float32(math.Tan(min(max(angle, 1e-3), widest)))
	projection := pipeline.Projection{Width: size, Height: size, PixelsPerUnit: texelsPerUnit, Near: far / 2048, Far: far}
	return Fit{view.View{Eye: light, Projection: projection}, pipeline.NewDepthScale(0, far)}
}

// quantize rounds a length up to one of four steps in each doubling, so that a size that follows moving
// things holds still.
func quantize(length float32) float32 {
	return float32(math.Exp2(math.Ceil(4*math.Log2(float64(max(length, 1e-6)))) / 4))
}
