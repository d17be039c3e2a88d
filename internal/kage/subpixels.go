//go:build !headless

package kage

import (
	"runtime"
	"sync/atomic"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/facet3d/facet/internal/pipeline"
)

// knownSubpixels is 0 until Ebitengine has chosen a graphics library. It is a memo, because asking takes
// a lock that Ebitengine holds while it draws.
var knownSubpixels atomic.Int32

// Subpixels returns the subpixel grid of the GPU in use. Before the game starts it returns OpenGL's,
// which is never finer than another library's.
func Subpixels() int {
	if known := knownSubpixels.Load(); known != 0 {
		return int(known)
	}
	var info ebiten.DebugInfo
	ebiten.ReadDebugInfo(&info)
	library := pipeline.OpenGL
	switch info.GraphicsLibrary {
	case ebiten.GraphicsLibraryDirectX:
		library = pipeline.Direct3D
	case ebiten.GraphicsLibraryMetal:
		library = pipeline.Metal
	}
	subpixels := pipeline.GPUSubpixels(runtime.GOOS, runtime.GOARCH, library)
	if info.GraphicsLibrary != ebiten.GraphicsLibraryUnknown {
		knownSubpixels.Store(int32(subpixels))
	}
	return subpixels
}
