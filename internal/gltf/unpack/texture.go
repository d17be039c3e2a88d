package unpack

import (
	"image"
	"image/color"
	"math"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/gltf"
)

func flipV(uv geom.Vector2) geom.Vector2 { return geom.Vector2{X: uv.X, Y: 1 - uv.Y} }

// UVTransform restates a KHR_texture_transform, whose origin is the top left corner, about the bottom
// left one. The rotation stays as it is. The scale is never zero, which Facet would take for unset.
func UVTransform(use gltf.TextureUse) (offset, scale geom.Vector2) {
	scale = use.Scale
	if scale == (geom.Vector2{}) {
		scale.X = math.SmallestNonzeroFloat32
	}
	sin, cos := math.Sincos(float64(use.Rotation))
	corner := use.Offset.Add(geom.Vector2{X: float32(sin), Y: float32(cos)}.Scale(scale.Y))
	return flipV(corner), scale
}

// LightMap converts an occlusion map, whose red channel is the linear fraction of light that arrives,
// to a grey light map. encode is the light map's transfer function.
func LightMap(occlusion *image.NRGBA, strength float32, encode func(linear float32) float32) *image.Gray {
	var table [256]uint8
	for i := range table {
		table[i] = uint8(255*encode(1+strength*(float32(i)/255-1)) + 0.5)
	}
	grey := image.NewGray(occlusion.Rect)
	for i := range grey.Pix {
		grey.Pix[i] = table[occlusion.Pix[4*i]]
	}
	return grey
}

// RoughnessMap converts a specular-glossiness map, whose alpha multiplies a glossiness, to a grey map of roughness.
func RoughnessMap(glossy *image.NRGBA, glossiness float32) *image.Gray {
	grey := image.NewGray(glossy.Rect)
	for i := range grey.Pix {
		grey.Pix[i] = 255 - uint8(glossiness*float32(glossy.Pix[4*i+3])+0.5)
	}
	return grey
}

// MissingImage returns the customary placeholder, a checkerboard of magenta and black.
func MissingImage() image.Image {
	const side, square = 32, 4
	img := image.NewPaletted(image.Rect(0, 0, side, side), color.Palette{color.NRGBA{R: 255, B: 255, A: 255}, color.Black})
	for i := range img.Pix {
		img.Pix[i] = uint8((i%side/square + i/side/square) % 2)
	}
	return img
}
