package raster

import (
	"unsafe"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/shading"
)

// shadow multiplies the fragments' factors by the fraction of each pixel that a light reaches. Its map has a number from 1, or 0 for none.
func (s *shader) shadow(number int32) {
	if number == 0 {
		return
	}
	shadows := s.frame.Shadows
	m := &shadows.Maps[number-1]
	depths := shadows.Depths[int(m.Top)*shadows.Width:][:int(m.Size)*shadows.Width]
	filterShadow(s.fragments, m, depths, shadows.Width, m.Matrix[3] == [4]float32{3: 1})
}

// filterShadowKernel fetches the depths for the shadow filter, PCF, which is in shaders/shadow.kage. The depths start at
// the map's first texel, and have stride of them to a row. The footprints are all found first, so that the branches of
// the second loop wait for no arithmetic.
//
//lane:kernel
func filterShadowKernel(fragments []fragment, m *pipeline.ShadowMap, depths []int16, stride int, orthographic bool) {
	matrix, size := m.Matrix, lane.Splat(m.Size)
	locate := func(perspective bool) {
		for i := range fragments {
			f := &fragments[i]
			f.inShadowMap = shading.ShadowProject(splatRow(matrix[0]), splatRow(matrix[1]), splatRow(matrix[2]), splatRow(matrix[3]), f.position, lane.SplatMask(perspective))
			corner, _, receiver, _ := shading.ShadowFootprint(f.inShadowMap, size)
			f.shadowOffsets = corner.Y.Round().Mul(splat(stride)).Add(corner.X.Round()).Scale(2)
			f.complement = complement(receiver)
		}
	}
	if orthographic {
		locate(false)
	} else {
		locate(true)
	}
	for i := range fragments {
		f := &fragments[i]
		switch first := f.shadowOffsets[0]; {
		case !f.isLit():
		case f.shadowOffsets.Equal(lane.SplatInt(first)).Bits() == lane.All: // Near the camera, a texel is many pixels across.
			splatFootprint(depths[first/2:], stride).shade(f, size)
		default:
			gatherFootprint(depths, stride, f.shadowOffsets).shade(f, size)
		}
	}
}

// complement returns what to add to a pair of depths to set the top bit of each that does not occlude a receiver. Nothing can
// carry, since all are below 2¹⁵.
func complement(receiver lane.Float) lane.Int {
	one := lane.SplatInt(1 << 15).Sub(receiver.Trunc())
	return one.Or(one.Shl(16))
}

func splatRow(row [4]float32) lane.Vec4 {
	return lane.Splat4(geom.NewVector3(row[0], row[1], row[2]), row[3])
}

// A footprint is three rows of four depths, two to a lane. The fourth of each row is not used.
type footprint [3][2]lane.Int

func splatFootprint(depths []int16, stride int) (p footprint) {
	for row := range p {
		words := (*[2]int32)(unsafe.Pointer(&depths[row*stride]))
		p[row] = [2]lane.Int{lane.SplatInt(words[0]), lane.SplatInt(words[1])}
	}
	return p
}

func gatherFootprint(depths []int16, stride int, offsets lane.Int) (p footprint) {
	for row := range p {
		p[row][0], p[row][1] = lane.GatherPair(depths[row*stride:], offsets)
	}
	return p
}

// shade applies the filter to a fragment's factor. Most packets are wholly lit or wholly dark, which is quicker to find out.
func (p footprint) shade(f *fragment, size lane.Float) {
	complement := f.complement
	fold := func(join func(a, b lane.Int) lane.Int) lane.Mask {
		column := func(k int) lane.Int {
			return join(join(p[0][k].Add(complement), p[1][k].Add(complement)), p[2][k].Add(complement))
		}
		return join(join(column(0), column(1)).Shl(16), column(0)).Negative()
	}
	if fold(func(a, b lane.Int) lane.Int { return a.And(b) }).Bits() != lane.All {
		_, across, receiver, strength := shading.ShadowFootprint(f.inShadowMap, size)
		occlusion := lane.Splat(1)
		if fold(func(a, b lane.Int) lane.Int { return a.Or(b) }).Bits() != 0 {
			occlusion = shading.Pcf3x3(p.row(0), p.row(1), p.row(2), across, receiver)
		}
		f.factor = f.factor.Mul(lane.Splat(1).Sub(strength.Mul(occlusion)))
	}
}

func (p footprint) row(i int) lane.Vec3 {
	return lane.Vec3{X: p[i][0].Keep(0xffff).Float(), Y: p[i][0].Shr(16).Float(), Z: p[i][1].Keep(0xffff).Float()}
}

// shadowVertexLight blends, by a sun's shadow, between the vertices' colours with that sun and without.
func (s *shader) shadowVertexLight() {
	findSunlit(s.fragments)
	s.shadow(int32(s.Shadow) + 1)
	blendSunlit(s.fragments)
}

// findSunlitKernel sets the factors to 1 where the sun makes a difference.
//
//lane:kernel
func findSunlitKernel(fragments []fragment) {
	for i := range fragments {
		sunlight := fragments[i].rgb.Sub(fragments[i].extra)
		fragments[i].factor = lane.Float{}.Less(sunlight.Dot(sunlight)).Select(lane.Splat(1), lane.Float{})
	}
}

//lane:kernel
func blendSunlitKernel(fragments []fragment) {
	for i := range fragments {
		f := &fragments[i]
		f.rgb = f.extra.Lerp(f.rgb, f.factor)
	}
}
