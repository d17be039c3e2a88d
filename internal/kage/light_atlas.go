//go:build !headless

package kage

import (
	"image"
	"unsafe"
	"weak"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/facet3d/facet/internal/envmap"
	"github.com/facet3d/facet/internal/pipeline"
)

// A lightAtlas is the one image that a draw call can spare for a frame's lighting: the environment, and below it the
// shadow maps.
type lightAtlas struct {
	image       *ebiten.Image // Or nil.
	environment weak.Pointer[envmap.Map]
}

// shadowTop returns the first row of a frame's shadow maps.
func shadowTop(frame *pipeline.Frame) int {
	if frame.Lights.Environment.Map == nil {
		return 0
	}
	return envmap.Height
}

// update uploads a frame's shadows, and its environment unless that is there already.
func (a *lightAtlas) update(frame *pipeline.Frame) {
	environment := frame.Lights.Environment.Map
	var environmentArea, shadowArea image.Rectangle
	if environment != nil {
		environmentArea = image.Rect(0, 0, envmap.Width, envmap.Height)
	}
	if s := frame.Shadows; s != nil {
		shadowArea = image.Rect(0, 0, s.Width/2, len(s.Depths)/s.Width).Add(image.Pt(0, shadowTop(frame)))
	}
	bounds := environmentArea.Union(shadowArea)
	if bounds.Empty() {
		return
	}
	if a.image == nil || !bounds.In(a.image.Bounds()) || frame.Shadows != nil && bounds != a.image.Bounds() {
		a.release()
		a.image = newRenderTarget(bounds)
	}
	if environment != a.environment.Value() {
		a.environment = weak.Make(environment)
		if environment != nil {
			a.write(environmentArea, environment.Texels)
		}
	}
	if s := frame.Shadows; s != nil {
		// A texel holds two depths. Every processor that Ebitengine runs on is little-endian, as the shader expects.
		a.write(shadowArea, unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s.Depths))), 2*len(s.Depths)))
	}
}

func (a *lightAtlas) write(area image.Rectangle, texels []byte) {
	dst := a.image
	if area != dst.Bounds() {
		dst = dst.SubImage(area).(*ebiten.Image)
	}
	dst.WritePixels(texels)
}

func (a *lightAtlas) release() {
	if a.image != nil {
		a.image.Deallocate()
	}
	*a = lightAtlas{}
}
