package raster

import (
	"image"
	"math"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/simd"
)

// The lanes from which a packet's derivatives are taken.
const (
	laneMiddle = 1
	laneRight  = laneMiddle + 1
	laneBelow  = laneMiddle + packetWidth
)

// derivatives returns how u and v change across and down the packet that starts at an index.
func (f *fragments) derivatives(first int) (ux, vx, uy, vy float32) {
	u := (*[lanes]float32)(f.u[first:])
	v := (*[lanes]float32)(f.v[first:])
	return u[laneRight] - u[laneMiddle], v[laneRight] - v[laneMiddle], u[laneBelow] - u[laneMiddle], v[laneBelow] - v[laneMiddle]
}

// blank makes f white, with another's coordinates, so that sampling leaves the texels in it.
func (f *fragments) blank(w simd.Width, like *fragments) {
	w.Copy(&f.u, &like.u)
	w.Copy(&f.v, &like.v)
	for i := range f.rgb {
		w.Fill(&f.rgb[i], 1)
	}
	w.Fill(&f.a, 1)
}

// A mipmapper does trilinear filtering: it blends the two mip levels that suit each packet.
type mipmapper struct {
	texture        texture
	finer, coarser fragments
	weight         simd.Column // Of the coarser level.
	levels         [shadeGroup]int
}

// sample multiplies the fragments by their texels. It clobbers u.
func (m *mipmapper) sample(f *fragments, w simd.Width, levels []*image.NRGBA, sampler pipeline.Sampler, alpha bool) {
	packets := int(w) / lanes
	read := func(f *fragments, level, from, to int) {
		m.texture.set(levels[level], sampler, alpha)
		if sampler.Linear {
			sampleBilinear(&m.texture, f, from, to)
		} else {
			sampleNearest(&m.texture, f, from, to)
		}
	}
	if len(levels) == 1 || !m.chooseLevels(f, packets, levels) {
		read(f, 0, 0, packets)
		return
	}
	m.finer.blank(w, f)
	m.coarser.blank(w, f)
	for from, to := 0, 0; from < packets; from = to {
		level := m.levels[from]
		for to++; to < packets && m.levels[to] == level; {
			to++
		}
		read(&m.finer, level, from, to)
		read(&m.coarser, min(level+1, len(levels)-1), from, to)
	}
	modulate := func(c, finer, coarser *simd.Column) {
		w.Lerp(finer, finer, coarser, &m.weight)
		w.Mul(c, c, finer)
	}
	for i := range f.rgb {
		modulate(&f.rgb[i], &m.finer.rgb[i], &m.coarser.rgb[i])
	}
	if alpha {
		modulate(&f.a, &m.finer.a, &m.coarser.a)
	}
}

// chooseLevels fills the levels of detail and the weights, and reports whether any packet needs more than the first level.
func (m *mipmapper) chooseLevels(f *fragments, packets int, levels []*image.NRGBA) (minified bool) {
	width := float32(levels[0].Rect.Dx())
	height := float32(levels[0].Rect.Dy())
	square := func(u, v float32) float32 { return simd.Mad(u*width, u*width, float32(v*height*(v*height))) }
	for i := range packets {
		ux, vx, uy, vy := f.derivatives(i * lanes)
		level := simd.AtMost(log2(simd.AtLeast(simd.AtLeast(square(ux, vx), square(uy, vy)), 1))/2, float32(len(levels)-1))
		m.levels[i] = int(level)
		minified = minified || level > 0
		for lane := range lanes {
			m.weight[i*lanes+lane] = level - float32(m.levels[i])
		}
	}
	return minified
}

// log2 is good to 0.01 for a normal number, and exact at the powers of two.
func log2(x float32) float32 {
	bits := math.Float32bits(x)
	fraction := float32(bits&(1<<23-1)) / (1 << 23)
	return float32(int(bits>>23)-127) + simd.Mad(fraction*(1-fraction), 0.3466, fraction)
}
