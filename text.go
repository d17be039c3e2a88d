package facet

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/trimesh"
	"github.com/facet3d/facet/internal/typeset"
)

// Text writes on a mesh part whose texture coordinates span 0 to 1: a sign, a screen, a label. It paints
// its texture when it changes, and costs nothing in between. Like a mesh, it must not change while another
// goroutine draws it.
type Text struct {
	material *Material
	texture  *Texture
	canvas   *typeset.Canvas
	layout   typeset.Layout
	style    TextStyle

	text       string
	length     int // In characters.
	typewriter bool
	typed      int
}

// maxTextSide is the greatest width and height of a text's texture.
const maxTextSide = 4096

// NewText prepares a part of a model's mesh for writing on, with a texture so many pixels wide. Its
// height gives square pixels at the model's present scale; both must be from 1 to 4,096.
//
// The part gets a white clone of its material, so other parts keep their look. Other models of the same
// mesh show the same text. It is an error if the part's texture coordinates cover no area.
func NewText(model *Model, part *MeshPart, textureWidth int) (*Text, error) {
	extent, err := measureTextPart(model, part)
	if err != nil {
		return nil, err
	}
	height := max(math.Round(float64(textureWidth)*extent.Height/extent.Width), 1)
	if textureWidth < 1 || max(float64(textureWidth), height) > maxTextSide {
		return nil, fmt.Errorf("facet: %v: a text of %d×%.0f pixels: each side must be from 1 to %d", model, textureWidth, height, maxTextSide)
	}
	return newText(part, textureWidth, int(height)), nil
}

// NewTextAutoSize is [NewText] with a pixel of the texture for each of the camera's, were the part seen
// face on from as far as it now is, or as many as fit in 4,096.
func NewTextAutoSize(model *Model, part *MeshPart, camera *Camera) (*Text, error) {
	if camera == nil {
		misuse("NewTextAutoSize needs a camera")
	}
	extent, err := measureTextPart(model, part)
	if err != nil {
		return nil, err
	}
	depth := extent.Center.Distance(camera.WorldPosition()) // If it is out of view, as if the camera turned to it.
	if screen := camera.WorldToScreen(extent.Center).Abs(); max(screen.X, screen.Y) <= 1 {
		depth = screen.Z
	}
	density := float64(camera.pixelsPerUnit(depth))
	if limit := maxTextSide / max(extent.Width, extent.Height); !(density < limit) {
		density = limit
	}
	pixels := func(length float64) int { return max(int(math.Round(length*density)), 1) }
	return newText(part, pixels(extent.Width), pixels(extent.Height)), nil
}

// measureTextPart returns the size that a whole texture has in the world, on a part of a model.
func measureTextPart(model *Model, part *MeshPart) (trimesh.UVExtent, error) {
	if model == nil || model.mesh == nil || part == nil || !slices.Contains(model.mesh.MeshParts, part) {
		misuse("a text needs a model, and one of the parts of its mesh")
	}
	mesh := model.mesh
	mesh.checkParts()
	uvs := resized(slices.Clip(mesh.VertexUVs), len(mesh.VertexPositions), Vector2{})
	extent, ok := trimesh.MeasureUVs(mesh.VertexPositions, uvs, part.triangles(), model.worldTransform())
	if !ok {
		return extent, fmt.Errorf("facet: %v cannot hold text: its part has no area, in the world or in its texture coordinates", model)
	}
	return extent, nil
}

func newText(part *MeshPart, width, height int) *Text {
	black := Color{A: 1}
	t := &Text{
		material: NewMaterial("Text"), texture: &Texture{Name: "Text", WrapU: WrapClamp, WrapV: WrapClamp},
		canvas: typeset.NewCanvas(width, height),
	}
	if part.Material != nil {
		t.material = part.Material.Clone()
	}
	t.material.Texture = t.texture
	t.material.Color = white()
	t.material.UV = UVTransform{}
	t.material.UVSet = 0
	part.Material = t.material
	t.SetStyle(TextStyle{FGColor: white(), OutlineColor: black, ShadowColor: black})
	return t
}

// Texture returns what the text is painted on, which is the same all its life. Set its filter and
// mipmaps as any other's, and release it when the text is done with.
func (t *Text) Texture() *Texture { return t.texture }

// Text returns what is written, whether or not the typewriter has reached it.
func (t *Text) Text() string { return t.text }

// SetText changes what is written, and takes the typewriter back to the start. The same text again
// changes nothing. With arguments it is a format, as for fmt.Sprintf; without, it is taken as it is.
func (t *Text) SetText(format string, args ...any) {
	text := format
	if len(args) > 0 {
		text = fmt.Sprintf(text, args...)
	}
	if text != t.text {
		t.text = text
		t.typed = 0
		t.relayout()
	}
}

// Style returns the text's look.
func (t *Text) Style() TextStyle { return t.style }

