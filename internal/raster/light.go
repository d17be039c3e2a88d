package raster

import (
	"math"
	"math/bits"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/simd"
)

// lightSums is the memory of per-pixel lighting. The Kage shaders have the same formulas.
type lightSums struct {
	diffuse  simd.Vector // Multiplies the surface's colour.
	additive simd.Vector // Is added to it: highlights and emission.

	toLight, toEye simd.Vector
	roughness      simd.Column // To the fourth power, which is GGX's α².
	glossy         bool
}

// gatherLight fills the sums.
func (s *shader) gatherLight() {
	s.gatherEmission()
	if s.Lighting != pipeline.PerPixel {
		return
	}
	for i, ambient := range components(s.Lights.Ambient) {
		s.w.Fill(&s.sums.diffuse[i], ambient)
	}
	s.w.Normalize(&s.extra, &s.factor)
	s.applyNormalMap()
	s.prepareSpecular()
	for i := range s.Lights.Suns {
		s.addSun(&s.Lights.Suns[i])
	}
	for i := range s.Lights.Boxes {
		s.addBox(&s.Lights.Boxes[i])
	}
	lights := s.Lights.Punctual
	box := geom.Box{}
	if len(lights) > 1 {
		box = s.bounds()
	}
	for i := range lights {
		if len(lights) == 1 || lights[i].Reaches(&box) {
			s.addPunctual(&lights[i])
		}
	}
}

// applyLight multiplies the fragments by the light, and adds the highlights and emission, in linear terms.
func (s *shader) applyLight() {
	for i := range s.fragments.rgb {
		c := &s.fragments.rgb[i]
		pipeline.DecodeColumn(s.w, c, &s.scratch)
		if s.Lighting == pipeline.PerPixel {
			s.w.MulAdd(c, c, &s.sums.diffuse[i], &s.sums.additive[i])
		} else {
			s.w.ScaleAdd(c, c, 1, &s.sums.additive[i])
		}
		pipeline.EncodeColumn(s.w, c, &s.scratch)
	}
}

func (s *shader) gatherEmission() {
	var emissive geom.Vector3
	if s.Params != nil {
		emissive = s.Params.Emissive
	}
	texel := s.sampleMap(pipeline.EmissiveMap)
	for i, k := range components(emissive) {
		if texel == nil {
			s.w.Fill(&s.sums.additive[i], k)
			continue
		}
		pipeline.DecodeColumn(s.w, &texel[i], &s.scratch)
		s.w.Scale(&s.sums.additive[i], &texel[i], k, 0)
	}
}

func at3(v *simd.Vector, i int) geom.Vector3 { return geom.NewVector3(v[0][i], v[1][i], v[2][i]) }

// bounds returns the box around the group's pixels, in view space.
func (s *shader) bounds() geom.Box {
	box := geom.EmptyBox()
	for i, p := range s.group {
		for mask := p.mask(); mask != 0; mask &= mask - 1 {
			position := at3(&s.position, i*lanes+bits.TrailingZeros8(mask))
			box.Min = box.Min.Min(position)
			box.Max = box.Max.Max(position)
		}
	}
	return box
}

// applyNormalMap perturbs the normals. The tangent frame comes from the screen-space derivatives of
// position and texture coordinates across each packet, so a mesh needs no tangents.
func (s *shader) applyNormalMap() {
	texel := s.sampleMap(pipeline.NormalMap)
	if texel == nil {
		return
	}
	w := s.w
	normal := &s.extra
	offset := &s.sums.toLight
	bitangent := &s.sums.toEye
	for first := 0; first < int(w); first += lanes {
		right, up := s.tangentFrame(first)
		for i := first; i < first+lanes; i++ {
			offset[0][i] = right.X
			offset[1][i] = right.Y
			offset[2][i] = right.Z
			bitangent[0][i] = up.X
			bitangent[1][i] = up.Y
			bitangent[2][i] = up.Z
		}
	}
	for i, k := range [3]float32{s.Params.NormalScale, s.Params.NormalScale, 1} {
		w.Scale(&texel[i], &texel[i], 2*k, -k)
	}
	for i := range offset {
		w.Mul(&offset[i], &offset[i], &texel[0])
		w.MulAdd(&offset[i], &bitangent[i], &texel[1], &offset[i])
	}
	w.Dot(&s.factor, offset, normal) // Taking this out keeps the offset at right angles to a smooth normal.
	w.ScaleAdd(&s.factor, &s.factor, -1, &texel[2])
	for i := range normal {
		w.MulAdd(&normal[i], &normal[i], &s.factor, &offset[i])
	}
	w.Normalize(normal, &s.factor)
}

// tangentFrame returns the tangent and bitangent: the directions on the surface that lead right and up in
// the image.
func (s *shader) tangentFrame(first int) (right, up geom.Vector3) {
	here := at3(&s.position, first+laneMiddle)
	across := at3(&s.position, first+laneRight).Sub(here)
	down := at3(&s.position, first+laneBelow).Sub(here)
	ux, vx, uy, vy := s.fragments.derivatives(first)
	sign := float32(math.Copysign(1, float64(ux*vy-uy*vx)))
	return across.Scale(vy).Sub(down.Scale(vx)).Unit().Scale(sign), across.Scale(uy).Sub(down.Scale(ux)).Unit().Scale(sign)
}

