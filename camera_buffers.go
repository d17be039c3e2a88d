package facet

import (
	"image"

	"github.com/facet3d/facet/internal/pipeline"
)

// NormalImage returns the normals of the solid surfaces, as [Camera.Image] does the picture. They are
// drawn only while RenderNormals is on. A pixel holds (n + 1)/2, for a normal n in the camera's space
// before any normal map, and is transparent where there is nothing.
func (c *Camera) NormalImage() *image.RGBA { return c.normalTarget().Image() }

func (c *Camera) normalTarget() target {
	f := c.ensureState()
	if f.normals == nil {
		f.normals = c.newTarget()
	}
	return f.normals
}

// drawNormals draws the frame's solid items once more, in the colours of their normals.
func (f *renderState) drawNormals(frame *pipeline.Frame) {
	solid := frame.Items[:0]
	for _, item := range frame.Items {
		if frame.Surfaces[item.Surface].Pass != pipeline.Blended {
			solid = append(solid, item)
		}
	}
	clear(frame.Items[len(solid):])
	frame.Items = solid
	frame.Shadows = nil
	for i := range frame.Surfaces {
		s := &frame.Surfaces[i]
		s.Params = nil
		s.Normals = true
		s.Effects = s.Effects&^pipeline.DepthOnly | pipeline.Fogless | pipeline.AlphaOnly
	}
	f.stats.DrawCalls += f.normals.Draw(frame, f.pipeline.Run(frame))
}

// An AccumulationMode says where the earlier frames go.
type AccumulationMode uint8

// The accumulation modes.
const (
	AccumulateAbove AccumulationMode = iota // Over the picture: everything that moves is smeared.
	AccumulateBelow                         // Under it: things leave trails on a transparent background.
)

// Accumulate mixes into the picture a share, from 0 to 1, of what it was after the last call. Call it
// once a frame, after the renders that should leave trails. A share of 0 starts afresh.
func (c *Camera) Accumulate(mode AccumulationMode, share float32) {
	c.ensureState().target.Accumulate(mode == AccumulateBelow, saturate(share))
}
