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

// gatherLight fills the fragments' sums.
func (s *shader) gatherLight() {
	s.beginLighting()
	if s.Lighting != pipeline.PerPixel {
		return
	}
	for i := range s.Lights.Suns {
		sun := &s.Lights.Suns[i]
		faceSun(s.fragments, sun)
		s.shadow(sun.Shadow)
		sumSun(s.fragments, sun, &s.material)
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
		if light := &lights[i]; len(lights) == 1 || light.Reaches(&box) {
			facePunctual(s.fragments, light)
			s.shadow(light.Shadow)
			sumPunctual(s.fragments, light, &s.material)
		}
	}
}

// beginLighting starts the sums, and finds what is the same for every light.
func (s *shader) beginLighting() {
	beginSums(s.fragments, &s.material)
	if s.sampleMap(pipeline.EmissiveMap) {
		mapEmission(s.fragments)
	}
	if s.sampleMap(pipeline.NormalMap) {
		mapNormals(s.fragments, &s.material)
	}
	if s.sampleMap(pipeline.RoughnessMap) {
		mapRoughness(s.fragments)
	}
}

// A material is what the lighting kernels know of a batch.
type material struct {
	ambient, emissive                geom.Vector3
	roughness, specular, normalScale float32
	perspective                      bool
}

func newMaterial(s *pipeline.Shading, projection *pipeline.Projection) material {
	m := material{ambient: geom.NewVector3(1, 1, 1), perspective: !projection.Orthographic}
	if s.Lighting == pipeline.PerPixel {
		m.ambient = s.Lights.Ambient
	}
	if p := s.Params; p != nil {
		m.emissive = p.Emissive
		m.roughness, m.specular, m.normalScale = p.Roughness, p.Specular, p.NormalScale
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

//lane:kernel
func mapEmissionKernel(fragments []fragment) {
	for i := range fragments {
		f := &fragments[i]
		f.additive = f.additive.Mul(shading.SRGBToLinear(f.texelColor().XYZ()))
	}
}

// mapNormalsKernel does normal mapping. The tangent frame is the same for a whole packet.
//
//lane:kernel
func mapNormalsKernel(fragments []fragment, m *material) {
	scale := lane.Splat(m.normalScale)
	for i := range fragments {
		f := &fragments[i]
		var across, down lane.Vec3
		across.X, down.X = derivatives(&f.position.X)
		across.Y, down.Y = derivatives(&f.position.Y)
		across.Z, down.Z = derivatives(&f.position.Z)
		f.extra = shading.PerturbNormal(f.extra, shading.UnpackNormal(f.texelColor().XYZ(), scale), across, down, f.uvDerivatives())
	}
}

//lane:kernel
func mapRoughnessKernel(fragments []fragment) {
	for i := range fragments {
		fragments[i].roughness = fragments[i].roughness.Mul(fragments[i].texelColor().Y)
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
func (f *fragment) isLit() bool { return lane.Float{}.Less(f.factor).Bits() != 0 }

// applyLightKernel multiplies the fragments by their texels, if that has been left to do, and by the light. It adds the
// highlights and emission, in linear terms. Short loops overlap their turns better than one long chain.
//
//lane:kernel
func applyLightKernel(fragments []fragment, textured bool) {
	light := func(albedo func(f *fragment) lane.Vec3) {
		for i := range fragments {
			f := &fragments[i]
			f.rgb = shading.SRGBToLinear(albedo(f).Min(1)).Mul(f.diffuse).Add(f.additive).Saturate()
		}
	}
	if textured {
		light(func(f *fragment) lane.Vec3 { return f.rgb.Mul(f.texelColor().XYZ()) })
	} else {
		light(func(f *fragment) lane.Vec3 { return f.rgb })
	}
	for i := range fragments {
		fragments[i].rgb = shading.LinearToSRGB(fragments[i].rgb)
	}
}
