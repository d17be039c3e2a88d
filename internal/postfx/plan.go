// Package postfx is a camera's effects: a plan of full-screen passes, which both back ends follow, and the CPU's way of
// running those. Their formulas are in shaders/.
package postfx

import (
	"image"
	"slices"

	"github.com/facet3d/facet/internal/pipeline"
)

// A Role says which of a target's images is meant.
type Role uint8

// The roles.
const (
	None     Role = iota
	Rendered      // The picture, before any effect.
	Glow          // Its light above white.
	Normals
	Mask    // They are numbered from 1.
	Scratch // The first, at the picture's size, ends as the result.
)

// An Image names what a pass reads or writes. All have premultiplied alpha, but for the levels of bloom.
type Image struct {
	Role   Role
	Number int
	Size   image.Point
}

// A Kind is one of the programs of shaders/effect.kage.
type Kind uint8

// The kinds of pass.
const (
	HalveGlow Kind = iota
	HalveBloom
	SpreadBloom
	AddBloom
	ScanAcross
	ScanDown
	Antialias
	UserEffect
)

// A Pass fills one image from one or two others.
type Pass struct {
	Kind               Kind
	Dst, Picture, Side Image
	Amount             float32    // Bloom's spread or intensity, or an outline's width.
	Color              [4]float32 // An outline's, premultiplied.

	// These are for a UserEffect.
	Shader     *pipeline.UserShader
	Uniforms   *pipeline.Uniforms // Or nil.
	Edits      int                // Changes when their values do.
	ReadsDepth bool
}

// A Plan is the passes of some effects, in order. The zero value is ready for Begin.
type Plan struct {
	Passes   []Pass
	Far      float32 // The depth where nothing is drawn.
	picture  Image   // As the passes so far leave it.
	previous []Pass
}

// Begin empties the plan, for a picture of some size.
func (p *Plan) Begin(size image.Point, far float32) {
	clear(p.previous)
	*p = Plan{Passes: p.previous[:0], previous: p.Passes, Far: far, picture: Image{Role: Rendered, Size: size}}
}

// IsUnchanged reports whether the passes are those of before Begin.
func (p *Plan) IsUnchanged() bool { return slices.Equal(p.Passes, p.previous) }

// Result returns the image that holds the finished picture.
func (p *Plan) Result() Image { return p.picture }

// End follows the last pass. If there is any, it sees to it that the result is always the same image.
func (p *Plan) End() {
	if p.picture.Number == 1 {
		for i := range p.Passes {
			for _, img := range [...]*Image{&p.Passes[i].Dst, &p.Passes[i].Picture} {
				if img.Role == Scratch && img.Number < firstSpare {
					img.Number ^= 1
				}
			}
		}
		p.picture.Number = 0
	}
}

// The picture goes back and forth between scratch images 0 and 1. The rest are for the effects' own use.
const firstSpare = 2

// apply adds a pass that makes the next picture of the last.
func (p *Plan) apply(pass Pass) {
	pass.Picture = p.picture
	pass.Dst = Image{Role: Scratch, Size: p.picture.Size}
	if p.picture == pass.Dst {
		pass.Dst.Number = 1
	}
	p.picture = pass.Dst
	p.Passes = append(p.Passes, pass)
}

// Bloom adds the glow, blurred. The coarsest level is a few texels high, so the look hardly depends on the picture's size.
func (p *Plan) Bloom(intensity, spread float32) {
	const coarsest = 8
	var halved [16]Image
	levels := 0
	source := Image{Role: Glow, Size: p.picture.Size}
	for kind := HalveGlow; levels == 0 || min(source.Size.X, source.Size.Y) > coarsest; kind = HalveBloom {
		halved[levels] = Image{Scratch, firstSpare + 2*levels, source.Size.Add(image.Pt(1, 1)).Div(2)}
		p.Passes = append(p.Passes, Pass{Kind: kind, Dst: halved[levels], Picture: source})
		source = halved[levels]
		levels++
	}
	for level := levels - 2; level >= 0; level-- {
		blended := halved[level]
		blended.Number++
		p.Passes = append(p.Passes, Pass{Kind: SpreadBloom, Dst: blended, Picture: halved[level], Side: source, Amount: spread})
		source = blended
	}
	p.apply(Pass{Kind: AddBloom, Side: source, Amount: intensity})
}

// Outline draws a line around a mask.
func (p *Plan) Outline(mask int, color [4]float32, width float32) {
	across := Image{Scratch, firstSpare, p.picture.Size}
	p.Passes = append(p.Passes, Pass{Kind: ScanAcross, Dst: across, Picture: Image{Mask, mask, p.picture.Size}, Amount: width})
	p.apply(Pass{Kind: ScanDown, Side: across, Amount: width, Color: color})
}

// Antialias applies FXAA.
func (p *Plan) Antialias() { p.apply(Pass{Kind: Antialias}) }

// User applies a user's function, given the fields of its pass that are for one.
func (p *Plan) User(pass Pass, readsNormals bool) {
	pass.Kind = UserEffect
	if readsNormals {
		pass.Side = Image{Role: Normals, Size: p.picture.Size}
	}
	p.apply(pass)
}