func (s *shader) prepareSpecular() {
	w, sums := s.w, &s.sums
	sums.glossy = s.Params != nil && s.Params.Specular > 0
	if !sums.glossy {
		return
	}
	if texel := s.sampleMap(pipeline.RoughnessMap); texel != nil {
		w.Scale(&sums.roughness, &texel[1], s.Params.Roughness, 0)
	} else {
		w.Fill(&sums.roughness, s.Params.Roughness)
	}
	w.Clamp(&sums.roughness, &sums.roughness, pipeline.MinRoughness, 1)
	w.Mul(&sums.roughness, &sums.roughness, &sums.roughness)
	w.Mul(&sums.roughness, &sums.roughness, &sums.roughness)
	// The eye vector is −position in perspective, and +Z in an orthographic view.
	for i, orthographic := range [3]float32{2: s.wOffset} {
		w.Scale(&sums.toEye[i], &s.position[i], -s.wPerDepth, orthographic)
	}
	w.Normalize(&sums.toEye, &s.factor)
}

// lambert sets the factor to N·L for a direction, clamped at 0.
func (s *shader) lambert(towards geom.Vector3) {
	s.w.Plane(&s.factor, &s.extra, towards.X, towards.Y, towards.Z, 0)
	s.w.Clamp(&s.factor, &s.factor, 0, 1)
}

func (s *shader) addSun(sun *pipeline.Sun) {
	s.lambert(sun.ToLight)
	for i := 0; s.sums.glossy && i < 3; i++ {
		s.w.Fill(&s.sums.toLight[i], components(sun.ToLight)[i])
	}
	s.addLight(sun.Color, sun.Shadow, s.sums.glossy)
}

func (s *shader) addBox(box *pipeline.BoxLight) {
	w := s.w
	m := &box.ToUnitBox
	along := &s.scratch[0]
	one := &s.scratch[1]
	s.lambert(box.ToLight)
	w.Scale(&s.factor, &s.factor, 1-box.Bleed, box.Bleed)
	w.Fill(one, 1)
	for i := range 3 {
		w.Plane(along, &s.position, components(m.X)[i], components(m.Y)[i], components(m.Z)[i], components(m.Origin)[i])
		w.Mul(along, along, along)
		w.AtLeast(along, one, along)
		w.Mul(&s.factor, &s.factor, along)
	}
	s.addLight(box.Color, 0, false)
}

func (s *shader) addPunctual(light *pipeline.PunctualLight) {
	w := s.w
	factor := &s.factor
	toLight := &s.sums.toLight
	distanceSq := &s.scratch[0]
	falloff := &s.scratch[1]
	for i, c := range components(light.Position) {
		w.Scale(&toLight[i], &s.position[i], -1, c)
	}
	w.Normalize(toLight, distanceSq)
	w.Mul(distanceSq, distanceSq, distanceSq)
	w.Dot(factor, &s.extra, toLight)
	w.Clamp(factor, factor, 0, 1)
	w.Div(factor, factor, distanceSq)

	w.Scale(falloff, distanceSq, 1/(light.Range*light.Range), 0)
	w.Mul(falloff, falloff, falloff)
	w.Scale(falloff, falloff, -1, 1)
	w.Clamp(falloff, falloff, 0, 1)
	w.Mul(factor, factor, falloff)
	if light.ConeOffset != 0 {
		w.Plane(falloff, toLight, light.ConeAxis.X, light.ConeAxis.Y, light.ConeAxis.Z, -light.ConeOffset)
		w.Clamp(falloff, falloff, 0, 1)
		w.Mul(falloff, falloff, falloff)
		w.Mul(factor, factor, falloff)
	}
	s.addLight(light.Color, light.Shadow, s.sums.glossy)
}

// addLight adds a light's colour times the factor, less what is in its shadow.
func (s *shader) addLight(color geom.Vector3, shadow int32, highlight bool) {
	lit := &s.scratch[0]
	if shadow != 0 {
		s.shadow(lit, int(shadow-1))
		s.w.Mul(&s.factor, &s.factor, lit)
	}
	for i, c := range components(color) {
		s.w.ScaleAdd(&s.sums.diffuse[i], &s.factor, c, &s.sums.diffuse[i])
	}
	if highlight {
		s.addSpecularGGX(color)
	}
}

// addSpecularGGX adds a highlight by the GGX normal distribution (Walter et al., 2007), with no geometry
// or Fresnel term.
func (s *shader) addSpecularGGX(color geom.Vector3) {
	w := s.w
	halfVector := &s.sums.toLight
	a2 := &s.sums.roughness
	d := &s.scratch[0]
	t := &s.scratch[1]
	for i := range halfVector {
		w.ScaleAdd(&halfVector[i], &halfVector[i], 1, &s.sums.toEye[i])
	}
	w.Dot(d, halfVector, &s.extra)
	w.Mul(d, d, d)
	w.Dot(t, halfVector, halfVector)
	w.Div(d, d, t)
	w.Clamp(d, d, 0, 1)
	w.Fill(t, 1)
	w.Lerp(d, t, a2, d)
	w.Mul(d, d, d)
	w.Div(d, a2, d)
	w.Mul(d, d, &s.factor)
	for i, c := range components(color) {
		w.ScaleAdd(&s.sums.additive[i], d, c*s.Params.Specular/4, &s.sums.additive[i])
	}
}
