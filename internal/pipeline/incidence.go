package pipeline

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/shading"
)

// This file hands the fields of each kind of light to the formulas of shaders/attenuation.kage.

// facingTerms are a Facing as [shading.FacingCosine] takes it.
type facingTerms struct{ behind, least float32 }

func (f Facing) terms() facingTerms {
	return [...]facingTerms{Front: {}, Always: {least: 1}, Both: {behind: 1}}[f]
}

// Incidence returns the direction to the light, and the fraction of its colour that reaches a position.
func (l PunctualLight) Incidence(position lane.Vec3) (toLight lane.Vec3, attenuation lane.Float) {
	toLight, attenuation = shading.DistanceAttenuation(lane.Splat4(l.Position, 1/(l.Range*l.Range)), position)
	if l.ConeOffset != 0 {
		attenuation = attenuation.Mul(shading.SpotAttenuation(toLight, lane.Splat4(l.ConeAxis, l.ConeOffset)))
	}
	return toLight, attenuation
}

// Incidence returns the fraction of the light's colour that a surface gets, given its cosine to the light.
func (l *BoxLight) Incidence(position lane.Vec3, cosine lane.Float) lane.Float {
	return shading.BoxAttenuation(splatAffine(&l.ToUnitBox).point(position), cosine, lane.Splat(l.Bleed))
}

// A probe asks a kernel about one point of a surface, for baking.
type probe struct {
	position, normal geom.Vector3
	result           float32
}

func (p *probe) lambert(toLight lane.Vec3) lane.Float {
	return shading.Lambert(lane.Splat3(p.normal), toLight)
}

// Attenuation returns how much of the sun's colour a surface gets.
func (l *Sun) Attenuation(normal geom.Vector3) float32 {
	p := probe{normal: normal}
	probeSun(&p, l)
	return p.result
}

// Attenuation returns how much of the light's colour a surface gets at a point.
func (l *PunctualLight) Attenuation(position, normal geom.Vector3) float32 {
	p := probe{position: position, normal: normal}
	probePunctual(&p, l)
	return p.result
}

// Attenuation returns how much of the box's colour a surface gets at a point.
func (l *BoxLight) Attenuation(position, normal geom.Vector3) float32 {
	p := probe{position: position, normal: normal}
	probeBox(&p, l)
	return p.result
}

//lane:kernel
func probeSunKernel(p *probe, l *Sun) { p.result = p.lambert(lane.Splat3(l.ToLight)).Lane(0) }

//lane:kernel
func probePunctualKernel(p *probe, l *PunctualLight) {
	toLight, attenuation := l.Incidence(lane.Splat3(p.position))
	p.result = p.lambert(toLight).Mul(attenuation).Lane(0)
}

//lane:kernel
func probeBoxKernel(p *probe, l *BoxLight) {
	p.result = l.Incidence(lane.Splat3(p.position), p.lambert(lane.Splat3(l.ToLight))).Lane(0)
}
