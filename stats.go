package facet

import (
	"fmt"
	"time"
)

// FrameStats counts a camera's work since it was last cleared.
type FrameStats struct {
	Parts     int // Mesh parts of the models in view.
	Triangles int // Those left to draw, after culling and clipping.
	Vertices  int // Their vertices.
	DrawCalls int // Calls to Ebitengine that draw, over all passes. None on the CPU back end.

	OccludedParts     int // Those of the Parts that occlusion culling found hidden.
	OccluderTriangles int // Drawn to find them.
	Lights            int // That reach the view, but for ambient ones and those of light groups.
	ShadowMaps        int // That were read, with one for each cascade.
	ShadowTexels      int // That had to be drawn again. It is 0 while the cache serves.
	ShadowTriangles   int // Drawn into those.

	// These are the times of the stages. On the Kage back end they are the processor's, and not the graphics card's.
	CullTime      time.Duration // Finding and posing what is in view.
	OcclusionTime time.Duration
	LightTime     time.Duration // Finding the lights.
	ShadowTime    time.Duration // Less what other cores do while Ebitengine is given the triangles.
	GeometryTime  time.Duration // Sorting, skinning, projecting and lighting the vertices.
	DrawTime      time.Duration // Rasterizing and shading, or handing the triangles to Ebitengine.
	EffectTime    time.Duration // It is complete once the picture has been read.
}

// Stats returns what the camera has drawn since it was last cleared.
func (c *Camera) Stats() FrameStats {
	if c.state == nil {
		return FrameStats{}
	}
	return c.state.stats
}

// table lists the totals, and then each stage with its time and counts.
func (s FrameStats) table() string {
	stage := func(name string, t time.Duration) string {
		return fmt.Sprintf("\n%-9s %5.2f ms", name, milliseconds(t))
	}
	return fmt.Sprintf("%d parts\n%d triangles\n%d vertices\n%d draw calls", s.Parts, s.Triangles, s.Vertices, s.DrawCalls) +
		stage("culling", s.CullTime) +
		stage("occlusion", s.OcclusionTime) + fmt.Sprintf("  %d parts hidden by %d triangles", s.OccludedParts, s.OccluderTriangles) +
		stage("lights", s.LightTime) + fmt.Sprintf("  %d in view", s.Lights) +
		stage("shadows", s.ShadowTime) + fmt.Sprintf("  %d maps, %d texels of %d triangles redrawn", s.ShadowMaps, s.ShadowTexels, s.ShadowTriangles) +
		stage("geometry", s.GeometryTime) + stage("drawing", s.DrawTime) + stage("effects", s.EffectTime)
}

func milliseconds(t time.Duration) float64 { return t.Seconds() * 1000 }

// A stopwatch divides a render's time among its stages.
type stopwatch struct{ last time.Time }

func (s *stopwatch) start() { s.last = time.Now() }

// lap adds the time since the last lap, or the start, to a stage's.
func (s *stopwatch) lap(stage *time.Duration) {
	now := time.Now()
	*stage += now.Sub(s.last)
	s.last = now
}

// setAside gives a stage the time on another stopwatch, and leaves that out of the next lap.
func (s *stopwatch) setAside(stage *time.Duration, other stopwatch) {
	elapsed := time.Since(other.last)
	*stage += elapsed
	s.last = s.last.Add(elapsed)
}
