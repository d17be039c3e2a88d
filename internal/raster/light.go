package raster

import (
	"math"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/shading"
)

// Per-pixel lighting takes a group of fragments through one light at a time. The formulas are those of shaders/. Once
// lighting has begun, a fragment's extra is its normal.

// gatherLight fills the fragments' sums, for a surface that is not physically based.
func (s *shader) gatherLight() {
	beginSums(s.fragments, &s.material)
	s.mapEmission()
	if s.Lighting == pipeline.PerPixel {
		s.mapNormals(pipeline.NormalMap, &s.material.normalScale)
		if s.lookUpProbes() {
			open := s.Lights.Environment.Mean()
			sumProbes(s.fragments, &s.probeQueries, &open)
		}
		if s.sampleMap(pipeline.RoughnessMap) {
			mapRoughness(s.fragments)
		}
		if s.sampleOcclusion() {
			mapOcclusion(s.fragments, &s.material)
		}
		s.sumLights()
	}
	s.restoreUVs()
}

// sumLights adds the direct light to the sums.
func (s *shader) sumLights() {
	physical := s.PBR() != nil
	for i := range s.Lights.Suns {
		sun := &s.Lights.Suns[i]
		faceSun(s.fragments, sun)
		s.shadow(sun.Shadow)
		if physical {
			sumLobe(s.fragments, &s.layers, &sun.Color, &sun.ToLight, true)
		} else {
			sumSun(s.fragments, sun, &s.material)
		}
	}
	for i := range s.Lights.Boxes {
		sumBox(s.fragments, &s.Lights.Boxes[i])
	}
	lights := s.Lights.Punctual
	var box geom.Box
	if len(lights) > 1 {
		boundFragments(&box, s.fragments, s.group)
	}
	for i := range lights {
		light := &lights[i]
		if len(lights) > 1 && !light.Reaches(&box) {
			continue
		}
		facePunctual(s.fragments, light)
		s.shadow(light.Shadow)
		if physical {
			sumLobe(s.fragments, &s.layers, &light.Color, &light.Position, false)
		} else {
			sumPunctual(s.fragments, light, &s.material)
		}
	}
}

// A material is what the lighting kernels know of a batch.
type material struct {
	ambient, emissive                geom.Vector3
	roughness, specular, normalScale float32
	occlusionStrength                float32
	pbr                              pipeline.PBRParams
	perspective                      bool
}

func newMaterial(s *pipeline.Shading, projection *pipeline.Projection) material {
	m := material{ambient: geom.NewVector3(1, 1, 1), perspective: !projection.Orthographic}
	if s.Lighting == pipeline.PerPixel {
		m.ambient = s.Lights.Ambient
		if s.Lights.Probes.Volume == nil {
			m.ambient = m.ambient.Add(s.Lights.Environment.Mean())
		}
	}
	if pbr := s.PBR(); pbr != nil {
		m.ambient, m.pbr = s.Lights.Ambient, *pbr
	}
	if p := s.Params; p != nil {
		m.emissive = p.Emissive
		m.roughness, m.specular, m.normalScale = p.Roughness, p.Specular, p.NormalScale
		m.occlusionStrength = p.OcclusionStrength
	}
	return m
}

//lane:kernel
func beginSumsKernel(fragments []fragment, settings *material) {
	m := *settings
	begin := func(glossy, perspective bool) {
		for i := range fragments {
			f := &fragments[i]
			f.extra = shading.SafeNormalize(f.extra)
			f.diffuse, f.additive = lane.Splat3(m.ambient), lane.Splat3(m.emissive)
			if glossy {
				f.roughness, f.toEye = lane.Splat(m.roughness), shading.ViewVector(f.position, lane.SplatMask(perspective))
			}
		}
	}
	switch {
	case m.specular <= 0:
		begin(false, false)
	case m.perspective:
		begin(true, true)
	default:
		begin(true, false)
	}
}

// faceSunKernel sets the fragments' factors for a sun.
//
//lane:kernel
func faceSunKernel(fragments []fragment, sun *pipeline.Sun) {
	toLight := lane.Splat3(sun.ToLight)
	for i := range fragments {
		fragments[i].factor = shading.Lambert(fragments[i].extra, toLight)
	}
}

// facePunctualKernel sets their factors, and the directions to the light.
//
//lane:kernel
func facePunctualKernel(fragments []fragment, light *pipeline.PunctualLight) {
	l := *light
	for i := range fragments {
		f := &fragments[i]
		toLight, attenuation := l.Incidence(f.position)
		f.toLight, f.factor = toLight, shading.Lambert(f.extra, toLight).Mul(attenuation)
	}
}

