//go:build !headless

package facet

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/facet3d/facet/internal/kage"
)

const defaultBackend = BackendKage

func (c *Camera) newTarget() target {
	if c.backend == BackendCPU {
		return &uploadingTarget{target: c.newCPUTarget()}
	}
	return kage.NewTarget(c.width, c.height)
}

// ColorTexture returns the picture, for the game to draw. The camera owns it, and replaces it on
// Resize. On the CPU back end each call uploads the picture as it is then.
func (c *Camera) ColorTexture() *ebiten.Image {
	return c.loaded().target.(interface{ Color() *ebiten.Image }).Color()
}

// An uploadingTarget is a picture in main memory that can be copied to the graphics card.
type uploadingTarget struct {
	target
	uploaded *ebiten.Image // Nil until asked for.
}

func (t *uploadingTarget) Color() *ebiten.Image {
	picture := t.Image()
	if t.uploaded == nil {
		t.uploaded = ebiten.NewImageWithOptions(picture.Rect, &ebiten.NewImageOptions{Unmanaged: true})
	}
	t.uploaded.WritePixels(picture.Pix)
	return t.uploaded
}

func (t *uploadingTarget) Release() {
	if t.uploaded != nil {
		t.uploaded.Deallocate()
	}
}
