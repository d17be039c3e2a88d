package pipeline

import (
	"hash/maphash"
	"math"
	"math/rand/v2"
	"unsafe"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/space"
)

// A Fingerprint is a 64-bit hash of all that something is drawn from. A cache that compares those needs to be told of no
// change, so it cannot miss one.
type Fingerprint uint64

// newFingerprint returns one that nothing else has, for what is too large to hash.
func newFingerprint() Fingerprint { return Fingerprint(rand.Uint64()) }

// With returns the fingerprint of f followed by a number. It mixes as SplitMix64 does.
func (f Fingerprint) With(x uint64) Fingerprint {
	x += uint64(f) * 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return Fingerprint(x ^ x>>31)
}

// WithFloats is With for each of some numbers.
func (f Fingerprint) WithFloats(values ...float32) Fingerprint {
	for _, x := range values {
		f = f.With(uint64(math.Float32bits(x)))
	}
	return f
}

// WithAll returns the fingerprint of f followed by many values.
func WithAll[T float32 | geom.Vector3 | space.Affine](f Fingerprint, seed maphash.Seed, values []T) Fingerprint {
	if len(values) == 0 {
		return f
	}
	return f.With(maphash.Bytes(seed, unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), len(values)*int(unsafe.Sizeof(values[0])))))
}

// DepthFingerprint covers all that decides the depth which an item writes.
func (item *Item) DepthFingerprint(s *Surface, seed maphash.Seed) Fingerprint {
	f := WithAll(item.Geometry.fingerprint, seed, unsafe.Slice(&item.World, 1))
	if d := item.Deformation; d != nil {
		f = WithAll(WithAll(WithAll(f, seed, d.Joints), seed, d.Weights), seed, d.Offsets)
	}
	if item.Geometry.topology != Triangles {
		f = f.WithFloats(s.LineWidth, s.PointSize)
	}
	if s.Pass == Cutout {
		f = s.withAlphaTest(f).WithFloats(item.Color[3])
	}
	return f
}

func (s *Surface) withAlphaTest(f Fingerprint) Fingerprint {
	for _, flag := range [...]bool{s.SecondUVs, s.Uncolored, s.TextureAlpha, s.ScaledAlpha, s.Sampler.Linear} {
		if f = f.With(0); flag {
			f = f.With(1)
		}
	}
	if s.Image != nil {
		f = f.With(uint64(s.Image.fingerprint()))
	}
	f = f.With(uint64(s.Effects)).With(uint64(s.Sampler.WrapU)).With(uint64(s.Sampler.WrapV))
	return f.WithFloats(s.Cutoff).WithFloats(s.UV[0][:]...).WithFloats(s.UV[1][:]...)
}
