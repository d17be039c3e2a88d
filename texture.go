package facet

import (
	"image"

	"github.com/facet3d/facet/internal/gltf"
	"github.com/facet3d/facet/internal/pipeline"
)

// A Filter says how a texture is read between the centres of its texels.
type Filter uint8

// The filters.
const (
	FilterDefault Filter = iota // On a material, the texture's own filter; on a texture, FilterNearest.
	FilterNearest               // The nearest texel, for hard edges.
	FilterLinear                // Bilinear: a blend of the four nearest.
)

// A Wrap says what lies beyond a texture's edge.
type Wrap uint8

// The wrap modes.
const (
	WrapRepeat Wrap = iota // The texture again.
	WrapClamp              // Its edge, stretched.
	WrapMirror             // Its reflection.
)

// A Texture is a picture and the way to read it. Make one with [NewTexture]. A copy shares the
// picture, and can read it in another way.
type Texture struct {
	Name         string
	Filter       Filter
	WrapU, WrapV Wrap

	// Mipmaps has distant surfaces read smaller copies of the picture, so that they do not shimmer: with
	// FilterLinear, trilinear filtering. An *ebiten.Image has none.
	Mipmaps bool

	// Mapping, if not nil, gives the texture coordinates of its own. Otherwise it reads those that its material's UV and
	// UVSet say.
	Mapping *UVMapping

	// Occlusion marks a light map as ambient occlusion: its red is the fraction of the indirect light that arrives, and
	// direct light and emission are left alone.
	Occlusion bool

	image    *pipeline.Image
	occluder *occlusionSource // Or nil.
}

// An occlusionSource is the file's own image, behind a light map that was converted from it. It often holds the
// roughness too, and is then read once for both.
type occlusionSource struct {
	image    *pipeline.Image
	strength float32
}

// maxTextureSize is the greatest width and height of a texture, and what most graphics cards can hold.
const maxTextureSize = gltf.MaxImageSide

// NewTexture returns a repeating, unfiltered texture of img, whose sides must be from 1 to 16,384.
// An *ebiten.Image is used in place, so what is drawn on it shows. Any other image must not change, and is
// shrunk, with a warning, if it is too large for the graphics card.
//
// A texture of a camera's ColorTexture, DepthTexture or NormalTexture, or of a sub-image of one, follows that
// camera through every change. The camera itself sees its picture as its last render left it.
func NewTexture(img image.Image) *Texture {
	if img == nil {
		misuse("a texture needs an image")
	}
	if size := img.Bounds().Size(); min(size.X, size.Y) < 1 || max(size.X, size.Y) > maxTextureSize {
		misuse("a texture of %d×%d: each side must be from 1 to %d", size.X, size.Y, maxTextureSize)
	}
	return &Texture{image: newImage(img)}
}

// Image returns the texture's picture.
func (t *Texture) Image() image.Image {
	if t.image == nil {
		return nil
	}
	return t.image.Picture()
}

// Release frees the texture's memory on the graphics card, and that of its copies, without waiting for
// the garbage collector. If it is drawn again it is uploaded again.
func (t *Texture) Release() {
	if t.image != nil {
		t.image.Release()
	}
	if t.occluder != nil {
		t.occluder.image.Release()
	}
}
