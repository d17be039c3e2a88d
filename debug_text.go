package facet

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"time"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/space"
)

// The size of a character of debug text, in pixels.
const (
	DebugTextWidth  = 7
	DebugTextHeight = 13
)

// The font has printable ASCII, and in the place of DEL the stand-in for any other character.
const firstGlyph, lastGlyph = ' ', 0x7f

// DrawText writes on a camera's picture, over everything, on a dark backing. The top left corner is at
// (x, y), in pixels from the picture's own. A newline starts a line, and any other character outside
// printable ASCII shows as a stand-in.
func (d *Debugger) DrawText(camera *Camera, x, y int, text string, color Color) {
	if d.printer == nil {
		d.printer = newPrinter()
	}
	p, f := d.printer, camera.ensureState()
	p.layOut(image.Pt(x, y), text, image.Rect(0, 0, camera.width, camera.height))
	if len(p.indices) > 0 {
		p.place(camera, color)
		f.target.Draw(&p.frame, f.pipeline.Run(&p.frame))
	}
}

// A printer turns text into a frame with a quad for each character.
type printer struct {
	ink      Material
	vertices pipeline.Attributes // In pixels from the picture's centre, with Y up.
	indices  []uint32
	geometry pipeline.Geometry
	builder  pipeline.Builder
	frame    pipeline.Frame
}

func newPrinter() *printer {
	atlas := image.NewRGBA(image.Rect(0, 0, (lastGlyph-firstGlyph+1)*DebugTextWidth, DebugTextHeight))
	draw.Draw(atlas, atlas.Rect, image.NewUniform(color.RGBA{A: 153}), image.Point{}, draw.Src)
	pen := font.Drawer{Dst: atlas, Src: image.White, Face: basicfont.Face7x13, Dot: fixed.P(0, basicfont.Face7x13.Ascent)}
	for glyph := firstGlyph; glyph < lastGlyph; glyph++ {
		pen.DrawString(string(glyph))
	}
	pen.DrawString("\ufffd")
	return &printer{ink: Material{Texture: NewTexture(atlas), Shadeless: true, TransparencyMode: TransparencyModeTransparent}}
}

// layOut makes the quads of the characters that are in the picture.
func (p *printer) layOut(start image.Point, text string, picture image.Rectangle) {
	p.vertices.Positions = p.vertices.Positions[:0]
	p.vertices.UVs = p.vertices.UVs[:0]
	p.indices = p.indices[:0]
	at := start
	for _, glyph := range text {
		if glyph == '\n' {
			at = image.Pt(start.X, at.Y+DebugTextHeight)
			continue
		}
		if glyph < firstGlyph || glyph > lastGlyph {
			glyph = lastGlyph
		}
		if image.Rect(0, 0, DebugTextWidth, DebugTextHeight).Add(at).Overlaps(picture) {
			p.addQuad(glyph, float32(at.X)-float32(picture.Dx())/2, float32(picture.Dy())/2-float32(at.Y))
		}
		at.X += DebugTextWidth
	}
}

func (p *printer) addQuad(glyph rune, left, top float32) {
	n := uint32(len(p.vertices.Positions))
	for _, corner := range [...]Vector2{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}} {
		p.vertices.Positions = append(p.vertices.Positions, NewVector3(left+corner.X*DebugTextWidth, top+(corner.Y-1)*DebugTextHeight, 0))
		p.vertices.UVs = append(p.vertices.UVs, Vector2{X: (float32(glyph-firstGlyph) + corner.X) / (lastGlyph - firstGlyph + 1), Y: corner.Y})
	}
	p.indices = append(p.indices, n, n+1, n+2, n, n+2, n+3)
}

// place stands the quads in front of the camera's own lens: with another, the Kage back end would
// convert the picture's depth.
func (p *printer) place(camera *Camera, color Color) {
	p.builder.Build(&p.geometry, &p.vertices, pipeline.Triangles, p.indices)
	depth := camera.near + min((camera.far-camera.near)/2, max(copySign(camera.near, 1), 1))
	pixel := 1 / camera.pixelsPerUnit(depth)
	world := space.Affine{X: Vector3{X: pixel}, Y: Vector3{Y: pixel}, Z: Vector3{Z: pixel}, Origin: Vector3{Z: -depth}}
	p.frame.Projection = camera.projection().Supersampled(camera.samples())
	p.frame.Eye = space.Identity()
	p.frame.NoDepthTest = true
	p.frame.Projection.Snap = 0
	p.frame.Surfaces = append(p.frame.Surfaces[:0], p.ink.surface(false))
	p.frame.Items = append(p.frame.Items[:0], pipeline.Item{Geometry: &p.geometry, World: world, Color: [4]float32{color.R, color.G, color.B, color.A}})
}

func (d *Debugger) drawStats(camera *Camera) {
	d.clock.tick(time.Now())
	s := camera.Stats()
	text := fmt.Sprintf("%.1f ms a frame\n%d parts\n%d triangles\n%d vertices\n%d draw calls",
		d.clock.period.Seconds()*1000, s.Parts, s.Triangles, s.Vertices, s.DrawCalls)
	d.DrawText(camera, 0, 0, text, cmp.Or(d.Color, white()))
}

// A frameClock measures the time between its ticks, smoothed over about the last eight.
type frameClock struct {
	last   time.Time
	period time.Duration
}

func (c *frameClock) tick(now time.Time) {
	// After a long gap the statistics were switched off, which says nothing about frames.
	if gap := now.Sub(c.last); gap < 2*time.Second {
		c.period = cmp.Or(c.period, gap)
		c.period += (gap - c.period) / 8
	}
	c.last = now
}