//lane:kernel
func sumBoxKernel(fragments []fragment, box *pipeline.BoxLight) {
	for i := range fragments {
		f := &fragments[i]
		f.diffuse = lane.Splat3(box.Color).Scale(box.Incidence(f.position, shading.Lambert(f.extra, lane.Splat3(box.ToLight)))).Add(f.diffuse)
	}
}

// boundFragmentsKernel finds the box around the patches' pixels, in view space.
//
//lane:kernel
func boundFragmentsKernel(box *geom.Box, fragments []fragment, patches []patch) {
	far := lane.Splat3(geom.NewVector3(math.MaxFloat32, math.MaxFloat32, math.MaxFloat32))
	least, leastNegated := far, far
	lesser := func(a, b lane.Vec3) lane.Vec3 { return lane.Vec3{X: a.X.Min(b.X), Y: a.Y.Min(b.Y), Z: a.Z.Min(b.Z)} }
	for i, p := range patches {
		least = lesser(p.lanes().Select3(fragments[i].position, far), least)
		leastNegated = lesser(p.lanes().Select3(lane.Vec3{}.Sub(fragments[i].position), far), leastNegated)
	}
	box.Min = geom.NewVector3(least.X.Least(), least.Y.Least(), least.Z.Least())
	box.Max = geom.NewVector3(-leastNegated.X.Least(), -leastNegated.Y.Least(), -leastNegated.Z.Least())
}

//lane:kernel
func sumSunKernel(fragments []fragment, sun *pipeline.Sun, m *material) {
	toLight := lane.Splat3(sun.ToLight)
	m.sumLight(fragments, sun.Color, func(*fragment) lane.Vec3 { return toLight })
}

//lane:kernel
func sumPunctualKernel(fragments []fragment, light *pipeline.PunctualLight, m *material) {
	m.sumLight(fragments, light.Color, func(f *fragment) lane.Vec3 { return f.toLight })
}

// sumLight adds a light's colour, times the fragments' factors, to their sums.
func (m material) sumLight(fragments []fragment, color geom.Vector3, toLight func(*fragment) lane.Vec3) {
	for i := range fragments {
		if f := &fragments[i]; f.isLit() {
			light := lane.Splat3(color).Scale(f.factor)
			f.diffuse = light.Add(f.diffuse)
			if m.specular > 0 {
				f.additive = light.Scale(shading.SpecularBRDF(f.extra, toLight(f), f.toEye, f.roughness, lane.Splat(m.specular))).Add(f.additive)
			}
		}
	}
}

// isLit reports whether the light in hand reaches any lane.
func (f *fragment) isLit() bool { return positive(f.factor) != 0 }

// applyLightKernel multiplies the fragments by their texels, if that has been left to do, and by the light. It adds the
// highlights and emission, and leaves them linear. If they are bright, a tint or light at the vertices may have taken them above white.
//
//lane:kernel
func applyLightKernel(fragments []fragment, textured, bright bool) {
	light := func(textured bool, decode func(lane.Vec3) lane.Vec3) {
		for i := range fragments {
			f := &fragments[i]
			f.rgb = decode(f.color(textured)).Mul(f.diffuse).Add(f.additive)
		}
	}
	clipped := func(c lane.Vec3) lane.Vec3 { return shading.SRGBToLinear(c.Min(1)) }
	switch {
	case bright:
		light(textured, func(c lane.Vec3) lane.Vec3 { return shading.BrightToLinear(c) })
	case textured:
		light(true, clipped)
	default:
		light(false, clipped)
	}
}

// color returns the fragment's colour, times its texel's if that has been left to do.
func (f *fragment) color(textured bool) lane.Vec3 {
	c := f.rgb
	if textured {
		c = c.Mul(f.texel.Color().XYZ())
	}
	return c
}

// toneMapKernel takes the fragments from linear light to sRGB. Short loops overlap their turns better than one long chain.
//
//lane:kernel
func toneMapKernel(fragments []fragment, mapper int) {
	for _, known := range [...]int{shading.NeutralToneMapper, shading.AgXToneMapper} {
		for i := 0; mapper == known && i < len(fragments); i++ {
			fragments[i].rgb = shading.ToneMap(fragments[i].rgb, splat(known))
		}
	}
	for i := range fragments {
		fragments[i].rgb = shading.LinearToSRGB(fragments[i].rgb.Saturate())
	}
}
