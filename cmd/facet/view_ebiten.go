//go:build !headless

package main

import (
	"fmt"
	"image"
	"io"
	"path/filepath"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/facet3d/facet"
)

const viewKeys = `Drag: orbit   Right-drag or Shift-drag: pan   Wheel: zoom   R: reset the view
Left, Right: choose an animation   Space: pause   H: hide this text   Esc: quit`

// A viewer is the game behind the view command.
type viewer struct {
	*subject
	box        facet.Box
	home, free *facet.Camera // The first view, and the one that the mouse moves.
	active     *facet.Camera
	orbit      orbit
	cursor     image.Point

	paused, quiet bool
	recordMS      float64 // Smoothed over recent frames.
}

func view(o *options, _ io.Writer) error {
	s, err := open(o)
	if err != nil {
		return err
	}
	v := &viewer{subject: s, box: s.extent(), home: s.camera(), free: facet.NewCamera(o.width, o.height)}
	v.free.SetBackend(o.backend)
	v.active = v.home
	if s.clip == nil {
		v.chooseAnimation(1)
	}
	ebiten.SetWindowTitle(printable(filepath.Base(o.file)) + " - facet")
	ebiten.SetWindowSize(o.width, o.height)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	return ebiten.RunGame(v)
}

func (v *viewer) Update() error {
	switch pressed := inpututil.IsKeyJustPressed; {
	case pressed(ebiten.KeyEscape):
		return ebiten.Termination
	case pressed(ebiten.KeyR):
		v.active = v.home
	case pressed(ebiten.KeySpace):
		v.paused = !v.paused
	case pressed(ebiten.KeyH):
		v.quiet = !v.quiet
	case pressed(ebiten.KeyArrowRight):
		v.chooseAnimation(1)
	case pressed(ebiten.KeyArrowLeft):
		v.chooseAnimation(-1)
	}
	v.followMouse()
	if !v.paused {
		v.scene.Root.AnimationPlayer().Update(1 / float32(ebiten.TPS()))
	}
	return nil
}

// chooseAnimation steps through the file's animations.
func (v *viewer) chooseAnimation(step int) {
	if all := v.library.Animations; len(all) > 0 {
		v.clip = all[(slices.Index(all, v.clip)+step+len(all))%len(all)]
		v.pose(0)
	}
}

func (v *viewer) followMouse() {
	before := v.cursor
	v.cursor = image.Pt(ebiten.CursorPosition())
	right, down := float32(v.cursor.X-before.X)/float32(v.height), float32(v.cursor.Y-before.Y)/float32(v.height)
	held := func(b ebiten.MouseButton) bool {
		return v.cursor != before && inpututil.MouseButtonPressDuration(b) > 1
	}
	turning, panning := held(ebiten.MouseButtonLeft), held(ebiten.MouseButtonRight) || held(ebiten.MouseButtonMiddle)
	_, notches := ebiten.Wheel()
	if !turning && !panning && notches == 0 {
		return
	}
	if v.active == v.home {
		v.active, v.orbit = v.free, orbitFrom(v.home, v.box)
		v.free.SetFieldOfView(v.home.FieldOfView())
	}
	if panning || turning && ebiten.IsKeyPressed(ebiten.KeyShift) {
		v.orbit.pan(right, down, v.free.FieldOfView())
	} else if turning {
		v.orbit.turn(right, down)
	}
	v.orbit.zoom(notches, v.box.Size().Magnitude())
	v.orbit.place(v.free)
	fitDepth(v.free, v.box)
}

func (v *viewer) Draw(screen *ebiten.Image) {
	start := time.Now()
	v.active.Resize(v.width, v.height)
	v.draw(v.active)
	v.recordMS += (float64(time.Since(start))/1e6 - v.recordMS) / 8
	screen.DrawImage(v.active.ColorTexture(), nil)
	if !v.quiet {
		ebitenutil.DebugPrintAt(screen, v.status(), 8, 4)
		ebitenutil.DebugPrintAt(screen, viewKeys, 8, v.height-38)
	}
}

func (v *viewer) status() string {
	stats := v.active.Stats()
	text := fmt.Sprintf("%.0f FPS   %.2f ms recording   %d parts   %d triangles   %d draw calls",
		ebiten.ActualFPS(), v.recordMS, stats.Parts, stats.Triangles, stats.DrawCalls)
	if v.clip != nil {
		text += fmt.Sprintf("\nAnimation %+q   %.2f of %.2f s", v.clip.Name, v.scene.Root.AnimationPlayer().Playhead, v.clip.Length)
	}
	return text
}

func (v *viewer) Layout(width, height int) (int, int) {
	v.width, v.height = max(1, min(width, facet.MaxCameraSize)), max(1, min(height, facet.MaxCameraSize))
	return v.width, v.height
}
