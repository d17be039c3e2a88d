package raster

import (
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/simd"
)

// A shader takes one batch's patches through the stages that its shading asks for, a group at a time.
// Beyond the kernels, each stage is written for whole columns of pixels.
type shader struct {
	*tileBuffer
	*pipeline.Batch
	frame  *pipeline.Frame
	images *images
	fog    pipeline.FogMode

	group []patch
	w     simd.Width

	scratch   simd.Vector
	factor    simd.Column
	texel     fragments // What a map gave.
	mipmapper mipmapper
	sums      lightSums
}

func (s *shader) shade(patches []patch) {
	s.fog = s.frame.Fog.ModeFor(&s.Shading)
	s.cutoff = s.Cutoff
	s.depthOnly = s.Effects&pipeline.DepthOnly != 0
	if s.depthOnly && s.Pass == pipeline.Opaque {
		return
	}
	s.wholePackets = s.Sampler.Mipmaps || s.Params != nil
	for len(patches) > 0 {
		n := min(len(patches), shadeGroup)
		s.group = patches[:n]
		s.w = simd.Width(n * lanes)
		patches = patches[n:]
		s.interpolate()
		s.color()
		s.alphaToCoverage()
		s.applyFog()
		s.composite()
	}
}

func (s *shader) interpolate() {
	interpolate(s.tileBuffer, s.group, s.Vertices)
	affine := s.Effects&pipeline.Affine != 0 && !s.frame.Projection.Orthographic
	if affine || s.Lighting != pipeline.PerVertex || s.fog != pipeline.NoFog {
		reconstruct(s.tileBuffer, s.group, s.Vertices)
	}
	f := &s.fragments
	if affine { // They were multiplied by the distance, which is −z.
		s.w.Scale(&s.factor, &s.position[2], -1, 0)
		s.w.Div(&f.u, &f.u, &s.factor)
		s.w.Div(&f.v, &f.v, &s.factor)
	}
}

// color leaves the lit, textured colour in the fragments.
func (s *shader) color() {
	f := &s.fragments
	if s.Lighting == pipeline.Shadowed {
		s.shadow(&s.factor, int(s.Shadow))
		for i := range f.rgb {
			s.w.Lerp(&f.rgb[i], &s.extra[i], &f.rgb[i], &s.factor)
		}
	}
	relit := s.Lighting == pipeline.PerPixel || s.Params != nil && !s.Params.Emissive.IsZero()
	if relit {
		s.gatherLight() // Before the base texture, whose kernel clobbers u.
	}
	switch {
	case s.images.base == nil:
	case s.Effects&pipeline.AlphaOnly != 0:
		s.texel.blank(s.w, f)
		s.mipmapper.sample(&s.texel, s.w, s.images.base, s.Sampler, s.TextureAlpha)
		s.w.Mul(&f.a, &f.a, &s.texel.a)
	default:
		s.mipmapper.sample(f, s.w, s.images.base, s.Sampler, s.TextureAlpha)
	}
	if relit {
		s.applyLight()
	}
}

// sampleMap returns the texels of one of the material's maps, or nil if there is no such map.
func (s *shader) sampleMap(slot int) *simd.Vector {
	if s.images.maps[slot] == nil {
		return nil
	}
	s.texel.blank(s.w, &s.fragments)
	s.mipmapper.sample(&s.texel, s.w, s.images.maps[slot], s.Params.Sampler, false)
	return &s.texel.rgb
}

// alphaToCoverage turns alpha into coverage.
func (s *shader) alphaToCoverage() {
	f := &s.fragments
	if s.Effects&pipeline.Dithered != 0 {
		s.thresholds(&s.factor, s.frame.Projection.PixelSize())
		s.w.AtLeast(&f.a, &f.a, &s.factor)
	}
	if s.Effects&pipeline.AlphaTest != 0 {
		s.w.Fill(&s.factor, s.Cutoff)
		s.w.AtLeast(&f.a, &f.a, &s.factor)
	}
	for i := 0; s.Effects&pipeline.DepthEqual != 0 && i < int(s.w); i++ {
		if slack := f.testDepth[i] - f.invDepth[i]; f.invDepth[i]-slack > s.tile.depth[s.group[i/lanes].packet()][i%lanes] {
			f.a[i] = 0
		}
	}
	if s.casting {
		s.w.Copy(&f.invDepth, &f.testDepth)
	}
}

// thresholds fills dst with the dither pattern, in cells of so many pixels.
func (s *shader) thresholds(dst *simd.Column, cell float32) {
	left := float32(s.x>>subpixelBits) + 0.5
	top := float32(s.y>>subpixelBits) + 0.5
	perCell := 1 / cell
	for i := range int(s.w) {
		x, y := lanePosition(s.group[i/lanes].packet(), i%lanes)
		dst[i] = pipeline.BayerThreshold(int((left+float32(x))*perCell), int((top+float32(y))*perCell))
	}
}

// composite puts the fragments on the tile buffer.
func (s *shader) composite() {
	if s.Composite == pipeline.Over {
		merge(s.tileBuffer, s.group)
		return
	}
	// The other composites are a colour to add and a destination factor.
	w := s.w
	f := &s.fragments
	keep := &s.dstFactor
	w.Clamp(&f.a, &f.a, 0, 1)
	w.Fill(&keep.a, 1)
	if s.Composite == pipeline.Erase {
		w.Scale(&keep.a, &f.a, -1, 1)
	}
	for i := range f.rgb {
		c := &f.rgb[i]
		w.Clamp(c, c, 0, 1)
		w.Copy(&keep.rgb[i], &keep.a)
		if s.Composite == pipeline.Multiply {
			w.Lerp(&keep.rgb[i], &keep.a, c, &f.a)
		}
		w.Mul(c, c, &f.a)
		if s.Composite != pipeline.Add {
			w.Fill(c, 0)
		}
	}
	w.Max(&f.a, &f.rgb[0], &f.rgb[1])
	w.Max(&f.a, &f.a, &f.rgb[2])
	combine(s.tileBuffer, s.group)
}
