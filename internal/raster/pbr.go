package raster

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/envmap"
	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/shading"
)

// Physically based shading reads the maps, and then lights the clear coat and the base as a layer each, as
// shaders/pbr.kage does. While a layer is lit, a fragment's diffuse sum is the direct irradiance, and its additive one
// the highlights and emission.

// A fragment's layers are its material, and the layer that is being lit.
type layers struct {
	baseColor                         lane.Vec3
	metallic, roughness, transmission lane.Float // Once the base is lit, the last is the transmittance.
	occlusion                         lane.Float
	dielectric                        lane.Vec4
	normal                            lane.Vec3 // Before any map.
	variance                          lane.Float

	f0, f90              lane.Vec3
	specularAlbedo       lane.Vec4
	passed               lane.Float
	irradiance, radiance lane.Vec3 // From the environment and the probes.

	coatWeight, coatRoughness lane.Float
	coat                      lane.Vec4 // Its light, and the fraction that it lets under it.
}

// shadePhysically replaces the fragments' colour, which is still to be multiplied by their texels if they are textured, with
// their linear light.
func (s *shader) shadePhysically(textured bool) {
	m := &s.material
	beginLayers(&s.layers, s.fragments, &s.varyings, m, textured)
	for _, slot := range [...]int{
		pipeline.SpecularMap, pipeline.SpecularColorMap, pipeline.TransmissionMap, pipeline.CoatMap, pipeline.CoatRoughnessMap, pipeline.RoughnessMap,
	} {
		if s.sampleMap(slot) {
			mapLayers(&s.layers, s.fragments, m, slot)
		}
	}
	if s.sampleOcclusion() {
		mapLayers(&s.layers, s.fragments, m, pipeline.OcclusionMap)
	}
	if m.pbr.Coat > 0 {
		s.mapNormals(pipeline.CoatNormalMap, &m.pbr.CoatNormalScale)
		beginLayer(&s.layers, s.fragments, m, true)
		s.lightLayer(true)
	}
	s.mapNormals(pipeline.NormalMap, &m.normalScale)
	beginLayer(&s.layers, s.fragments, m, false)
	s.mapEmission()
	s.lightLayer(false)
	s.restoreUVs()
}

func (s *shader) lightLayer(coat bool) {
	s.sumLights()
	if e := &s.Lights.Environment; e.Map != nil {
		settings := environment{e.Axes, e.Intensity * e.Map.Peak}
		locateEnvironment(&s.lookups, s.fragments, &settings)
		sumEnvironment(&s.layers, s.lookups[:len(s.fragments)], e.Map.Texels[:4*envmap.Width*envmap.Height], &settings)
	}
	if s.lookUpProbes() {
		applyProbes(s.layers[:len(s.fragments)], &s.probeQueries)
	}
	endLayer(&s.layers, s.fragments, &s.material, coat)
}

//lane:kernel
func beginLayersKernel(all *[shadeGroup]layers, fragments []fragment, varying *[shadeGroup]varyings, settings *material, textured bool) {
	m := *settings
	for i := range fragments {
		f, l := &fragments[i], &all[i]
		f.toEye = shading.ViewVector(f.position, lane.SplatMask(m.perspective))
		l.baseColor = shading.SRGBToLinear(f.color(textured).Saturate())
	}
	for i := range fragments {
		l := &all[i]
		l.normal, l.variance = fragments[i].extra, varying[i].variance
		l.metallic, l.roughness, l.transmission = lane.Splat(m.pbr.Metallic), lane.Splat(m.roughness), lane.Splat(m.pbr.Transmission)
		l.occlusion = lane.Splat(1)
		l.dielectric = lane.Splat4(m.pbr.F0, m.pbr.SpecularWeight)
		l.coatWeight, l.coatRoughness = lane.Splat(m.pbr.Coat), lane.Splat(m.pbr.CoatRoughness)
	}
}

// mapLayersKernel applies the texels of one map.
//
//lane:kernel
func mapLayersKernel(all *[shadeGroup]layers, fragments []fragment, m *material, slot int) {
	strength := lane.Splat(m.occlusionStrength)
	on := func(wanted int, apply func(l *layers, texel lane.Vec4)) {
		for i := 0; slot == wanted && i < len(fragments); i++ {
			apply(&all[i], fragments[i].texel.Color())
		}
	}
	on(pipeline.RoughnessMap, func(l *layers, t lane.Vec4) { l.roughness, l.metallic = l.roughness.Mul(t.Y), l.metallic.Mul(t.Z) })
	on(pipeline.OcclusionMap, func(l *layers, t lane.Vec4) { l.occlusion = shading.OcclusionFactor(t.X, strength) })
	on(pipeline.SpecularMap, func(l *layers, t lane.Vec4) { l.dielectric.W = l.dielectric.W.Mul(t.W) })
	on(pipeline.SpecularColorMap, func(l *layers, t lane.Vec4) {
		l.dielectric = l.dielectric.XYZ().Mul(shading.SRGBToLinear(t.XYZ())).With(l.dielectric.W)
	})
	on(pipeline.TransmissionMap, func(l *layers, t lane.Vec4) { l.transmission = l.transmission.Mul(t.X) })
	on(pipeline.CoatMap, func(l *layers, t lane.Vec4) { l.coatWeight = l.coatWeight.Mul(t.X) })
	on(pipeline.CoatRoughnessMap, func(l *layers, t lane.Vec4) { l.coatRoughness = l.coatRoughness.Mul(t.Y) })
}

