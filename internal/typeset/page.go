package typeset

import (
	"image"
	"image/color"
	"image/draw"

	"golang.org/x/image/math/fixed"
)

// A Color has straight alpha, and parts from 0 to 1.
type Color struct{ R, G, B, A float32 }

// Inks say how a page is painted: from the back, its paper, the shadow, the outline and the letters.
type Inks struct {
	Paper, Shadow, Outline, Letters Color

	ShadowOffset image.Point // Zero means no shadow.
	OutlineWidth int
}

// A Page is a picture, and the memory that painting it reuses.
type Page struct {
	Picture *image.NRGBA

	letters        *image.Alpha
	outline, swept []uint8
}

// NewPage returns a transparent page.
func NewPage(width, height int) *Page {
	area := image.Rect(0, 0, width, height)
	return &Page{Picture: image.NewNRGBA(area), letters: image.NewAlpha(area)}
}

// Paint replaces the picture with the first so many characters of a layout, and a cursor after them.
func (p *Page) Paint(l *Layout, shown int, cursor string, inks *Inks) {
	clear(p.letters.Pix)
	for i, r := range l.text[:shown] {
		p.stamp(l, r, l.places[i])
	}
	at := l.places[shown]
	for _, r := range cursor {
		p.stamp(l, r, at)
		at.x += l.advance(r, at.x)
	}
	silhouette := p.letters.Pix
	if inks.OutlineWidth > 0 {
		silhouette = p.dilated(inks.OutlineWidth)
	}
	p.compose(silhouette, inks)
}

func (p *Page) stamp(l *Layout, r rune, at place) {
	if isBlank(r) || at.y < -l.reach || at.y > p.letters.Rect.Dy()+l.reach {
		return // So a long text costs what is on or near the page.
	}
	if area, mask, from, _, _ := l.face.Glyph(fixed.Point26_6{X: at.x, Y: fixed.I(at.y)}, r); mask != nil {
		draw.DrawMask(p.letters, area, image.Opaque, image.Point{}, mask, from, draw.Over)
	}
}

// dilated returns the letters grown by a disc. The disc's rows get wider towards its middle, so one
// copy of the letters, widened step by step, serves them all: the cost grows with the radius, not its square.
func (p *Page) dilated(radius int) []uint8 {
	width := p.letters.Stride
	p.swept = append(p.swept[:0], p.letters.Pix...)
	p.outline = append(p.outline[:0], p.letters.Pix...)
	for dy, dx := radius, 0; dy >= 0; dy-- {
		for ; (dx+1)*(dx+1)+dy*dy <= radius*(radius+1); dx++ {
			widen(p.swept, width)
		}
		if shift := dy * width; shift < len(p.swept) {
			lighten(p.outline[shift:], p.swept)
			lighten(p.outline, p.swept[shift:])
		}
	}
	return p.outline
}

// widen grows the shapes of a mask by a pixel to the left and the right.
func widen(mask []uint8, width int) {
	for ; len(mask) > 0; mask = mask[width:] {
		var left uint8
		for x, here := range mask[:width] {
			mask[x] = max(left, here, mask[min(x+1, width-1)])
			left = here
		}
	}
}

func lighten(dst, src []uint8) {
	for i := range min(len(dst), len(src)) {
		dst[i] = max(dst[i], src[i])
	}
}

func (p *Page) compose(silhouette []uint8, inks *Inks) {
	area := p.letters.Rect
	outlined := inks.OutlineWidth > 0
	paper := inks.Paper
	if paper.A == 0 { // A filter blends in the colour of clear texels too, so it must be that of their neighbours.
		paper = inks.Letters
		if outlined {
			paper = inks.Outline
		}
		paper.A = 0
	}
	bare := paper.texel()
	for y := range area.Dy() {
		for x := range area.Dx() {
			var shadow uint8
			if from := image.Pt(x, y).Sub(inks.ShadowOffset); inks.ShadowOffset != (image.Point{}) && from.In(area) {
				shadow = silhouette[from.Y*area.Dx()+from.X]
			}
			i, texel := y*area.Dx()+x, bare
			if shadow|silhouette[i] != 0 {
				c := paper.under(inks.Shadow, shadow)
				if outlined {
					c = c.under(inks.Outline, silhouette[i])
				}
				texel = c.under(inks.Letters, p.letters.Pix[i]).texel()
			}
			*(*[4]uint8)(p.Picture.Pix[4*i:]) = [4]uint8{texel.R, texel.G, texel.B, texel.A}
		}
	}
}

// under returns c with an ink over so many 255ths of it.
func (c Color) under(ink Color, coverage uint8) Color {
	above := ink.A * float32(coverage) / 255
	if above == 0 {
		return c
	}
	alpha := above + c.A*(1-above)
	t := above / alpha
	return Color{c.R + (ink.R-c.R)*t, c.G + (ink.G-c.G)*t, c.B + (ink.B-c.B)*t, alpha}
}

func (c Color) texel() color.NRGBA {
	part := func(x float32) uint8 { return uint8(x*255 + 0.5) }
	return color.NRGBA{part(c.R), part(c.G), part(c.B), part(c.A)}
}
