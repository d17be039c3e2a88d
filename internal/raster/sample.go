package raster

import (
	"encoding/binary"
	"math"

	"github.com/facet3d/facet/internal/simd"
)

func floor(x float32) float32 { return float32(math.Floor(float64(x))) }

// wrap returns the texel that holds c. Whatever c is, that is inside the texture.
func (a *axis) wrap(c float32) int32 {
	c -= float32(floor(c*a.perPeriod) * a.period)
	return int32(simd.AtMost(simd.AtLeast(simd.AtMost(c, a.fold-c), 0), a.last))
}

func (t *texture) fetch(x, y int32) uint32 {
	return binary.LittleEndian.Uint32(t.texels[4*int(y*t.width+x):])
}

// modulate multiplies a fragment by a texel.
func (t *texture) modulate(f *fragments, i int, texel uint32) {
	channel := func(shift int) float32 { return float32(uint8(texel>>shift)) * (1.0 / 255) }
	f.rgb[0][i] *= channel(0)
	f.rgb[1][i] *= channel(8)
	f.rgb[2][i] *= channel(16)
	if t.hasAlpha {
		f.a[i] *= channel(24)
	}
}

// sampleNearestGo multiplies the fragments of some packets by their nearest texels.
func sampleNearestGo(t *texture, f *fragments, from, to int) {
	for i := from * lanes; i < to*lanes; i++ {
		t.modulate(f, i, t.fetch(t.across.wrap(float32(f.u[i]*t.across.size)), t.down.wrap(float32(f.v[i]*t.down.size))))
	}
}

// bilinearTaps returns the two texels on either side of a coordinate, and the second's weight in 256ths.
func (a *axis) bilinearTaps(c float32) (first, second int32, weight uint32) {
	c = simd.Mad(c, a.size, -0.5)
	whole := floor(c)
	return a.wrap(whole + 0.5), a.wrap(whole + 1.5), uint32(simd.Mad(simd.AtLeast(c-whole, 0), 256, 0.5))
}

// mix blends two texels, two channels at a time.
func mix(a, b, weight uint32) uint32 {
	const alternate, half = 0x00ff00ff, 0x00800080
	pair := func(a, b uint32) uint32 {
		return (a&alternate*(256-weight) + b&alternate*weight + half) >> 8 & alternate
	}
	return pair(a, b) | pair(a>>8, b>>8)<<8
}

// sampleBilinearGo multiplies the fragments of some packets by their texels, with bilinear filtering.
func sampleBilinearGo(t *texture, f *fragments, from, to int) {
	for i := from * lanes; i < to*lanes; i++ {
		left, right, across := t.across.bilinearTaps(f.u[i])
		top, bottom, down := t.down.bilinearTaps(f.v[i])
		t.modulate(f, i, mix(mix(t.fetch(left, top), t.fetch(right, top), across), mix(t.fetch(left, bottom), t.fetch(right, bottom), across), down))
	}
}
