package facet

import (
	"cmp"
	"image"
	"math"
)

// A TextureAnimation is a flip-book: frames that lie side by side in one texture, or in several.
type TextureAnimation struct {
	FPS    float32
	Frames []TextureFrame
	Once   bool // Stay on the last frame, instead of starting again.
}

// A TextureFrame is one picture of a flip-book.
type TextureFrame struct {
	Offset  Vector2  // Added to the texture coordinates.
	Texture *Texture // Or nil for the material's own.
}

// NewTextureAnimationPixels returns a flip-book of frames in a sprite sheet. Each is a pair of numbers: how
// many pixels to the right and down it lies from the part of the sheet that the mesh shows.
func NewTextureAnimationPixels(fps float32, sheet image.Image, xy ...float32) *TextureAnimation {
	if sheet == nil || sheet.Bounds().Empty() || len(xy)%2 != 0 {
		misuse("a texture animation needs a sheet, and two numbers for each frame")
	}
	a := &TextureAnimation{FPS: fps}
	size := sheet.Bounds().Size()
	for ; len(xy) > 0; xy = xy[2:] {
		a.Frames = append(a.Frames, TextureFrame{Offset: Vector2{X: xy[0] / float32(size.X), Y: -xy[1] / float32(size.Y)}})
	}
	return a
}

// A TexturePlayer animates the texture of one model, through its [MaterialOverride], so others that
// share the mesh or the material stay as they are. It scrolls, rotates and scales the texture coordinates
// at steady rates, and plays flip-books. The game calls Update.
type TexturePlayer struct {
	Scroll Vector2 // Added to the coordinates each second.
	Spin   float32 // Radians a second, anticlockwise about Pivot.
	Growth Vector2 // Added each second to the scale of the coordinates about Pivot, which starts at 1.
	Pivot  Vector2 // (0.5, 0.5) by default.

	PlaySpeed float32 // Of the flip-book. 1 by default; a negative one plays backwards.

	model     *Model
	material  *Material
	animation *TextureAnimation
	playing   bool

	// These accumulate over the updates, in float64 so that they keep their precision for hours.
	frame, angle     float64
	scrolled, growth [2]float64
}

// NewTexturePlayer returns a player for one of a model's materials, or for all of them if that is nil.
// A single material's own UV transform is applied after the player's. With nil, the player's replaces theirs.
func NewTexturePlayer(model *Model, material *Material) *TexturePlayer {
	if model == nil {
		misuse("a texture player needs a model")
	}
	return &TexturePlayer{Pivot: Vector2{X: 0.5, Y: 0.5}, PlaySpeed: 1, model: model, material: material}
}

// Play starts a flip-book from its first frame, or its last if PlaySpeed is negative, unless it is
// already playing. Nil plays none.
func (p *TexturePlayer) Play(a *TextureAnimation) {
	if a == p.animation && p.playing {
		return
	}
	if p.animation != nil {
		p.model.Override(p.material).changed &^= overriddenTexture
	}
	p.animation = a
	p.frame = 0
	p.playing = true
	if a != nil && p.PlaySpeed < 0 {
		p.frame = math.Nextafter(float64(len(a.Frames)), 0)
	}
	p.Update(0)
}

// Stop holds the flip-book on its frame.
func (p *TexturePlayer) Stop() { p.playing = false }

// Frame returns the number of the flip-book's frame that shows.
func (p *TexturePlayer) Frame() int { return int(p.frame) }

// Update advances by dt seconds, and updates the model's override.
func (p *TexturePlayer) Update(dt float32) {
	step := func(rate float32) float64 {
		if x := float64(rate) * float64(dt); !math.IsNaN(x) && !math.IsInf(x, 0) {
			return x
		}
		return 0
	}
	p.angle += step(p.Spin)
	p.scrolled = [2]float64{p.scrolled[0] + step(p.Scroll.X), p.scrolled[1] + step(p.Scroll.Y)}
	p.growth = [2]float64{p.growth[0] + step(p.Growth.X), p.growth[1] + step(p.Growth.Y)}

	var frame TextureFrame
	if a := p.animation; a != nil && len(a.Frames) > 0 {
		frame = p.advanceFrames(step(a.FPS * p.PlaySpeed))
	}
	override := p.model.Override(p.material)
	override.SetUV(p.uvTransform(frame.Offset))
	if frame.Texture != nil {
		override.SetTexture(frame.Texture)
	} else if p.animation != nil {
		override.changed &^= overriddenTexture
	}
}

// advanceFrames moves the flip-book on, and returns the frame that then shows.
func (p *TexturePlayer) advanceFrames(frames float64) TextureFrame {
	count := float64(len(p.animation.Frames))
	if p.playing {
		p.frame += frames
	}
	if !p.animation.Once {
		p.frame -= count * math.Floor(p.frame/count)
	}
	p.frame = max(0, min(p.frame, math.Nextafter(count, 0)))
	return p.animation.Frames[p.Frame()]
}

// uvTransform returns the accumulated motion, followed by the material's own transform and an offset.
func (p *TexturePlayer) uvTransform(offset Vector2) UVTransform {
	moving := UVTransform{
		Scale:    Vector2{X: float32(1 + p.growth[0]), Y: float32(1 + p.growth[1])},
		Rotation: float32(math.Mod(p.angle, 2*math.Pi)),
	}
	moving.Offset = p.Pivot.Sub(moving.apply(p.Pivot))
	var own UVTransform
	texture := &Texture{}
	if p.material != nil {
		own = p.material.UV
		texture = cmp.Or(p.material.Texture, texture)
	}
	scrolled := Vector2{X: reduceScroll(p.scrolled[0], texture.WrapU), Y: reduceScroll(p.scrolled[1], texture.WrapV)}
	scale := cmp.Or(own.Scale, Vector2{X: 1, Y: 1})
	return UVTransform{
		Offset:   own.apply(moving.Offset).Add(scrolled).Add(offset),
		Scale:    Vector2{X: scale.X * moving.Scale.X, Y: scale.Y * moving.Scale.Y},
		Rotation: own.Rotation + moving.Rotation,
	}
}

// reduceScroll keeps a growing offset precise by taking it modulo 2, which is a whole period of both
// repeat and mirrored wrapping.
func reduceScroll(offset float64, wrap Wrap) float32 {
	if wrap == WrapClamp {
		return float32(offset)
	}
	return float32(math.Mod(offset, 2))
}
