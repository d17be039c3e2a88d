package debugdraw

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/space"
)

// The size of a glyph, in pixels.
const GlyphWidth, GlyphHeight = 7, 13

// The font has printable ASCII, and in the place of DEL the replacement for any other character.
const (
	firstGlyph, lastGlyph = ' ', 0x7f
	glyphCount            = lastGlyph - firstGlyph + 1
)

// A Text turns a string into a frame with a quad for each character, textured from a glyph atlas.
type Text struct {
	vertices pipeline.Attributes // In pixels from the picture's centre, with Y up.
	indices  []uint32
	geometry pipeline.Geometry
	builder  pipeline.Builder
	frame    pipeline.Frame
}

// GlyphAtlas returns the font in one row, white on a dark backing.
func GlyphAtlas() image.Image {
	atlas := image.NewRGBA(image.Rect(0, 0, glyphCount*GlyphWidth, GlyphHeight))
	draw.Draw(atlas, atlas.Rect, image.NewUniform(color.RGBA{A: 153}), image.Point{}, draw.Src)
	drawer := font.Drawer{Dst: atlas, Src: image.White, Face: basicfont.Face7x13, Dot: fixed.P(0, basicfont.Face7x13.Ascent)}
	for glyph := firstGlyph; glyph < lastGlyph; glyph++ {
		drawer.DrawString(string(glyph))
	}
	drawer.DrawString("\ufffd")
	return atlas
}

// NewText returns a text that is drawn with a surface, whose image is a GlyphAtlas.
func NewText(surface pipeline.Surface) *Text {
	return &Text{frame: pipeline.Frame{Eye: space.Identity(), NoDepthTest: true, Surfaces: []pipeline.Surface{surface}}}
}

// Layout makes the quads of the characters that fall in a picture, and reports whether there are any.
func (t *Text) Layout(text string, topLeft image.Point, picture image.Rectangle) bool {
	t.vertices.Positions = t.vertices.Positions[:0]
	t.vertices.UVs = t.vertices.UVs[:0]
	t.indices = t.indices[:0]
	at := topLeft
	for _, glyph := range text {
		if glyph == '\n' {
			at = image.Pt(topLeft.X, at.Y+GlyphHeight)
			continue
		}
		if glyph < firstGlyph || glyph > lastGlyph {
			glyph = lastGlyph
		}
		if image.Rect(0, 0, GlyphWidth, GlyphHeight).Add(at).Overlaps(picture) {
			t.addQuad(glyph, float32(at.X)-float32(picture.Dx())/2, float32(picture.Dy())/2-float32(at.Y))
		}
		at.X += GlyphWidth
	}
	return len(t.indices) > 0
}

func (t *Text) addQuad(glyph rune, left, top float32) {
	n := uint32(len(t.vertices.Positions))
	for _, corner := range [...]geom.Vector2{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}} {
		t.vertices.Positions = append(t.vertices.Positions, geom.NewVector3(left+corner.X*GlyphWidth, top+(corner.Y-1)*GlyphHeight, 0))
		t.vertices.UVs = append(t.vertices.UVs, geom.Vector2{X: (float32(glyph-firstGlyph) + corner.X) / glyphCount, Y: corner.Y})
	}
	t.indices = append(t.indices, n, n+1, n+2, n, n+2, n+3)
}

// Frame returns the last layout, standing in front of a camera. It takes the camera's own projection:
// with another, the Kage back end would convert the picture's depth.
func (t *Text) Frame(p pipeline.Projection, c Color) *pipeline.Frame {
	t.builder.Build(&t.geometry, &t.vertices, pipeline.Triangles, t.indices)
	depth := p.Near + min((p.Far-p.Near)/2, max(float32(math.Abs(float64(p.Near))), 1))
	pixel := p.PixelSize() / p.PixelsPerUnit
	if !p.Orthographic {
		pixel *= depth
	}
	world := space.Affine{X: geom.Vector3{X: pixel}, Y: geom.Vector3{Y: pixel}, Z: geom.Vector3{Z: pixel}, Origin: geom.Vector3{Z: -depth}}
	p.Snap = 0
	t.frame.Projection = p
	t.frame.Items = append(t.frame.Items[:0], pipeline.Item{Geometry: &t.geometry, World: world, Color: [4]float32{c.R, c.G, c.B, c.A}})
	return &t.frame
}
