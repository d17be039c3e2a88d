package raster

import (
	"image"
	"math"

	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/pipeline"
)

// An axis says how to wrap texture coordinates in one direction. One formula serves every mode:
//
//	c −= period · floor(c · perPeriod);  c = min(c, fold − c);  clamp
//
// It works in texels. Bilinear filtering clamps between first and last, which reach half a texel past the
// outer centres only if the texture repeats.
type axis struct {
	size, period, perPeriod, fold float32
	first, last                   float32
}

func newAxis(texels int, wrap pipeline.Wrap) axis {
	size := float32(texels)
	a := axis{size: size, fold: math.MaxFloat32, last: size - 1}
	switch wrap {
	case pipeline.Repeat:
		a.period, a.perPeriod = size, 1/size
		a.first, a.last = -0.5, size-0.5
	case pipeline.Mirror:
		a.period, a.perPeriod = 2*size, 1/(2*size)
		a.fold = 2 * size
	}
	return a
}

// A sampler is how the kernels read one image, whose texels are packed rows with straight alpha.
type sampler struct {
	across, down axis
	repeats      bool // Both ways.
}

func newSampler(size image.Point, s pipeline.Sampler) sampler {
	return sampler{newAxis(size.X, s.WrapU), newAxis(size.Y, s.WrapV), s.WrapU == pipeline.Repeat && s.WrapV == pipeline.Repeat}
}

// wrap returns a coordinate in texels, which is NaN or about between 0 and the size.
func (a axis) wrap(c lane.Float, repeats bool) lane.Float {
	if repeats {
		return c.Sub(c.Floor()).Scale(a.size)
	}
	c = c.Scale(a.size)
	c = c.Sub(c.Scale(a.perPeriod).Floor().Scale(a.period))
	return c.Min(lane.Splat(a.fold).Sub(c)).Max(lane.Float{})
}

// nearest returns the texel that holds a coordinate. Whatever that is, it is inside the texture.
func (a axis) nearest(c lane.Float, repeats bool) lane.Int {
	return a.wrap(c, repeats).Min(lane.Splat(a.size - 1)).Trunc()
}

func (s sampler) rowBytes() lane.Int { return lane.Splat(s.across.size).Round().Scale(4) }

// nearestOffset returns where the nearest texel is, in bytes.
func (s sampler) nearestOffset(uv lane.Vec2, repeats bool) lane.Int {
	return s.down.nearest(uv.Y, repeats).Mul(s.rowBytes()).Add(s.across.nearest(uv.X, repeats).Scale(4))
}

// sampleNearestKernel sets each fragment's texel. Two short loops overlap their turns better than one long chain.
//
//lane:kernel
func sampleNearestKernel(fragments []fragment, texels []uint8, settings *sampler) {
	s := *settings
	locate := func(repeats bool) {
		for i := range fragments {
			fragments[i].texel = s.nearestOffset(fragments[i].uv, repeats)
		}
	}
	if s.repeats {
		locate(true)
	} else {
		locate(false)
	}
	for i := range fragments {
		fragments[i].texel = lane.Gather(texels, fragments[i].texel)
	}
}

// taps returns the two texels on either side of a coordinate, and the second's weight in 256ths.
func (a axis) taps(c lane.Float, repeats bool) (first, second, weight lane.Int) {
	c = a.wrap(c, repeats).Plus(-0.5).Clamp(a.first, a.last)
	whole := c.Floor()
	size := lane.Splat(a.size).Round()
	first = whole.Round()
	second = first.Plus(1)
	return first.Add(first.Sar(31).And(size)), second.Less(size).SelectInt(second, lane.Int{}), c.Sub(whole).Scale(256).Round()
}

// mixTexels blends two texels by a weight in 256ths, two channels at a time.
func mixTexels(a, b, weight lane.Int) lane.Int {
	const alternate, half = 0x00ff00ff, 0x00800080
	pair := func(a, b lane.Int) lane.Int {
		return a.Keep(alternate).MulPairs(lane.SplatInt(256).Sub(weight)).Add(b.Keep(alternate).MulPairs(weight)).Plus(half)
	}
	return pair(a, b).Shr(8).Keep(alternate).Or(pair(a.Shr(8), b.Shr(8)).Keep(^alternate))
}

// A quad is the four texels of bilinear filtering: where the first is and the steps to the others, in bytes, and the
// weights of those.
type quad struct {
	first, right, below lane.Int
	across, down        lane.Int
}

func (s sampler) quad(uv lane.Vec2, repeats bool) quad {
	left, right, across := s.across.taps(uv.X, repeats)
	top, bottom, down := s.down.taps(uv.Y, repeats)
	return quad{top.Mul(s.rowBytes()).Add(left.Scale(4)), right.Sub(left).Scale(4), bottom.Sub(top).Mul(s.rowBytes()), across, down}
}

// cachedBytes is the size up to which an image is likely to be in the processor's cache.
const cachedBytes = 1 << 15

// sampleBilinearKernel sets each fragment's texel, with bilinear filtering.
//
//lane:kernel
func sampleBilinearKernel(fragments []fragment, texels []uint8, settings *sampler) {
	s := *settings
	for i := 0; s.repeats && i < len(fragments); i++ {
		fragments[i].quad = s.quad(fragments[i].uv, true)
	}
	for i := 0; !s.repeats && i < len(fragments); i++ {
		fragments[i].quad = s.quad(fragments[i].uv, false)
	}
	for i := 0; len(texels) > cachedBytes && i < len(fragments); i++ { // The misses of a whole group then overlap.
		q := &fragments[i].quad
		for _, corner := range [...]int{0, lanes - 1} {
			lane.Prefetch(&texels[q.first[corner]], 0)
			lane.Prefetch(&texels[q.first[corner]+q.below[corner]], 0)
		}
	}
	for i := range fragments {
		q := &fragments[i].quad
		var row [2][2]lane.Int
		if q.right.Equal(lane.SplatInt(4)).Bits() == lane.All { // Away from the texture's edge, neighbours are one load.
			row[0][0], row[0][1] = lane.GatherPair(texels, q.first)
			row[1][0], row[1][1] = lane.GatherPair(texels, q.first.Add(q.below))
		} else {
			for k, start := range [2]lane.Int{q.first, q.first.Add(q.below)} {
				row[k] = [2]lane.Int{lane.Gather(texels, start), lane.Gather(texels, start.Add(q.right))}
			}
		}
		fragments[i].texel = mixTexels(mixTexels(row[0][0], row[0][1], q.across), mixTexels(row[1][0], row[1][1], q.across), q.down)
	}
}

// modulateKernel multiplies the fragments' colour, their alpha or both by their texels.
//
//lane:kernel
func modulateKernel(fragments []fragment, color, alpha bool) {
	for i := 0; color && i < len(fragments); i++ {
		fragments[i].rgb = fragments[i].rgb.Mul(fragments[i].texel.Color().XYZ())
	}
	for i := 0; alpha && i < len(fragments); i++ {
		fragments[i].a = fragments[i].a.Mul(fragments[i].texel.Color().W)
	}
}
