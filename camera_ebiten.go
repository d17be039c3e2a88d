package facet

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/facet3d/facet/internal/kage"
)

func newKageTarget(width, height int) target { return kage.NewTarget(width, height) }

// ColorTexture returns the picture, for the game to draw. The camera owns it, and replaces it on Resize.
func (c *Camera) ColorTexture() *ebiten.Image { return c.loaded().target.(*kage.Target).Color() }
