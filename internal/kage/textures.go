//go:build !headless

package kage

import (
	"image"
	"image/draw"
	"unsafe"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/facet3d/facet/internal/pipeline"
)

// maxSide is the greatest side of an image that most graphics cards can hold.
const maxSide = 16384

func isLive(m *pipeline.Image) bool {
	_, live := m.Source.(*ebiten.Image)
	return live
}

// hasMipmaps reports whether an image can have smaller levels beside it.
func hasMipmaps(m *pipeline.Image) bool {
	return m == nil || !isLive(m) && m.Source.Bounds().Dx()*3/2 <= maxSide
}

// twin returns an image on the graphics card. An *ebiten.Image is its own.
func twin(m *pipeline.Image, mipmaps bool) *ebiten.Image {
	if live, ok := m.Source.(*ebiten.Image); ok {
		return live
	}
	return m.Uploaded(mipmaps, upload).(*ebiten.Image)
}

// upload writes the texels as they are, since NewImageFromImage would multiply them by their alpha.
func upload(src image.Image, mipmaps bool) pipeline.GPUResource {
	texels := pipeline.Straight(src)
	if mipmaps {
		texels = sheetOf(pipeline.LevelsOf(texels))
	}
	twin := ebiten.NewImage(texels.Rect.Dx(), texels.Rect.Dy())
	twin.WritePixels(texels.Pix[:4*texels.Rect.Dx()*texels.Rect.Dy()])
	return twin
}

// sheetOf lays levels out as texture.kage expects. They pass as RGBA so that their bytes are just copied.
func sheetOf(levels []*image.NRGBA) *image.NRGBA {
	size := levels[0].Rect.Size()
	sheet := image.NewRGBA(image.Rect(0, 0, size.X*3/2, size.Y))
	for i, level := range levels {
		var corner image.Point
		if i > 0 {
			corner = image.Pt(size.X, size.Y-levels[i-1].Rect.Dy())
		}
		draw.Draw(sheet, level.Rect.Add(corner), (*image.RGBA)(level), image.Point{}, draw.Src)
	}
	return (*image.NRGBA)(sheet)
}

func setPlace(places []float32, slot, top int, m *pipeline.Image) {
	size := m.Source.Bounds().Size()
	*(*[4]float32)(places[4*slot:]) = [4]float32{0, float32(top), float32(size.X), float32(size.Y)}
}

// A mapStore keeps the maps of a finish one below another in one image, since a draw can read only four.
type mapStore struct {
	packs map[mapsKey]*mapPack
	clock int // Counts renders.
}

type mapsKey struct {
	maps    [3]*pipeline.Image
	mipmaps bool
}

type mapPack struct {
	image *ebiten.Image
	used  int
}

// tick starts a render, and frees the packs that have long been out of use.
func (s *mapStore) tick() {
	const patience = 600
	s.clock++
	if s.clock%patience == 0 {
		s.release(s.clock - patience)
	}
}

func (s *mapStore) release(before int) {
	for key, pack := range s.packs {
		if pack.used < before {
			pack.image.Deallocate()
			delete(s.packs, key)
		}
	}
}

// bind returns the image that holds some maps, or nil, and tells the variant and the places of them.
func (s *mapStore) bind(f *pipeline.MaterialParams, v *variant, places []float32) *ebiten.Image {
	key := mapsKey{f.Maps, f.Sampler.Mipmaps && hasMipmaps(f.Maps[0]) && hasMipmaps(f.Maps[1]) && hasMipmaps(f.Maps[2])}
	var size image.Point
	var first *ebiten.Image
	for i, m := range key.maps {
		if m == nil || size.Y+m.Source.Bounds().Dy() > maxSide {
			key.maps[i] = nil
			continue
		}
		single := twin(m, key.mipmaps)
		setPlace(places, 1+i, size.Y, m)
		size = image.Pt(max(size.X, single.Bounds().Dx()), size.Y+single.Bounds().Dy())
		if first == nil {
			first = single
		}
		v.maps[i], v.mapSampler, v.mapSampler.Mipmaps = true, f.Sampler, key.mipmaps
	}
	if first == nil || size == first.Bounds().Size() {
		return first
	}
	return s.pack(key, size)
}

func (s *mapStore) pack(key mapsKey, size image.Point) *ebiten.Image {
	pack, known := s.packs[key]
	if !known {
		if s.packs == nil {
			s.packs = map[mapsKey]*mapPack{}
		}
		pack = &mapPack{image: newLayer(image.Rectangle{Max: size})}
		s.packs[key] = pack
	}
	options := ebiten.DrawImageOptions{Blend: ebiten.BlendCopy}
	for _, m := range key.maps {
		if m == nil {
			continue
		}
		if !known || isLive(m) && pack.used != s.clock {
			pack.image.DrawImage(twin(m, key.mipmaps), &options)
		}
		options.GeoM.Translate(0, float64(m.Source.Bounds().Dy()))
	}
	pack.used = s.clock
	return pack.image
}

// uploadShadows copies the maps to the graphics card, in the byte order of every processor that Ebitengine runs on.
func (t *Target) uploadShadows(shadows *pipeline.Shadows) {
	size := image.Rect(0, 0, shadows.Width/2, len(shadows.Depths)/shadows.Width)
	if t.shadows != nil && t.shadows.Bounds() != size {
		t.shadows.Deallocate()
		t.shadows = nil
	}
	if t.shadows == nil {
		t.shadows = newLayer(size)
	}
	t.shadows.WritePixels(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(shadows.Depths))), 2*len(shadows.Depths)))
}
