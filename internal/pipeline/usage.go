package pipeline

import (
	"image"
	"math"
	"slices"
)

// A Usage is all in a material that decides how an image's texels are prepared. Materials that read one
// image in different ways each get their own copy of it. The zero value asks for the picture as it is.
type Usage struct {
	Mipmaps bool
	data    bool // The colours are plain numbers, such as normals, and not sRGB.

	// alpha says that alpha hides texels, so that their colours must not show through a filter.
	alpha            bool
	repeatU, repeatV bool // With alpha: the filter reaches across to the opposite edge.

	// cutoff, unless it is 0, has the mipmaps keep the coverage of an alpha test. It is the test's
	// threshold to the nearest quarter, so that one that is animated makes three copies at most.
	cutoff uint8
}

// Usage returns how the shading reads its Image, which must not be nil.
func (s *Shading) Usage() Usage {
	u := Usage{Mipmaps: s.Sampler.Mipmaps}
	tested := (s.Pass == Cutout || s.Effects&AlphaTest != 0) && s.Effects&Dithered == 0
	colorFiltered := s.Sampler.Linear && s.Effects&(DepthOnly|AlphaOnly) == 0
	if !s.TextureAlpha || tested && s.Cutoff <= 0 || !u.Mipmaps && !colorFiltered || s.Image.isOpaque() {
		return u
	}
	u.alpha = true
	u.repeatU = s.Sampler.WrapU == Repeat
	u.repeatV = s.Sampler.WrapV == Repeat
	if tested && u.Mipmaps {
		u.cutoff = 64 * uint8(min(max(math.Round(4*float64(s.Cutoff)), 1), 3))
		if s.ScaledAlpha {
			u.cutoff = 128 // The one that clamps no alpha.
		}
	}
	return u
}

// MapUsage returns how the material reads one of its Maps.
func (p *MaterialParams) MapUsage(slot int) Usage {
	mipmaps := p.Maps[slot].Sampler.Mipmaps
	return Usage{Mipmaps: mipmaps, data: mipmaps && slot != EmissiveMap && slot != SpecularColorMap}
}

// Prepare returns the levels of a picture that [Straight] gave, which it does not change. The first has
// the size asked for, which is no greater than the picture's. With mipmaps, halves of it follow until a
// side is one texel.
func (u Usage) Prepare(full *image.NRGBA, size image.Point) []*image.NRGBA {
	levels := []*image.NRGBA{full}
	if size != full.Rect.Size() {
		levels[0] = u.downsample(full, size)
	}
	for u.Mipmaps && min(size.X, size.Y) > 1 {
		size = size.Div(2)
		levels = append(levels, u.downsample(levels[len(levels)-1], size))
	}
	if u.alpha {
		u.mendAlpha(levels, full)
	}
	return levels
}

// mendAlpha fills the clear texels of each level with colours that may show, and keeps an alpha test's coverage.
func (u Usage) mendAlpha(levels []*image.NRGBA, full *image.NRGBA) {
	var alphas alphaHistogram
	if u.cutoff != 0 {
		alphas.count(full)
	}
	shrunk := levels[0] != full
	if !shrunk {
		levels[0] = &image.NRGBA{Pix: slices.Clone(full.Pix[:full.Stride*full.Rect.Dy()]), Stride: full.Stride, Rect: full.Rect}
	}
	for i, level := range slices.Backward(levels) {
		if i+1 < len(levels) {
			fillFromCoarser(level, levels[i+1])
		}
		u.Bleed(level)
		if u.cutoff != 0 && (i > 0 || shrunk) {
			alphas.impose(level, u.cutoff)
		}
	}
}
