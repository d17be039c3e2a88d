package pipeline

import (
	"image"
	"image/color"
	"image/draw"
	"sync"
)

// A Wrap says what lies beyond an image's edge.
type Wrap uint8

// The wrap modes.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// A Sampler says how to read an image.
type Sampler struct {
	Linear       bool // Blend the four nearest texels.
	WrapU, WrapV Wrap
}

// An Image is a texture's picture, with the copies that the back ends make of it on first use.
// Any number of goroutines may share one.
type Image struct {
	Source image.Image

	convert sync.Once
	texels  *image.NRGBA

	upload   sync.Once
	uploaded image.Image
}

// Texels returns the picture with straight alpha, in packed rows that start at (0, 0).
func (m *Image) Texels() *image.NRGBA {
	m.convert.Do(func() { m.texels = Straight(m.Source) })
	return m.texels
}

// Uploaded returns the picture's twin on the graphics card, which upload makes the first time.
func (m *Image) Uploaded(upload func(image.Image) image.Image) image.Image {
	m.upload.Do(func() { m.uploaded = upload(m.Source) })
	return m.uploaded
}

// Straight returns src in the form that [Image.Texels] gives; src itself if it has that already.
//
// The colour of a transparent texel is kept, since an opaque material shows it. The formats that can
// hold such a colour are copied here, because image/draw would multiply it away.
func Straight(src image.Image) *image.NRGBA {
	bounds := src.Bounds()
	rect := image.Rectangle{Max: bounds.Size()}
	if same, ok := src.(*image.NRGBA); ok && bounds == rect && same.Stride == 4*rect.Dx() {
		return same
	}
	dst := image.NewNRGBA(rect)
	switch src.(type) {
	case *image.NRGBA, *image.NRGBA64, *image.Paletted, *image.NYCbCrA:
		copyUnmultiplied(dst, src)
	case *image.YCbCr, *image.Gray: // Opaque, so the bytes are the same, and image/draw is fast only into an RGBA.
		draw.Draw((*image.RGBA)(dst), rect, src, bounds.Min, draw.Src)
	default:
		draw.Draw(dst, rect, src, bounds.Min, draw.Src)
	}
	return dst
}

func copyUnmultiplied(dst *image.NRGBA, src image.Image) {
	origin := src.Bounds().Min
	for y := range dst.Rect.Dy() {
		for x := range dst.Rect.Dx() {
			switch c := src.At(origin.X+x, origin.Y+y).(type) {
			case color.NRGBA64:
				dst.SetNRGBA(x, y, color.NRGBA{uint8(c.R >> 8), uint8(c.G >> 8), uint8(c.B >> 8), uint8(c.A >> 8)})
			case color.NYCbCrA:
				r, g, b := color.YCbCrToRGB(c.Y, c.Cb, c.Cr)
				dst.SetNRGBA(x, y, color.NRGBA{r, g, b, c.A})
			default:
				dst.Set(x, y, c)
			}
		}
	}
}
