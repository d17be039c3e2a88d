package raster

import (
	"math"
	"math/bits"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/simd"
)

// lightSums is the memory of per-pixel lighting. The Kage back end's lights.kage has the same formulas.
type lightSums struct {
	diffuse simd.Vector // Multiplies the surface's colour.
	glow    simd.Vector // Is added to it: highlights and emission.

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
	for i, ambient := range parts(s.Lights.Ambient) {
		s.w.Fill(&s.sums.diffuse[i], ambient)
	}
	s.w.Normalize(&s.extra, &s.share)
	s.bendNormals()
	s.prepareHighlights()
	for i := range s.Lights.Suns {
		s.addSun(&s.Lights.Suns[i])
	}
	for i := range s.Lights.Boxes {
		s.addBox(&s.Lights.Boxes[i])
	}
	lamps := s.Lights.Punctual
	box := geom.Box{}
	if len(lamps) > 1 {
		box = s.bounds()
	}
	for i := range lamps {
		if len(lamps) == 1 || lamps[i].Reaches(&box) {
			s.addLamp(&lamps[i])
		}
	}
}

// applyLight multiplies the fragments by the light, and adds the glow, in linear terms.
func (s *shader) applyLight() {
	for i := range s.fragments.rgb {
		c := &s.fragments.rgb[i]
		pipeline.DecodeColumn(s.w, c, &s.scratch)
		if s.Lighting == pipeline.PerPixel {
			s.w.MulAdd(c, c, &s.sums.diffuse[i], &s.sums.glow[i])
		} else {
			s.w.ScaleAdd(c, c, 1, &s.sums.glow[i])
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
	for i, k := range parts(emissive) {
		if texel == nil {
			s.w.Fill(&s.sums.glow[i], k)
			continue
		}
		pipeline.DecodeColumn(s.w, &texel[i], &s.scratch)
		s.w.Scale(&s.sums.glow[i], &texel[i], k, 0)
	}
}

func at3(v *simd.Vector, i int) geom.Vector3 { return geom.NewVector3(v[0][i], v[1][i], v[2][i]) }

// bounds returns the box around the group's pixels, in the camera's space.
func (s *shader) bounds() geom.Box {
	box := geom.EmptyBox()
	for i, p := range s.group {
		for mask := p.mask(); mask != 0; mask &= mask - 1 {
			place := at3(&s.place, i*lanes+bits.TrailingZeros8(mask))
			box.Min = box.Min.Min(place)
			box.Max = box.Max.Max(place)
		}
	}
	return box
}

// bendNormals applies the normal map. Its axes come from how the texture coordinates change across
// each packet, so a mesh needs no tangents.
func (s *shader) bendNormals() {
	texel := s.sampleMap(pipeline.NormalMap)
	if texel == nil {
		return
	}
	w := s.w
	normal := &s.extra
	bend := &s.sums.toLight
	upward := &s.sums.toEye
	for first := 0; first < int(w); first += lanes {
		right, up := s.imageAxes(first)
		for i := first; i < first+lanes; i++ {
			bend[0][i] = right.X
			bend[1][i] = right.Y
			bend[2][i] = right.Z
			upward[0][i] = up.X
			upward[1][i] = up.Y
			upward[2][i] = up.Z
		}
	}
	for i, k := range [3]float32{s.Params.NormalScale, s.Params.NormalScale, 1} {
		w.Scale(&texel[i], &texel[i], 2*k, -k)
	}
	for i := range bend {
		w.Mul(&bend[i], &bend[i], &texel[0])
		w.MulAdd(&bend[i], &upward[i], &texel[1], &bend[i])
	}
	w.Dot(&s.share, bend, normal) // Taking this out keeps the bend at right angles to a smooth normal.
	w.ScaleAdd(&s.share, &s.share, -1, &texel[2])
	for i := range normal {
		w.MulAdd(&normal[i], &normal[i], &s.share, &bend[i])
	}
	w.Normalize(normal, &s.share)
}

// imageAxes returns the directions on the surface that lead right and up in the image.
func (s *shader) imageAxes(first int) (right, up geom.Vector3) {
	here := at3(&s.place, first+laneMiddle)
	across := at3(&s.place, first+laneRight).Sub(here)
	down := at3(&s.place, first+laneBelow).Sub(here)
	ux, vx, uy, vy := s.fragments.slopes(first)
	sign := float32(math.Copysign(1, float64(ux*vy-uy*vx)))
	return across.Scale(vy).Sub(down.Scale(vx)).Unit().Scale(sign), across.Scale(uy).Sub(down.Scale(ux)).Unit().Scale(sign)
}

func (s *shader) prepareHighlights() {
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
	for i, parallel := range [3]float32{2: s.keep} {
		w.Scale(&sums.toEye[i], &s.place[i], -s.divide, parallel)
	}
	w.Normalize(&sums.toEye, &s.share)
}

// face sets the share to how squarely each pixel faces a direction, and 0 if it faces away.
func (s *shader) face(towards geom.Vector3) {
	s.w.Plane(&s.share, &s.extra, towards.X, towards.Y, towards.Z, 0)
	s.w.Clamp(&s.share, &s.share, 0, 1)
}

func (s *shader) addSun(sun *pipeline.Sun) {
	s.face(sun.ToLight)
	for i := 0; s.sums.glossy && i < 3; i++ {
		s.w.Fill(&s.sums.toLight[i], parts(sun.ToLight)[i])
	}
	s.addLight(sun.Color, sun.Shadow, s.sums.glossy)
}

func (s *shader) addBox(box *pipeline.BoxLight) {
	w := s.w
	m := &box.ToUnitBox
	along := &s.scratch[0]
	one := &s.scratch[1]
	s.face(box.ToLight)
	w.Scale(&s.share, &s.share, 1-box.Bleed, box.Bleed)
	w.Fill(one, 1)
	for i := range 3 {
		w.Plane(along, &s.place, parts(m.X)[i], parts(m.Y)[i], parts(m.Z)[i], parts(m.Origin)[i])
		w.Mul(along, along, along)
		w.AtLeast(along, one, along)
		w.Mul(&s.share, &s.share, along)
	}
	s.addLight(box.Color, 0, false)
}

func (s *shader) addLamp(lamp *pipeline.PunctualLight) {
	w := s.w
	share := &s.share
	toLight := &s.sums.toLight
	square := &s.scratch[0]
	factor := &s.scratch[1]
	for i, c := range parts(lamp.Position) {
		w.Scale(&toLight[i], &s.place[i], -1, c)
	}
	w.Normalize(toLight, square)
	w.Mul(square, square, square)
	w.Dot(share, &s.extra, toLight)
	w.Clamp(share, share, 0, 1)
	w.Div(share, share, square)

	w.Scale(factor, square, 1/(lamp.Range*lamp.Range), 0)
	w.Mul(factor, factor, factor)
	w.Scale(factor, factor, -1, 1)
	w.Clamp(factor, factor, 0, 1)
	w.Mul(share, share, factor)
	if lamp.ConeOffset != 0 {
		w.Plane(factor, toLight, lamp.ConeAxis.X, lamp.ConeAxis.Y, lamp.ConeAxis.Z, -lamp.ConeOffset)
		w.Clamp(factor, factor, 0, 1)
		w.Mul(factor, factor, factor)
		w.Mul(share, share, factor)
	}
	s.addLight(lamp.Color, lamp.Shadow, s.sums.glossy)
}

// addLight adds a colour times the share, less what is in its shadow.
func (s *shader) addLight(color geom.Vector3, shadow int32, highlight bool) {
	lit := &s.scratch[0]
	if shadow != 0 {
		s.shadow(lit, int(shadow-1))
		s.w.Mul(&s.share, &s.share, lit)
	}
	for i, c := range parts(color) {
		s.w.ScaleAdd(&s.sums.diffuse[i], &s.share, c, &s.sums.diffuse[i])
	}
	if highlight {
		s.addHighlight(color)
	}
}

// addHighlight uses the GGX distribution, with no term for shadowing or for Fresnel's gain.
func (s *shader) addHighlight(color geom.Vector3) {
	w := s.w
	halfway := &s.sums.toLight
	a2 := &s.sums.roughness
	d := &s.scratch[0]
	t := &s.scratch[1]
	for i := range halfway {
		w.ScaleAdd(&halfway[i], &halfway[i], 1, &s.sums.toEye[i])
	}
	w.Dot(d, halfway, &s.extra)
	w.Mul(d, d, d)
	w.Dot(t, halfway, halfway)
	w.Div(d, d, t)
	w.Clamp(d, d, 0, 1)
	w.Fill(t, 1)
	w.Lerp(d, t, a2, d)
	w.Mul(d, d, d)
	w.Div(d, a2, d)
	w.Mul(d, d, &s.share)
	for i, c := range parts(color) {
		w.ScaleAdd(&s.sums.glow[i], d, c*s.Params.Specular/4, &s.sums.glow[i])
	}
}
