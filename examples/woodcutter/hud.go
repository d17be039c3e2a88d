package main

import (
	"errors"
	"image/png"
	"math"

	"github.com/facet3d/facet"
	"golang.org/x/image/font/inconsolata"
)

const iconSize = 56 // In pixels.

// A hud is the display of resources, time and hints. It is made of flat models just in front of the
// camera, so it needs no second picture and shows in the headless build too.
type hud struct {
	root                            *facet.Node // Its units are pixels, from the top left.
	icons                           map[string]*facet.Model
	wood, apples, clock, news, hint *facet.Text
	newsLeft                        float32 // Seconds.
	shown                           hudState
	err                             error // What went wrong in making it.
}

// A hudState is all that the HUD's persistent text depends on.
type hudState struct {
	wood, apples, seconds int
	armed, felled         bool
}

func newHUD(camera *facet.Camera) (*hud, error) {
	h := &hud{root: facet.NewNode("HUD"), icons: map[string]*facet.Model{}, shown: hudState{seconds: -1}}
	depth := 1.05 * camera.Near()
	corner := camera.ScreenToWorldPixels(0, 0, depth)
	pixel := corner.Distance(camera.ScreenToWorldPixels(screenWidth, 0, depth)) / screenWidth
	camera.AddChildren(h.root)
	h.root.SetWorldPositionVec(corner)
	h.root.SetLocalScale(pixel, pixel, pixel)

	h.icon(wood, 42, 40)
	h.icon(apple, 42, 96)
	h.icon("clock", screenWidth-110, 40)
	h.wood = h.label(176, 42, 200, 40, facet.TextAlignLeft)
	h.apples = h.label(176, 98, 200, 40, facet.TextAlignLeft)
	h.clock = h.label(screenWidth-42, 42, 72, 40, facet.TextAlignLeft)
	h.news = h.label(screenWidth/2, 150, 800, 40, facet.TextAlignCenter)
	h.hint = h.label(screenWidth/2, screenHeight-48, 920, 80, facet.TextAlignCenter)
	return h, h.err
}

// panel adds a rectangle, by its centre and size.
func (h *hud) panel(x, y, width, height float32) (*facet.Model, *facet.MeshPart) {
	mesh := facet.NewQuadMesh(width, height)
	material := mesh.Material()
	material.Shadeless = true
	material.Fogless = true
	material.TransparencyMode = facet.TransparencyModeTransparent
	panel := facet.NewModel("Panel", mesh)
	panel.SetRenderMask(facet.RenderMaskAll)
	panel.SetLocalPosition(x, -y, 0)
	h.root.AddChildren(panel)
	return panel, mesh.MeshParts[0]
}

func (h *hud) icon(name string, x, y float32) {
	file, err := assets.Open("assets/" + name + ".png")
	if err != nil {
		h.err = err
		return
	}
	picture, err := png.Decode(file)
	h.err = errors.Join(h.err, err, file.Close())
	if err != nil {
		return
	}
	panel, part := h.panel(x, y, iconSize, iconSize)
	part.Material.Texture = facet.NewTexture(picture)
	h.icons[name] = panel
}

// label adds a panel of text, whose texels are two pixels wide.
func (h *hud) label(x, y, width, height float32, alignment facet.TextAlignment) *facet.Text {
	panel, part := h.panel(x, y, width, height)
	text, err := facet.NewText(panel, part, int(width)/2)
	h.err = errors.Join(h.err, err)
	if err != nil {
		return nil
	}
	style := text.Style()
	style.Font = inconsolata.Bold8x16
	style.AlignmentHorizontal = alignment
	style.AlignmentVertical = facet.TextAlignCenter
	style.MarginLeft = 1
	style.OutlineThickness = 1
	style.OutlineColor = facet.NewColor(0.2, 0.13, 0.1, 1)
	text.SetStyle(style)
	return text
}

// announce shows some news for a while.
func (h *hud) announce(format string, args ...any) {
	h.news.SetText(format, args...)
	h.newsLeft = 2
}

// bounce swells a resource's icon for a moment.
func (h *hud) bounce(resource string) { h.icons[resource].SetLocalScale(1.4, 1.4, 1) }

func (h *hud) update(g *game) {
	for _, icon := range h.icons {
		icon.SetLocalScaleVec(icon.LocalScale().Lerp(vec(1, 1, 1), 0.15))
	}
	h.newsLeft -= dt
	if h.newsLeft <= 0 {
		h.news.SetText("")
	}
	now := hudState{g.bag[wood], g.bag[apple], int(math.Ceil(float64(g.timeLeft))), g.hero.armed, g.felled > 0}
	if now == h.shown {
		return
	}
	h.shown = now
	h.wood.SetText("%d / %d", now.wood, woodWanted)
	h.apples.SetText("%d", now.apples)
	h.clock.SetText("%d", now.seconds)
	switch {
	case g.won():
		h.hint.SetText("%d logs from %d trees: a warm winter!\nEnter plays again.", now.wood, g.felled)
	case g.over():
		h.hint.SetText("%d logs short. Line the trees up!\nEnter tries again.", woodWanted-now.wood)
	case !now.armed:
		h.hint.SetText("Fetch the axe from the top of the stairs.\nWASD walks, and the arrows turn.")
	case !now.felled:
		h.hint.SetText("Space chops. One tree can fell the next.\nEach apple buys a second.")
	default:
		h.hint.SetText("")
	}
}