// beginLayerKernel finds the layer's lobe, and starts the sums.
//
//lane:kernel
func beginLayerKernel(all *[shadeGroup]layers, fragments []fragment, settings *material, coat bool) {
	m := *settings
	begin := func(coat bool) {
		for i := range fragments {
			f, l := &fragments[i], &all[i]
			f.diffuse, l.irradiance, l.radiance = lane.Vec3{}, lane.Vec3{}, lane.Vec3{}
			if coat {
				f.additive, f.roughness = lane.Vec3{}, shading.FilterRoughness(l.coatRoughness, l.variance)
			} else {
				f.additive, f.roughness = lane.Splat3(m.emissive), shading.FilterRoughness(l.roughness, l.variance)
			}
		}
		for i := range fragments {
			f, l := &fragments[i], &all[i]
			baseColor, metallic, dielectric := l.baseColor, l.metallic, l.dielectric
			if coat {
				baseColor, metallic, dielectric = lane.Vec3{}, lane.Float{}, lane.Splat4(geom.NewVector3(shading.CoatF0, shading.CoatF0, shading.CoatF0), 1)
			}
			l.f0, l.f90, l.specularAlbedo, l.passed = shading.MixLobes(baseColor, metallic, dielectric, f.extra, f.toEye, f.roughness)
		}
	}
	if coat {
		begin(true)
	} else {
		begin(false)
	}
}

// sumLobeKernel adds a light's colour, times the fragments' factors, to their sums. If it is a sun it comes from one
// direction, and otherwise from the fragments' own.
//
//lane:kernel
func sumLobeKernel(fragments []fragment, all *[shadeGroup]layers, color, direction *geom.Vector3, sun bool) {
	c, d := *color, *direction
	for i := range fragments {
		if f := &fragments[i]; f.isLit() {
			toLight := lane.Splat3(d)
			if !sun {
				toLight = f.toLight
			}
			light := lane.Splat3(c).Scale(f.factor)
			f.diffuse = light.Add(f.diffuse)
			f.additive = light.Mul(shading.CookTorranceBRDF(f.extra, toLight, f.toEye, f.roughness, all[i].f0, all[i].f90)).Add(f.additive)
		}
	}
}

// endLayerKernel adds up the layer's light. That of the coat is kept, and that of the base becomes the fragments' colour.
//
//lane:kernel
func endLayerKernel(all *[shadeGroup]layers, fragments []fragment, m *material, coat bool) {
	ambient := lane.Splat3(m.ambient)
	indirect := func(l *layers, diffuseColor lane.Vec3) lane.Vec3 {
		return shading.ReflectIndirect(diffuseColor, l.specularAlbedo, l.irradiance.Add(ambient), l.radiance.Add(ambient), l.occlusion)
	}
	for i := 0; coat && i < len(fragments); i++ {
		f, l := &fragments[i], &all[i]
		l.coat = indirect(l, lane.Vec3{}).Add(f.additive).With(l.passed)
		f.extra = l.normal
	}
	for i := 0; !coat && i < len(fragments); i++ {
		f, l := &fragments[i], &all[i]
		diffuseColor := l.baseColor.Scale(lane.Splat(1).Sub(l.transmission))
		direct := diffuseColor.Mul(f.diffuse).Scale(shading.DirectPassage(l.metallic, l.dielectric)).Add(f.additive)
		f.rgb = indirect(l, diffuseColor.Scale(l.passed)).Add(direct)
		l.transmission = l.transmission.Mul(l.passed)
	}
	for i := 0; !coat && m.pbr.Coat > 0 && i < len(fragments); i++ {
		f, l := &fragments[i], &all[i]
		light, passed := shading.UnderCoat(f.rgb, l.coat, l.coatWeight)
		f.rgb, l.transmission = light, l.transmission.Mul(passed)
	}
}

// seeThroughKernel makes finished fragments into glass.
//
//lane:kernel
func seeThroughKernel(fragments []fragment, all *[shadeGroup]layers) {
	for i := range fragments {
		f := &fragments[i]
		c := shading.SeeThrough(f.rgb.Saturate(), all[i].transmission)
		f.rgb, f.a = c.XYZ(), f.a.Saturate().Mul(c.W)
	}
}
