package raster

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/envmap"
	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/shading"
)

// An environment is what the kernels know of a frame's. The formulas are in shaders/environment.kage.
type environment struct {
	axes  [3]geom.Vector3
	scale float32 // The radiance of a texel of 1.
}

// A lookup is where a fragment reads the environment: for its irradiance, and in two levels for its lobe.
type lookup struct {
	diffuse, finer, coarser tap
	blend                   lane.Float // The weight of the coarser.
}

// A tap is the first of 2×2 texels, in bytes, and the weights of the others.
type tap struct {
	offset lane.Int
	weight lane.Vec2
}

func newTap(point lane.Vec2, level lane.Float) tap {
	corner, weight := shading.EnvironmentFootprint(point, shading.EnvironmentLevel(level))
	return tap{corner.Y.Scale(envmap.Width).Add(corner.X).Round().Shl(2), weight}
}

func (t *tap) read(texels []uint8) lane.Vec3 {
	first, right := lane.GatherPair(texels, t.offset)
	below, diagonal := lane.GatherPair(texels[4*envmap.Width:], t.offset)
	return shading.FilterRGBM(first.Color(), right.Color(), below.Color(), diagonal.Color(), t.weight)
}

//lane:kernel
func locateEnvironmentKernel(lookups *[shadeGroup]lookup, fragments []fragment, settings *environment) {
	e := *settings
	point := func(direction lane.Vec3) lane.Vec2 {
		return shading.EnvironmentPoint(lane.Splat3(e.axes[0]), lane.Splat3(e.axes[1]), lane.Splat3(e.axes[2]), direction)
	}
	for i := range fragments {
		lookups[i].diffuse = newTap(point(fragments[i].extra), lane.Splat(shading.EnvironmentLevels-1))
	}
	for i := range fragments {
		f, l := &fragments[i], &lookups[i]
		p := point(shading.DominantDirection(f.extra, f.toEye, f.roughness))
		level, blend := shading.LevelsAround(f.roughness)
		l.finer, l.coarser, l.blend = newTap(p, level), newTap(p, level.Plus(1)), blend
	}
}

// sumEnvironmentKernel adds the environment to the layers' surroundings.
//
//lane:kernel
func sumEnvironmentKernel(all *[shadeGroup]layers, lookups []lookup, texels []uint8, settings *environment) {
	scale := lane.Splat(settings.scale)
	for i := range lookups {
		all[i].irradiance = lookups[i].diffuse.read(texels).Scale(scale).Add(all[i].irradiance)
	}
	for i := range lookups {
		l := &lookups[i]
		all[i].radiance = l.finer.read(texels).Scale(lane.Splat(1).Sub(l.blend).Mul(scale)).Add(all[i].radiance)
	}
	for i := range lookups {
		l := &lookups[i]
		all[i].radiance = l.coarser.read(texels).Scale(l.blend.Mul(scale)).Add(all[i].radiance)
	}
}
