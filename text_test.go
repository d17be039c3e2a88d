package facet_test

import (
	"image"
	"math"
	"strings"
	"testing"

	"golang.org/x/image/font/basicfont"

	"github.com/facet3d/facet"
)

// blockFace has a solid block of 6×6 for each letter, at the top left of a cell of 8×8.
var blockFace = &basicfont.Face{
	Advance: 8, Width: 6, Height: 8, Ascent: 6, Mask: image.Opaque,
	Ranges: []basicfont.Range{{Low: ' ', High: 0x100}},
}

// sign fills the studio's picture with a text of 64×64, in red blocks.
func (s *studio) sign(change func(*facet.TextStyle)) *facet.Text {
	s.only()
	model := s.add(square(flat(green), 2, -2))
	text, err := facet.NewText(model, model.Mesh().MeshParts[0], 64)
	if err != nil {
		s.Fatal(err)
	}
	style := text.Style()
	style.Font, style.FGColor = blockFace, red
	change(&style)
	text.SetStyle(style)
	return text
}

// wantCells checks which of the picture's 8×8 cells hold a block. Rows are parted by slashes.
func (p picture) wantCells(want string) {
	p.t.Helper()
	var rows []string
	for y := 2; y < 64; y += 8 {
		row := []byte("        ")
		for x := range row {
			if p.has(8*x+2, y, red) {
				row[x] = '#'
			}
		}
		rows = append(rows, strings.TrimRight(string(row), " "))
	}
	if got := strings.TrimRight(strings.Join(rows, "/"), "/"); got != want {
		p.t.Errorf("the cells are %q, want %q", got, want)
	}
}

func TestTextWraps(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		text := s.sign(func(*facet.TextStyle) {})
		for written, want := range map[string]string{
			"":                       "",
			"one four two":           "### ####/###",
			"one three":              "###/#####",
			"a unforgettable b":      "#/########/##### #",
			"eighteen   a":           "########/#",
			"a\n\nb\n":               "#//#",
			"\ufeffa\r\n\r\nb\rc":    "#//#/#",
			"a\tb":                   "#   #",
			"about 10\u00a0m":        "#####/## #",
			"né 5%":                  "## ##",
			strings.Repeat("a", 1e5): strings.Repeat("########/", 7) + "########",
		} {
			text.SetText(written)
			s.shoot().wantCells(want)
		}
	})
}

func TestTextIsAlignedWithinItsMargins(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		// The margins leave 2 to 60 across and 8 to 48 down, for a cell 8 wide and a line 6 high.
		for across, x := range map[facet.TextAlignment]int{facet.TextAlignLeft: 2, facet.TextAlignCenter: 27, facet.TextAlignRight: 52} {
			for down, y := range map[facet.TextAlignment]int{facet.TextAlignTop: 8, facet.TextAlignCenter: 25, facet.TextAlignBottom: 42} {
				s.sign(func(style *facet.TextStyle) {
					style.MarginLeft, style.MarginRight, style.MarginTop, style.MarginBottom = 2, 4, 8, 16
					style.AlignmentHorizontal, style.AlignmentVertical, style.BGColor = across, down, blue
				}).SetText("a ")
				s.shoot().wantOnly(image.Rect(x, y, x+6, y+6), red, blue)
			}
		}
		s.sign(func(style *facet.TextStyle) { style.LineHeightMultiplier = 2 }).SetText("a\nb")
		s.shoot().wantCells("#//#")
	})
}

func TestTextLiesOverItsOutlineAndThatOverItsShadow(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		shade := facet.NewColor(0, 0, 1, 0.6)
		s.sign(func(style *facet.TextStyle) {
			style.MarginLeft, style.MarginTop, style.OutlineThickness, style.OutlineColor = 10, 10, 2, green
			style.ShadowOffset, style.ShadowColor = image.Pt(5, 3), shade
		}).SetText("a")
		s.shoot().wantArea(image.Rect(10, 10, 16, 16), red).
			wantArea(image.Rect(8, 9, 10, 17), green).wantArea(image.Rect(9, 16, 17, 18), green).want(17, 12, green).want(12, 8, green).
			want(7, 12, empty).want(12, 7, empty).want(8, 8, empty). // The corners are round.
			wantArea(image.Rect(18, 12, 23, 20), shade).want(23, 15, empty).want(16, 20, shade).want(16, 21, empty)
	})
}

func TestTheTypewriterRevealsTextWhereItWillStay(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		text := s.sign(func(style *facet.TextStyle) { style.Cursor = "_" })
		text.SetTypewriterOn(true)
		text.SetText("né %s", "longer")
		s.shoot().wantCells("#")
		if text.AdvanceTypewriterIndex(4) || text.TypewriterFinished() {
			s.Error("it has finished after 4 of 9 characters")
		}
		text.SetText("né longer")
		s.shoot().wantCells("##/##")
		text.SetTypewriterOn(false)
		s.shoot().wantCells("##/#######")
		text.SetTypewriterOn(true)
		if !text.AdvanceTypewriterIndex(math.MaxInt) || text.TypewriterIndex() != 9 {
			s.Errorf("it has stopped at %d, want 9", text.TypewriterIndex())
		}
		text.SetText("new")
		s.shoot().wantCells("#")
		text.FinishTypewriter()
		s.shoot().wantCells("####")
	})
}

func TestTextLeavesOtherPartsWithItsMaterialAlone(t *testing.T) {
	onEachBackend(t, func(s *studio) {
		shared := flat(green)
		model := s.add(square(shared, 1, -2))
		s.add(square(shared, 3, -3))
		text, err := facet.NewText(model, model.Mesh().MeshParts[0], 32)
		if err != nil {
			s.Fatal(err)
		}
		text.SetStyle(facet.TextStyle{Font: blockFace, FGColor: red})
		text.SetText("a")
		s.shoot().wantOnly(image.Rect(16, 16, 22, 22), red, green)
	})
}

func TestATextsTextureHasSquarePixels(t *testing.T) {
	model, camera := facet.NewModel("sign", square(nil, 1, 0)), facet.NewCamera(64, 64)
	part := model.Mesh().MeshParts[0]
	camera.SetFieldOfView(90)
	model.SetLocalScale(2, 0.5, 1)
	wantSize := func(want image.Point) func(*facet.Text, error) {
		return func(text *facet.Text, err error) {
			if err != nil || text.Texture().Image().Bounds().Size() != want {
				t.Errorf("got the error %v, or not a texture of %v", err, want)
			}
		}
	}
	wantSize(image.Pt(100, 25))(facet.NewText(model, part, 100))
	for _, position := range []facet.Vector3{vec(0, 0, -4), vec(3, 0, -4), vec(4, 0, 0)} {
		model.SetLocalPositionVec(position)
		wantSize(image.Pt(32, 8))(facet.NewTextAutoSize(model, part, camera))
	}
	model.SetLocalPosition(0, 0, 0)
	wantSize(image.Pt(4096, 1024))(facet.NewTextAutoSize(model, part, camera))

	_, err := facet.NewText(model, part, 5000)
	wantError(t, err, "sign", "5000×1250")
	model.Mesh().VertexUVs = nil
	_, err = facet.NewText(model, part, 64)
	wantError(t, err, "sign", "texture coordinates")
	wantPanic(t, "parts of its mesh", func() { _, _ = facet.NewText(model, &facet.MeshPart{}, 64) })
}
