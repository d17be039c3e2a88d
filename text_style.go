package facet

import (
	"cmp"
	"image"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"

	"github.com/facet3d/facet/internal/typeset"
)

// A TextAlignment says where text sits between its margins.
type TextAlignment uint8

// The alignments: across, and down.
const (
	TextAlignLeft TextAlignment = iota
	TextAlignCenter
	TextAlignRight

	TextAlignTop    = TextAlignLeft
	TextAlignBottom = TextAlignRight
)

// A TextStyle is the look of a [Text]. Start from [Text.Style]. Lengths are in the texture's pixels.
type TextStyle struct {
	Font    font.Face // Nil, as at first, is a built-in ASCII face of 7×13 pixels.
	FGColor Color     // The letters. White at first.
	BGColor Color     // Transparent at first.

	AlignmentHorizontal, AlignmentVertical           TextAlignment
	MarginLeft, MarginRight, MarginTop, MarginBottom int
	LineHeightMultiplier                             float32 // Zero means 1.

	OutlineThickness int         // From 0, as at first, to 64.
	OutlineColor     Color       // Black at first.
	ShadowOffset     image.Point // Right and down. Zero means no shadow.
	ShadowColor      Color       // Black at first.

	Cursor string // Drawn where the next character would be. It takes no room.
}

const maxTextOutline = 64

func (s *TextStyle) check() {
	if s.OutlineThickness < 0 || s.OutlineThickness > maxTextOutline {
		misuse("a text outline of %d: it must be from 0 to %d", s.OutlineThickness, maxTextOutline)
	}
	if max(s.AlignmentHorizontal, s.AlignmentVertical) > TextAlignRight {
		misuse("a text style has an unknown alignment")
	}
}

// frame returns where and how the style sets lines in a picture.
func (s *TextStyle) frame(picture image.Rectangle) typeset.Frame {
	f := typeset.Frame{
		Face:   s.Font,
		Area:   image.Rectangle{Min: image.Pt(s.MarginLeft, s.MarginTop), Max: picture.Max.Sub(image.Pt(s.MarginRight, s.MarginBottom))},
		Across: float32(s.AlignmentHorizontal) / 2, Down: float32(s.AlignmentVertical) / 2,
		LineSpacing: cmp.Or(float32(finiteOrZero(s.LineHeightMultiplier)), 1),
	}
	if f.Face == nil {
		f.Face = basicfont.Face7x13
	}
	return f
}

func (s *TextStyle) inks() typeset.Inks {
	ink := func(c Color) typeset.Color {
		return typeset.Color{R: saturate(c.R), G: saturate(c.G), B: saturate(c.B), A: saturate(c.A)}
	}
	return typeset.Inks{
		Paper: ink(s.BGColor), Shadow: ink(s.ShadowColor), Outline: ink(s.OutlineColor), Letters: ink(s.FGColor),
		ShadowOffset: s.ShadowOffset, OutlineWidth: s.OutlineThickness,
	}
}
