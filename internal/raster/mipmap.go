package raster

import (
	"image"

	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/pipeline"
)

// The lanes from which a packet's derivatives are taken.
const (
	laneMiddle = 1
	laneRight  = laneMiddle + 1
	laneBelow  = laneMiddle + packetWidth
)

// derivatives returns how a value changes across and down a packet.
func derivatives(v *lane.Float) (across, down lane.Float) {
	return lane.Splat(v[laneRight] - v[laneMiddle]), lane.Splat(v[laneBelow] - v[laneMiddle])
}

func derivatives3(v *lane.Vec3) (across, down lane.Vec3) {
	across.X, down.X = derivatives(&v.X)
	across.Y, down.Y = derivatives(&v.Y)
	across.Z, down.Z = derivatives(&v.Z)
	return across, down
}

// derivatives2 returns those across in X and Y, and those down in Z and W.
func derivatives2(v *lane.Vec2) (d lane.Vec4) {
	d.X, d.Z = derivatives(&v.X)
	d.Y, d.W = derivatives(&v.Y)
	return d
}

// A mipmapper samples textures, with trilinear filtering where they have mipmaps.
type mipmapper struct {
	varyings []varyings // The fragments', or none. It then takes their derivatives itself.
	levels   levelsOfDetail
	samplers [16]cachedSampler // By level.
}

// levelsOfDetail are those of a group's lanes. They differ within a packet only if that is of several triangles.
type levelsOfDetail struct {
	lanes [shadeGroup]lane.Float
	spans [shadeGroup]struct{ finest, coarsest float32 } // The levels that each packet reads.
}

type cachedSampler struct {
	sampler
	size     image.Point
	settings pipeline.Sampler
}

// texels returns the image's, once it is known to have all that the kernels may read.
func (s *cachedSampler) texels(img *image.NRGBA) []uint8 {
	return img.Pix[:4*max(s.size.X*s.size.Y, 1)]
}

// sample sets the fragments' texels.
func (m *mipmapper) sample(fragments []fragment, levels []*image.NRGBA, settings pipeline.Sampler) {
	if len(levels) == 1 {
		m.sampleLevel(fragments, levels, 0, settings)
		return
	}
	chooseLevels(&m.levels, fragments, m.varyings, &m.sampler(levels, 0, settings).sampler, len(levels)-1)
	for from, to := 0, 0; from < len(fragments); from = to {
		span := m.levels.spans[from]
		for to++; to < len(fragments) && m.levels.spans[to] == span; to++ {
		}
		run := fragments[from:to]
		m.sampleLevel(run, levels, int(span.finest), settings)
		for level := int(span.finest); level < int(span.coarsest); level++ {
			keepFinerTexels(run)
			m.sampleLevel(run, levels, level+1, settings)
			blendLevels(run, m.levels.lanes[from:to], level)
		}
	}
}

func (m *mipmapper) sampler(levels []*image.NRGBA, level int, settings pipeline.Sampler) *cachedSampler {
	s := &m.samplers[level%len(m.samplers)]
	if size := levels[level].Rect.Max; size != s.size || settings != s.settings {
		*s = cachedSampler{newSampler(size, settings), size, settings}
	}
	return s
}

func (m *mipmapper) sampleLevel(fragments []fragment, levels []*image.NRGBA, level int, settings pipeline.Sampler) {
	s := m.sampler(levels, level, settings)
	texels := s.texels(levels[level])
	if settings.Linear {
		sampleBilinear(fragments, texels, &s.sampler)
	} else {
		sampleNearest(fragments, texels, &s.sampler)
	}
}

// chooseLevelsKernel finds the levels of detail: the logarithm of the longer side of a pixel's footprint, in
// texels of the first level.
//
//lane:kernel
func chooseLevelsKernel(levels *levelsOfDetail, fragments []fragment, all []varyings, first *sampler, last int) {
	s := *first
	square := func(u, v lane.Float) lane.Float {
		u, v = u.Scale(s.across.size), v.Scale(s.down.size)
		return u.Mul(u).Add(v.Mul(v))
	}
	level := func(d lane.Vec4) lane.Float {
		return log2(square(d.X, d.Y).Max(square(d.Z, d.W)).Max(lane.Splat(1))).Scale(0.5).Min(splat(last).Float())
	}
	for i := 0; len(all) == 0 && i < len(fragments); i++ {
		l := level(derivatives2(&fragments[i].uv))
		levels.lanes[i] = l
		levels.spans[i].finest, levels.spans[i].coarsest = l.Floor().Lane(0), l.Neg().Floor().Neg().Lane(0)
	}
	for i := 0; len(all) != 0 && i < len(fragments); i++ {
		l := level(all[i].dUV)
		levels.lanes[i] = l
		levels.spans[i].finest, levels.spans[i].coarsest = l.Floor().Least(), -l.Neg().Floor().Least()
	}
}

// log2 is good to 0.01 for a normal number, and exact at the powers of two.
func log2(x lane.Float) lane.Float {
	fraction := x.Bits().Keep(1<<23 - 1).Float().Scale(1.0 / (1 << 23))
	return x.Bits().Shr(23).Plus(-127).Float().Add(fraction.Mul(lane.Splat(1).Sub(fraction)).Scale(0.3466).Add(fraction))
}

//lane:kernel
func keepFinerTexelsKernel(fragments []fragment) {
	for i := range fragments {
		fragments[i].finerTexel = fragments[i].texel
	}
}

// blendLevelsKernel blends the finer texels into the coarser, as far as each lane's level of detail is past the finer.
//
//lane:kernel
func blendLevelsKernel(fragments []fragment, levels []lane.Float, finer int) {
	for i := range fragments {
		f := &fragments[i]
		f.texel = mixTexels(f.finerTexel, f.texel, levels[i].Sub(splat(finer).Float()).Saturate().Scale(256).Round())
	}
}
