package typeset

import (
	"image"
	"slices"
	"testing"

	"golang.org/x/image/font/basicfont"
)

// boxOf returns a box for so many cells of a face that is 7×13, with an ascent of 11.
func boxOf(columns, rows int) Box {
	return Box{Face: basicfont.Face7x13, Area: image.Rect(0, 0, 7*columns, 13*rows), LineSpacing: 1}
}

func TestLinesBreakGreedily(t *testing.T) {
	for text, want := range map[string][]string{
		"ab cd ef":     {"ab cd ", "ef"},
		"abcdefg":      {"abcde", "fg"},
		"a\nb":         {"a\n", "b"},
		"  abcde":      {"  abc", "de"},
		"a b\u00a0cd":  {"a ", "b\u00a0cd"},
		"abc\u200bdef": {"abc\u200b", "def"},
		"a\tb c":       {"a\tb ", "c"},
	} {
		var l Layout
		l.Set([]rune(text), boxOf(5, 2))
		got := make([]string, 2)
		for i, r := range l.text {
			got[(l.pens[i].y-11)/13] += string(r)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q breaks into %q, want %q", text, got, want)
		}
	}
}

func TestAlignmentIgnoresTrailingSpaces(t *testing.T) {
	box := boxOf(6, 3)
	box.AlignX = 1
	box.AlignY = 0.5
	var l Layout
	l.Set([]rune("ab  "), box)
	if got, want := image.Pt(l.pens[0].x.Round(), l.pens[0].y), image.Pt(4*7, 13+11); got != want {
		t.Errorf("the text starts at %v, want %v", got, want)
	}
}
