package raster

import (
	"image"
	"image/draw"
	"math"

	"github.com/facet3d/facet/internal/pipeline"
)

// An axis says how to wrap texel coordinates in one direction. One formula serves every mode:
//
//	c −= period · floor(c · perPeriod);  c = min(c, fold − c);  clamp c between 0 and last
type axis struct{ size, period, perPeriod, fold, last float32 }

func newAxis(texels int, wrap pipeline.Wrap) axis {
	size := float32(texels)
	a := axis{size: size, fold: math.MaxFloat32, last: size - 1}
	switch wrap {
	case pipeline.Repeat:
		a.period, a.perPeriod = size, 1/size
	case pipeline.Mirror:
		a.period = 2 * size
		a.perPeriod = 1 / (2 * size)
		a.fold = 2 * size
	}
	return a
}

// A texture is an image and a sampler in the form that the kernels read.
type texture struct {
	texels       []uint8 // Packed rows with straight alpha.
	across, down axis
	width        int32
	hasAlpha     bool

	image   *image.NRGBA // What those were worked out from.
	sampler pipeline.Sampler
}

func (t *texture) set(img *image.NRGBA, sampler pipeline.Sampler, alpha bool) {
	t.hasAlpha = alpha
	if img != t.image || sampler != t.sampler {
		width := img.Rect.Dx()
		height := img.Rect.Dy()
		*t = texture{img.Pix[:4*width*height], newAxis(width, sampler.WrapU), newAxis(height, sampler.WrapV), int32(width), alpha, img, sampler}
	}
}

// A liveImage is on the GPU and may change at any time, as an *ebiten.Image does.
type liveImage interface {
	image.Image
	ReadPixels(pixels []byte)
}

// A textureSet has the texels of each batch of a render.
type textureSet struct {
	byBatch []images
	live    map[liveKey]*liveCopy
}

// images are the levels of a batch's base image and maps, or nil for those that it lacks.
type images struct {
	base []*image.NRGBA
	maps [3][]*image.NRGBA
}

type liveKey struct {
	image *pipeline.Image
	usage pipeline.Usage
	size  image.Point
}

// A liveCopy is a live image in main memory.
type liveCopy struct {
	read   *image.RGBA
	texels [1]*image.NRGBA
	fresh  bool // Read during this render.
}

func (s *textureSet) resolve(batches []pipeline.Batch) {
	clear(s.byBatch)
	s.byBatch = s.byBatch[:0]
	for i := range batches {
		b := &batches[i]
		var found images
		if b.Image != nil {
			found.base = s.levels(b.Image, b.Usage())
		}
		for k := 0; b.Params != nil && k < len(found.maps); k++ {
			if m := b.Params.Maps[k]; m != nil {
				found.maps[k] = s.levels(m, b.Params.MapUsage(k))
			}
		}
		s.byBatch = append(s.byBatch, found)
	}
	for key, c := range s.live {
		if !c.fresh {
			delete(s.live, key)
		}
		c.fresh = false
	}
}

func (s *textureSet) levels(m *pipeline.Image, usage pipeline.Usage) []*image.NRGBA {
	source, isLive := m.Picture().(liveImage)
	if !isLive {
		return m.Levels(usage)
	}
	key := liveKey{m, usage, source.Bounds().Size()}
	c := s.live[key]
	if c == nil {
		if s.live == nil {
			s.live = map[liveKey]*liveCopy{}
		}
		bounds := image.Rectangle{Max: key.size}
		c = &liveCopy{read: image.NewRGBA(bounds), texels: [1]*image.NRGBA{image.NewNRGBA(bounds)}}
		s.live[key] = c
	}
	if !c.fresh {
		source.ReadPixels(c.read.Pix)
		draw.Draw(c.texels[0], c.read.Rect, c.read, image.Point{}, draw.Src)
		usage.Bleed(c.texels[0])
		c.fresh = true
	}
	return c.texels[:]
}
