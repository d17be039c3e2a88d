//go:build !headless

package gametest

import (
	"testing"
	_ "unsafe" // For go:linkname.

	"github.com/hajimehoshi/ebiten/v2"
)

//go:linkname maxImageSize github.com/hajimehoshi/ebiten/v2/internal/atlas.maxSize
var maxImageSize int

// LimitImageSize makes the GPU a small one until the test ends: Ebitengine reports that side as its
// limit, and panics at a larger image. It has no setting for this, so its own variable is changed.
func LimitImageSize(t *testing.T, side int) {
	was := maxImageSize
	maxImageSize = side
	t.Cleanup(func() { maxImageSize = was })
	if got := ebiten.MaxImageSize(); got != side {
		t.Fatalf("Ebitengine's limit is still %d: its variable has moved", got)
	}
}
