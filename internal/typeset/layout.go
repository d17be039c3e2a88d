// Package typeset sets text in a picture: it wraps and aligns it, and paints it with an outline and a
// shadow. All lengths are in pixels, from the top left.
package typeset

import (
	"image"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
)

// A Frame says where and how lines are set.
type Frame struct {
	Face         font.Face
	Area         image.Rectangle
	Across, Down float32 // The share of the spare room that goes left of a line, and above them all.
	LineSpacing  float32 // Multiplies the face's own.
}

// A Layout is a text with a place for each of its characters.
type Layout struct {
	face   font.Face
	text   []rune
	places []place // One more than there are characters: the last is where the next would go.
	reach  int     // Well beyond how far any ink lies from its baseline.
}

// A place is where a character starts, on its baseline.
type place struct {
	x fixed.Int26_6
	y int
}

// Set lays text out afresh. Lines break at a newline, at the last space that fits, or within a word
// that is wider than the frame.
func (l *Layout) Set(text []rune, f Frame) {
	l.face = f.Face
	l.text = text
	l.places = l.places[:0]
	metrics := f.Face.Metrics()
	width := fixed.I(f.Area.Dx())
	pitch := round(float32(metrics.Height) / 64 * f.LineSpacing)
	y := 0
	for start := 0; len(l.places) <= len(text); start, y = len(l.places), y+pitch {
		used := l.addLine(width)
		left := fixed.I(f.Area.Min.X + round(float32(width-used)/64*f.Across))
		for i := start; i < len(l.places); i++ {
			l.places[i] = place{left + l.places[i].x, y}
		}
	}
	ascent := metrics.Ascent.Ceil()
	l.reach = 4 * (metrics.Ascent + metrics.Descent).Ceil()
	height := y - pitch + ascent + metrics.Descent.Ceil()
	firstBaseline := f.Area.Min.Y + round(float32(f.Area.Dy()-height)*f.Down) + ascent
	for i := range l.places {
		l.places[i].y += firstBaseline
	}
}

// round keeps lines on whole pixels, where glyphs are sharpest.
func round(x float32) int { return fixed.Int26_6(x * 64).Round() }

// addLine places the characters of the next line from x = 0, and returns its width without the
// spaces at its end.
func (l *Layout) addLine(width fixed.Int26_6) (used fixed.Int26_6) {
	var x, usedAtGap fixed.Int26_6
	start, afterGap := len(l.places), 0
	for i := start; i < len(l.text); i++ {
		r := l.text[i]
		if i > start {
			x += l.face.Kern(l.text[i-1], r)
		}
		end := x + l.advance(r, x)
		switch {
		case r == '\n':
			l.places = append(l.places, place{x: x})
			return used
		case isGap(r):
			if used > 0 { // An indent is no place to break.
				afterGap, usedAtGap = i+1, used
			}
		case end > width && afterGap > 0:
			l.places = l.places[:afterGap]
			return usedAtGap
		case end > width && i > start:
			return used
		default:
			used = end
		}
		l.places = append(l.places, place{x: x})
		x = end
	}
	l.places = append(l.places, place{x: x})
	return used
}

// isGap reports whether a line may break after r.
func isGap(r rune) bool {
	return unicode.IsSpace(r) && r != '\u00a0' && r != '\u2007' && r != '\u202f' || r == '\u200b'
}

// isBlank reports whether r leaves no ink, even in a face that has a stand-in for what it lacks.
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
