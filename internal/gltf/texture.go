package gltf

import (
	"cmp"
	"fmt"
)

type textureJSON struct {
	named
	Source, Sampler *int
	Extensions      struct {
		WebP struct{ Source *int } `json:"EXT_texture_webp"`

		// These formats are not read. They count only where there is no fallback, for the sake of the warning.
		KTX2 struct{ Source *int } `json:"KHR_texture_basisu"`
		AVIF struct{ Source *int } `json:"EXT_texture_avif"`
		DDS  struct{ Source *int } `json:"MSFT_texture_dds"`
	}
}

type samplerJSON struct {
	named
	MagFilter, MinFilter, WrapS, WrapT int
}

// A sampler's values are OpenGL's.
const (
	glNearest        = 9728
	glLinear         = 9729
	glRepeat         = 10497
	glClampToEdge    = 33071
	glMirroredRepeat = 33648
)

func (d *decoder) readTextures() (err error) {
	d.doc.Textures, err = convertAll("texture", d.file.Textures, d.texture)
	return err
}

func (d *decoder) texture(in textureJSON) (t Texture, err error) {
	t.Name, t.Mipmaps = in.Name, true
	x := &in.Extensions
	if t.Image, err = optionalIndex("image", cmp.Or(x.WebP.Source, in.Source, x.KTX2.Source, x.AVIF.Source, x.DDS.Source), len(d.file.Images)); err != nil {
		return t, err
	}
	index, err := optionalIndex("sampler", in.Sampler, len(d.file.Samplers))
	if err != nil || index == None {
		return t, err
	}
	sampler := d.file.Samplers[index]
	wrapS, errS := wrap(sampler.WrapS)
	wrapT, errT := wrap(sampler.WrapT)
	if err := cmp.Or(errS, errT); err != nil {
		return t, wrapError("sampler", index, sampler.Name, err)
	}
	t.Nearest = sampler.MagFilter == glNearest
	t.WrapS = wrapS
	t.WrapT = wrapT
	t.Mipmaps = sampler.MinFilter != glNearest && sampler.MinFilter != glLinear
	return t, nil
}

func wrap(code int) (Wrap, error) {
	switch code {
	case 0, glRepeat:
		return Repeat, nil
	case glClampToEdge:
		return Clamp, nil
	case glMirroredRepeat:
		return Mirror, nil
	}
	return 0, fmt.Errorf("unknown wrap mode %d", code)
}
