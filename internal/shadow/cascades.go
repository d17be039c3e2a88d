package shadow

import (
	"image"
	"math"
	"slices"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/raster"
	"github.com/facet3d/facet/internal/shading"
	"github.com/facet3d/facet/internal/space"
)

// A sun has cascaded shadow maps (CSM). Each covers a sphere around the view as far as some distance. They are stable: a
// sphere keeps its size as the camera turns, and the texels are a grid that stands still in the world, so the edges of shadows
// do not shimmer. A cascade scrolls over that grid a tile at a time, by toroidal addressing.

const (
	// sharpDistance is how far from the camera the default size keeps light from leaking through a wall 0.2 thick.
	sharpDistance = 32

	maxInnerCascadeSize = 2048

	// An inner cascade is left out unless its texels are this many times finer than the next one's.
	worthACascade = 1.2

	// A cascade is drawn from an anchor, which moves in large steps, and only then are all its tiles drawn again.
	anchorTexels = 4096 // Across the light. The whole window stays within the pipeline's guard band.
	anchorRadii  = 4    // Along it.

	// depthRadii is how far its depths reach each way from the anchor. Ground under a low sun runs a long way along the
	// light. Casters nearer than that are all clamped to depth 0: shadow pancaking.
	depthRadii  = shading.CascadeDepth + anchorRadii/2
	casterRadii = 4096 // And this is how near they may be.
)

// fitCascades fits the last cascade to the view as far as the sun's shadows reach, or to the casters if they take less
// room. The inner ones are nearer parts of the view.
func (r *Renderer) fitCascades(l *Light, axes *space.Affine, casters geom.Box) {
	last := r.camera.BoundingSphere(l.Range)
	if radius := quantize(casters.Size().Magnitude() / 2); radius < last.Radius {
		last = space.Sphere{Center: casters.Center(), Radius: radius}
	}
	lastScale := float32(l.Size) / 2 * usableFraction / last.Radius
	r.addCascade(pipeline.MaxCascades-1, axes, last.Center, l.Size, lastScale)

	size := min(l.Size, maxInnerCascadeSize)
	distances := innerDistances(last.Radius / (r.camera.BoundingSphere(0).Radius / r.camera.Projection.Far))
	for level, distance := range slices.Backward(distances[:]) {
		seen := r.camera.BoundingSphere(distance)
		if scale := float32(size) / 2 * (1 - shading.CascadeBlend) / seen.Radius; scale > worthACascade*lastScale && seen.Radius < last.Radius {
			r.addCascade(level, axes, seen.Center, size, scale)
			lastScale = scale
		}
	}
	slices.Reverse(r.windows)
}

// innerDistances returns where the inner cascades end, if the last does at some distance.
func innerDistances(last float32) [pipeline.MaxCascades - 1]float32 {
	if last <= 6*sharpDistance {
		return [...]float32{sharpDistance / 9.0, sharpDistance / 3.0, sharpDistance}
	}
	return [...]float32{sharpDistance / 4, sharpDistance, quantize(sqrt(sharpDistance * last))}
}

// addCascade adds the window for a square of some size about a point in the world, with so many texels to a unit.
func (r *Renderer) addCascade(level int, axes *space.Affine, centre geom.Vector3, size int, scale float32) {
	half := float32(size/2 - footprintReach)
	radius := half / scale
	anchor := snap(centre, axes, geom.NewVector3(anchorTexels/scale, anchorTexels/scale, anchorRadii*radius))
	fromAnchor := r.toLight.Direction(centre.Sub(anchor))
	firstTile := func(centre float32) int {
		return int(math.Floor(float64(centre*scale-half-footprintReach+0.25) / pipeline.TileSize))
	}
	first := image.Pt(firstTile(fromAnchor.X), firstTile(fromAnchor.Y))

	side, depth := size+pipeline.TileSize, depthRadii*radius
	projection := pipeline.Projection{
		Width: side, Height: side, PixelsPerUnit: scale, Near: -casterRadii * radius, Far: 1.01 * depth, Orthographic: true,
		Shift: first.Mul(-pipeline.TileSize).Sub(image.Pt(side/2, side/2)),
	}
	w := r.addWindow(axes, anchor, projection)
	w.toWindow.Origin = r.toLight.Direction(r.origin.Sub(anchor))
	w.level, w.mapSize, w.first, w.period = level, mapSize(pipeline.Cascaded, size), first, w.side

	factor := shading.FarthestDepth / (2 * depth)
	w.conversion = raster.DepthConversion{Linear: (projection.Near - projection.Far) * factor, Offset: (projection.Far + depth) * factor}
	inLight := r.toLight.Direction(centre.Sub(r.origin))
	inMap := w.slot(image.Point{}).Sub(first).Mul(pipeline.TileSize).Sub(image.Pt(1, 1)) // A footprint starts a texel back.
	w.cascade = pipeline.Cascade{
		Bounds: [4]float32{inLight.X, inLight.Y, inLight.Z, 1 / radius},
		Grid:   [4]float32{fromAnchor.X*scale + float32(inMap.X), fromAnchor.Y*scale + float32(inMap.Y), half, float32(side)},
		Depth:  [2]float32{radius * factor, (fromAnchor.Z+depth-biasTexels/scale)*factor - 1},
	}
}

// snap rounds a point to whole steps along some axes. It sums in float64, so that the steps stay whole far from the origin.
func snap(p geom.Vector3, axes *space.Affine, steps geom.Vector3) geom.Vector3 {
	var x, y, z float64
	for i, axis := range [...]geom.Vector3{axes.X, axes.Y, axes.Z} {
		step := float64([...]float32{steps.X, steps.Y, steps.Z}[i])
		along := math.Round(float64(axis.Dot(p))/step) * step
		x += along * float64(axis.X)
		y += along * float64(axis.Y)
		z += along * float64(axis.Z)
	}
	return geom.NewVector3(float32(x), float32(y), float32(z))
}

// decidesAlone reports whether an inner cascade has all of a box in the light's space, and blends none of it into the next.
func (w *window) decidesAlone(box *geom.Box) bool {
	b := &w.cascade.Bounds
	extent := geom.NewVector3(1, 1, shading.CascadeDepth).Scale(0.999 * (1 - shading.CascadeBlend) / b[3])
	centre := geom.NewVector3(b[0], b[1], b[2])
	inner := geom.Box{Min: centre.Sub(extent), Max: centre.Add(extent)}
	return inner.Contains(box.Min) && inner.Contains(box.Max)
}
