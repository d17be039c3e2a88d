// Package typeset renders text to an image: it wraps and aligns it, and paints it with an outline and a
// shadow. All lengths are in pixels, from the top left.
package typeset

import (
	"image"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
)

// A Box is the rectangle that lines are laid out in, and their font and alignment.
type Box struct {
	Face           font.Face
	Area           image.Rectangle
	AlignX, AlignY float32 // From 0 (left, top) to 1 (right, bottom).
	LineSpacing    float32 // Multiplies the face's own.
}

// A Layout is a text with a pen position for each of its characters.
type Layout struct {
	face      font.Face
	text      []rune
	pens      []pen // One more than there are characters: the last is where the next would go.
	maxExtent int   // A generous bound on how far a glyph extends from its baseline.
}

// A pen is a glyph's origin, on its baseline.
type pen struct {
	x fixed.Int26_6
	y int
}

// Set lays text out by greedy line breaking, with kerning. Lines break at a newline, at the last space
// that fits, or within a word that is wider than the box.
func (l *Layout) Set(text []rune, box Box) {
	l.face = box.Face
	l.text = text
	l.pens = l.pens[:0]
	metrics := box.Face.Metrics()
	width := fixed.I(box.Area.Dx())
	lineHeight := round(float32(metrics.Height) / 64 * box.LineSpacing)
	y := 0
	for start := 0; len(l.pens) <= len(text); start, y = len(l.pens), y+lineHeight {
		used := l.addLine(width)
		left := fixed.I(box.Area.Min.X + round(float32(width-used)/64*box.AlignX))
		for i := start; i < len(l.pens); i++ {
			l.pens[i] = pen{left + l.pens[i].x, y}
		}
	}
	ascent := metrics.Ascent.Ceil()
	l.maxExtent = 4 * (metrics.Ascent + metrics.Descent).Ceil()
	height := y - lineHeight + ascent + metrics.Descent.Ceil()
	firstBaseline := box.Area.Min.Y + round(float32(box.Area.Dy()-height)*box.AlignY) + ascent
	for i := range l.pens {
		l.pens[i].y += firstBaseline
	}
}

// round keeps lines on whole pixels, where glyphs are sharpest.
func round(x float32) int { return fixed.Int26_6(x * 64).Round() }

// addLine positions the characters of the next line from x = 0, and returns its width without the
// spaces at its end.
func (l *Layout) addLine(width fixed.Int26_6) (used fixed.Int26_6) {
	var x, usedAtBreak fixed.Int26_6
	start, afterBreak := len(l.pens), 0
	for i := start; i < len(l.text); i++ {
		r := l.text[i]
		if i > start {
			x += l.face.Kern(l.text[i-1], r)
		}
		end := x + l.advance(r, x)
		switch {
		case r == '\n':
			l.pens = append(l.pens, pen{x: x})
			return used
		case isBreak(r):
			if used > 0 { // An indent is no break opportunity.
				afterBreak = i + 1
				usedAtBreak = used
			}
		case end > width && afterBreak > 0:
			l.pens = l.pens[:afterBreak]
			return usedAtBreak
		case end > width && i > start:
			return used
		default:
			used = end
		}
		l.pens = append(l.pens, pen{x: x})
		x = end
	}
	l.pens = append(l.pens, pen{x: x})
	return used
}

// isBreak reports whether a line may break after r.
func isBreak(r rune) bool {
	return unicode.IsSpace(r) && r != '\u00a0' && r != '\u2007' && r != '\u202f' || r == '\u200b'
}

// isBlank reports whether r draws nothing, even in a face that has a fallback glyph.
func isBlank(r rune) bool {
	return unicode.IsSpace(r) || !unicode.IsGraphic(r) && !unicode.Is(unicode.Co, r)
}

// advance returns the width of a character that starts at x. Tabs stop every four spaces.
func (l *Layout) advance(r rune, x fixed.Int26_6) fixed.Int26_6 {
	if r == '\t' {
		stop := max(4*l.advance(' ', x), 1)
		return stop - x%stop
	}
	if isBlank(r) && !unicode.Is(unicode.Zs, r) {
		return 0
	}
	advance, _ := l.face.GlyphAdvance(r)
	return advance
}
