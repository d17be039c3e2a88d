package gltf

import (
	"image"
	"image/color"
	"io"

	"golang.org/x/image/webp"
)

// decodeWebP returns RGB. Lossy WebP stores BT.601's studio range, with black at 16 and white at
// 235, but image.YCbCr reads it as JPEG's full range, which would wash the picture out.
func decodeWebP(r io.Reader) (image.Image, error) {
	img, err := webp.Decode(r)
	switch img := img.(type) {
	case *image.YCbCr:
		return fromStudioRange(img, func(int, int) uint8 { return 255 }), nil
	case *image.NYCbCrA:
		return fromStudioRange(&img.YCbCr, func(x, y int) uint8 { return img.A[img.AOffset(x, y)] }), nil
	}
	return img, err
}

func fromStudioRange(src *image.YCbCr, alpha func(x, y int) uint8) *image.NRGBA {
	level := func(v float32) uint8 { return uint8(min(max(v+0.5, 0), 255)) }
	dst := image.NewNRGBA(src.Rect)
	for y := src.Rect.Min.Y; y < src.Rect.Max.Y; y++ {
		for x := src.Rect.Min.X; x < src.Rect.Max.X; x++ {
			c := src.YCbCrAt(x, y)
			luma := (float32(c.Y) - 16) * (255.0 / 219)
			cb := float32(c.Cb) - 128
			cr := float32(c.Cr) - 128
			dst.SetNRGBA(x, y, color.NRGBA{
				R: level(luma + 1.596*cr), G: level(luma - 0.392*cb - 0.813*cr), B: level(luma + 2.017*cb), A: alpha(x, y),
			})
		}
	}
	return dst
}
