package facet

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/typeset"
)

// Text writes on a mesh part whose texture coordinates span 0 to 1: a sign, a screen, a label. It paints
// its texture when it changes, and costs nothing in between. Like a mesh, it must not change while another
// goroutine draws it.
type Text struct {
	material *Material
	texture  *Texture
	page     *typeset.Page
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
	sheet, err := measureSheet(model, part)
	if err != nil {
		return nil, err
	}
	height := max(math.Round(float64(textureWidth)*sheet.height/sheet.width), 1)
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
	sheet, err := measureSheet(model, part)
	if err != nil {
		return nil, err
	}
	depth := sheet.centre.Distance(camera.WorldPosition()) // If it is out of view, as if the camera turned to it.
	if seen := camera.WorldToScreen(sheet.centre).Abs(); max(seen.X, seen.Y) <= 1 {
		depth = seen.Z
	}
	density := float64(camera.pixelsPerUnit(depth))
	if most := maxTextSide / max(sheet.width, sheet.height); !(density < most) {
		density = most
	}
	pixels := func(length float64) int { return max(int(math.Round(length*density)), 1) }
	return newText(part, pixels(sheet.width), pixels(sheet.height)), nil
}

// A textSheet is where a whole texture lies in the world.
type textSheet struct {
	width, height float64
	centre        Vector3
}

// measureSheet averages how far a unit of U and of V reach on each triangle, by its share of the texture.
func measureSheet(model *Model, part *MeshPart) (sheet textSheet, err error) {
	if model == nil || model.mesh == nil || part == nil || !slices.Contains(model.mesh.MeshParts, part) {
		misuse("a text needs a model, and one of the parts of its mesh")
	}
	mesh := model.mesh
	world := model.worldTransform()
	mesh.checkParts()
	uvs := resized(slices.Clip(mesh.VertexUVs), len(mesh.VertexPositions), Vector2{})
	var total float64
	for corners := range slices.Chunk(part.triangles(), 3) {
		a := mesh.VertexPositions[corners[0]]
		b := mesh.VertexPositions[corners[1]]
		c := mesh.VertexPositions[corners[2]]
		ab := world.Direction(b.Sub(a))
		ac := world.Direction(c.Sub(a))
		s := uvs[corners[1]].Sub(uvs[corners[0]])
		t := uvs[corners[2]].Sub(uvs[corners[0]])
		if area := math.Abs(float64(s.X*t.Y - s.Y*t.X)); area > 0 {
			total += area
			sheet.width += float64(ab.Scale(t.Y).Sub(ac.Scale(s.Y)).Magnitude())
			sheet.height += float64(ac.Scale(s.X).Sub(ab.Scale(t.X)).Magnitude())
			sheet.centre = sheet.centre.Lerp(world.Point(a.Add(b).Add(c).Scale(1.0/3)), float32(area/total))
		}
	}
	sheet.width = sheet.width / total
	sheet.height = sheet.height / total
	if size := sheet.width * sheet.height; !(0 < size && size <= math.MaxFloat64) {
		return sheet, fmt.Errorf("facet: %v cannot hold text: its part has no area, in the world or in its texture coordinates", model)
	}
	return sheet, nil
}

func newText(part *MeshPart, width, height int) *Text {
	black := Color{A: 1}
	t := &Text{
		material: NewMaterial("Text"), texture: &Texture{Name: "Text", WrapU: WrapClamp, WrapV: WrapClamp},
		page: typeset.NewPage(width, height),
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
		t.text, t.typed = text, 0
		t.set()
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
	t.set()
}

// set lays the whole text out, so that no word jumps to the next line while it is being typed.
func (t *Text) set() {
	characters := []rune(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(t.text, "\ufeff")))
	t.length = len(characters)
	t.layout.Set(characters, t.style.frame(t.page.Picture.Rect))
	t.paint()
}

func (t *Text) paint() {
	inks := t.style.inks()
	t.page.Paint(&t.layout, t.shown(), t.style.Cursor, &inks)
	t.texture.Release()
	t.texture.image = &pipeline.Image{Source: t.page.Picture} // A new one, since it keeps what it has derived.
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

// SetTypewriterOn sets whether only the typed characters show. It is off at first.
func (t *Text) SetTypewriterOn(on bool) { t.setTypewriter(on, t.typed) }

// TypewriterIndex returns how many characters have been typed. Each rune is one, and so is a line's end.
func (t *Text) TypewriterIndex() int { return t.typed }

// SetTypewriterIndex sets how many characters have been typed, which is held within the text.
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
