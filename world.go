package facet

import (
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/skydome"
	"github.com/facet3d/facet/internal/view"
)

// A FogMode says what fog does to what lies in it.
type FogMode uint8

// The fog modes. In any of them, a material whose CompositeMode is not the normal one just fades away.
const (
	FogOverwrite   FogMode = iota // Turns it to the fog's colour.
	FogAdd                        // Adds the fog's colour.
	FogSub                        // Subtracts the fog's colour.
	FogTransparent                // Fades it into whatever is behind the scene, such as the sky.
)

// A FogCurve says how fog follows depth.
type FogCurve uint8

// The fog curves.
const (
	FogCurveLinear  FogCurve = iota
	FogCurveOutCirc          // Thickens early.
	FogCurveInCirc           // Thickens late.
)

// A World is a scene's surroundings. Scenes can share one, and its fields are read every frame.
type World struct {
	Name string

	ClearColor Color // What Clear fills with, for a camera that is in the scene. Transparent by default.
	Sky        Sky   // None by default.

	LightingOn       bool          // If not, everything is shadeless.
	PerPixelLighting bool          // Every material is lit as if it asked for that.
	AmbientLight     *AmbientLight // Shines without being in the tree. White, with no energy by default; may be nil.

	FogOn    bool
	FogMode  FogMode
	FogColor Color // Its alpha is ignored.
	FogCurve FogCurve

	// FogRange is where the fog starts and where it is full, from 0 at the camera's near plane to 1 at
	// its far one. It is (0, 1) by default.
	FogRange [2]float32

	// DitheredFogSize, if positive, makes the fog a pattern of cells so many pixels wide, each clear or full.
	DitheredFogSize float32
}

// NewWorld returns a world with lighting on and no fog.
func NewWorld(name string) *World {
	return &World{Name: name, LightingOn: true, AmbientLight: NewAmbientLight("Ambient", 1, 1, 1, 0), FogColor: Color{A: 1}, FogRange: [2]float32{0, 1}}
}

// Clone returns a copy of the world, with an ambient light of its own.
func (w *World) Clone() *World {
	clone := shallow(w)
	if w.AmbientLight != nil {
		clone.AmbientLight = w.AmbientLight.Clone().base().kind.(*AmbientLight)
	}
	return clone
}

func (w *World) fog(projection *pipeline.Projection) pipeline.Fog {
	if !w.FogOn {
		return pipeline.Fog{}
	}
	if w.FogMode > FogTransparent || w.FogCurve > FogCurveInCirc {
		misuse("world %q has an unknown fog mode or curve", w.Name)
	}
	fog := pipeline.Fog{
		Mode: pipeline.FogMix + pipeline.FogMode(w.FogMode), Curve: pipeline.FogCurve(w.FogCurve),
		Color: NewVector3(saturate(w.FogColor.R), saturate(w.FogColor.G), saturate(w.FogColor.B)),
		Start: w.FogRange[0], End: max(w.FogRange[1], w.FogRange[0]+1e-5),
	}
	if w.DitheredFogSize > 0 {
		fog.Cell = max(w.DitheredFogSize, 1) * projection.PixelSize()
	}
	return fog
}

// A Sky is what lies behind everything: a gradient, or a panorama. The zero value is no sky.
//
// The first render after a clear draws it, with no depth and no fog. An orthographic camera shows it as
// it would in perspective, at its FieldOfView.
type Sky struct {
	Zenith, Horizon, Ground Color // Straight up, level, and straight down. Alpha lets the clear colour through.

	// Panorama, if not nil, replaces the gradient. It is equirectangular: its top is straight up, its
	// middle is along −Z, and +X is three quarters of the way across.
	Panorama *Texture
	Rotation float32 // Turns the panorama about +Y, in radians, anticlockwise as seen from above.
}

// drawSky draws a sky over the cleared picture, in a frame of its own.
func (c *Camera) drawSky(sky *Sky) {
	if *sky == (Sky{Rotation: sky.Rotation}) {
		return
	}
	r := c.state
	if r.sky == nil {
		r.sky = skydome.New()
	}
	gradient := skydome.Gradient{Zenith: skydome.Color(sky.Zenith), Horizon: skydome.Color(sky.Horizon), Ground: skydome.Color(sky.Ground)}
	if sky.Panorama != nil {
		untinted := skydome.Color(white())
		gradient = skydome.Gradient{Zenith: untinted, Horizon: untinted, Ground: untinted}
	}
	perspective := Camera{cameraSettings: c.cameraSettings}
	perspective.orthographic = false
	perspective.near = skydome.Near
	perspective.far = skydome.Far
	v := view.View{Eye: c.rigidTransform(), Projection: perspective.projection().Supersampled(c.samples())}
	material := Material{Texture: sky.Panorama, Shadeless: true, BackfaceCulling: true, TransparencyMode: TransparencyModeTransparent}
	r.stats.DrawCalls += r.target.Draw(r.sky.Run(v, gradient, material.surface(false), sky.Rotation))
}