// SetStyle changes the text's look. Unless the material is alpha-clipped or dithered, it becomes
// transparent if the background is, and otherwise takes TransparencyModeAuto.
func (t *Text) SetStyle(style TextStyle) {
	style.check()
	t.style = style
	if mode := &t.material.TransparencyMode; *mode != TransparencyModeAlphaClip && *mode != TransparencyModeDithered {
		*mode = TransparencyModeTransparent
		if style.BGColor.A >= 1 {
			*mode = TransparencyModeAuto
		}
	}
	t.relayout()
}

// relayout lays the whole text out, so that no word jumps to the next line while it is being typed.
func (t *Text) relayout() {
	characters := []rune(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(t.text, "\ufeff")))
	t.length = len(characters)
	t.layout.Set(characters, t.style.box(t.canvas.Image.Rect))
	t.paint()
}

func (t *Text) paint() {
	style := t.style.paintStyle()
	t.canvas.Paint(&t.layout, t.shown(), t.style.Cursor, &style)
	t.texture.Release()
	t.texture.image = &pipeline.Image{Source: t.canvas.Image} // A new one, since the old caches its mipmaps and GPU copy.
}

func (t *Text) shown() int {
	if t.typewriter {
		return t.typed
	}
	return t.length
}

func (t *Text) setTypewriter(on bool, index int) {
	before := t.shown()
	t.typewriter = on
	t.typed = min(max(index, 0), t.length)
	if t.shown() != before {
		t.paint()
	}
}

// TypewriterOn reports whether only the characters before the typewriter's index are shown.
func (t *Text) TypewriterOn() bool { return t.typewriter }

// SetTypewriterOn sets whether only the typed characters show. It is off by default.
func (t *Text) SetTypewriterOn(on bool) { t.setTypewriter(on, t.typed) }

// TypewriterIndex returns how many characters have been typed. Each rune is one, and so is a line's end.
func (t *Text) TypewriterIndex() int { return t.typed }

// SetTypewriterIndex sets how many characters have been typed, which is clamped to the text's length.
func (t *Text) SetTypewriterIndex(index int) { t.setTypewriter(t.typewriter, index) }

// AdvanceTypewriterIndex types n more characters, or takes some back, and reports whether that is all.
func (t *Text) AdvanceTypewriterIndex(n int) bool {
	t.SetTypewriterIndex(t.typed + min(n, t.length))
	return t.TypewriterFinished()
}

// FinishTypewriter types the rest.
func (t *Text) FinishTypewriter() { t.SetTypewriterIndex(t.length) }

// TypewriterFinished reports whether every character has been typed.
func (t *Text) TypewriterFinished() bool { return t.typed == t.length }

// A TextAlignment says where text sits between its margins.
type TextAlignment uint8

// The alignments: horizontal, then vertical.
const (
	TextAlignLeft TextAlignment = iota
	TextAlignCenter
	TextAlignRight

	TextAlignTop    = TextAlignLeft
	TextAlignBottom = TextAlignRight
)

// A TextStyle is the look of a [Text]. Start from [Text.Style]. Lengths are in the texture's pixels.
type TextStyle struct {
	Font    font.Face // Nil, the default, is a built-in ASCII face of 7×13 pixels.
	FGColor Color     // The letters. White by default.
	BGColor Color     // Transparent by default.

	AlignmentHorizontal, AlignmentVertical           TextAlignment
	MarginLeft, MarginRight, MarginTop, MarginBottom int
	LineHeightMultiplier                             float32 // Zero means 1.

	OutlineThickness int         // From 0, the default, to 64.
	OutlineColor     Color       // Black by default.
	ShadowOffset     image.Point // Right and down. Zero means no shadow.
	ShadowColor      Color       // Black by default.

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

// box returns the text box that the style gives in a texture.
func (s *TextStyle) box(bounds image.Rectangle) typeset.Box {
	f := typeset.Box{
		Face:   s.Font,
		Area:   image.Rectangle{Min: image.Pt(s.MarginLeft, s.MarginTop), Max: bounds.Max.Sub(image.Pt(s.MarginRight, s.MarginBottom))},
		AlignX: float32(s.AlignmentHorizontal) / 2, AlignY: float32(s.AlignmentVertical) / 2,
		LineSpacing: cmp.Or(float32(finiteOrZero(s.LineHeightMultiplier)), 1),
	}
	if f.Face == nil {
		f.Face = basicfont.Face7x13
	}
	return f
}

func (s *TextStyle) paintStyle() typeset.Style {
	clamped := func(c Color) typeset.Color {
		return typeset.Color{R: saturate(c.R), G: saturate(c.G), B: saturate(c.B), A: saturate(c.A)}
	}
	return typeset.Style{
		Background: clamped(s.BGColor), Shadow: clamped(s.ShadowColor), Outline: clamped(s.OutlineColor), Fill: clamped(s.FGColor),
		ShadowOffset: s.ShadowOffset, OutlineWidth: s.OutlineThickness,
	}
}
