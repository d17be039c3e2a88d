package facet

import (
	"math"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/space"
)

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

// A skyGradient is a sky's zenith, horizon and ground.
type skyGradient [3]Color

// at returns the colour in a direction whose Y is height. The haze of the horizon thins quickly above
// it, and more so below.
func (g *skyGradient) at(height float32) Color {
	end := g[0]
	haze := (1 - height) * (1 - height)
	if height < 0 {
		end = g[2]
		haze = float32(math.Pow(float64(1+height), 8))
	}
	mix := func(a, b float32) float32 { return a + (b-a)*haze }
	return Color{mix(end.R, g[1].R), mix(end.G, g[1].G), mix(end.B, g[1].B), mix(end.A, g[1].A)}
}

// The dome's cells are under 4° across, so that their flatness hardly bends a panorama.
const skyColumns, skyRows = 96, 48

// A skyDome is a sphere around the eye, and the memory for drawing it.
type skyDome struct {
	vertices pipeline.Attributes // In rows from the top.
	indices  []uint32
	gradient skyGradient // What geometry is painted with.
	geometry pipeline.Geometry
	builder  pipeline.Builder
	frame    pipeline.Frame
	pipeline pipeline.Pipeline
}

func newSkyDome() *skyDome {
	d := &skyDome{}
	for row := range skyRows + 1 {
		for column := range skyColumns + 1 {
			u := float64(column) / skyColumns
			v := 1 - float64(row)/skyRows
			x, z := math.Sincos(2 * math.Pi * float64(column%skyColumns) / skyColumns) // The seam's two sides are the same.
			y, radius := math.Sincos(math.Pi * (v - 0.5))
			d.vertices.Positions = append(d.vertices.Positions, NewVector3(float32(-x*radius), float32(y), float32(z*radius)))
			d.vertices.UVs = append(d.vertices.UVs, Vector2{X: float32(u), Y: float32(v)})
		}
	}
	const patch = 12 // Columns. Going patch by patch makes compact clusters, most of which are culled.
	for left := 0; left < skyColumns; left += patch {
		for cell := range patch * skyRows {
			top := uint32(cell/patch*(skyColumns+1) + left + cell%patch)
			bottom := top + skyColumns + 1
			d.indices = append(d.indices, bottom, bottom+1, top+1, bottom, top+1, top)
		}
	}
	return d
}

// paint colours the dome, unless it has those colours already.
func (d *skyDome) paint(gradient skyGradient) {
	if gradient == d.gradient {
		return
	}
	d.gradient = gradient
	d.vertices.Colors = d.vertices.Colors[:0]
	for row := range skyRows + 1 {
		color := gradient.at(d.vertices.Positions[row*(skyColumns+1)].Y)
		linear := color.Linear()
		for range skyColumns + 1 {
			d.vertices.Colors = append(d.vertices.Colors, [4]float32{linear.X, linear.Y, linear.Z, color.A})
		}
	}
	d.builder.Build(&d.geometry, &d.vertices, pipeline.Triangles, d.indices)
}

// run returns the batches of a sky, as seen from an eye. They blend, and so write no depth.
func (d *skyDome) run(sky *Sky, projection pipeline.Projection, eye space.Affine) []pipeline.Batch {
	material := Material{Texture: sky.Panorama, Shadeless: true, BackfaceCulling: true, TransparencyMode: TransparencyModeTransparent}
	if sky.Panorama == nil {
		d.paint(skyGradient{sky.Zenith, sky.Horizon, sky.Ground})
	} else {
		d.paint(skyGradient{white(), white(), white()})
	}
	surface := material.surface(false)
	surface.Sampler.WrapU = pipeline.Repeat
	surface.Sampler.WrapV = pipeline.Clamp
	eye.Origin = Vector3{}
	world := space.FromMatrix(NewMatrix4Rotate(0, 1, 0, sky.Rotation))
	d.frame.Projection = projection
	d.frame.Eye = eye
	d.frame.Surfaces = append(d.frame.Surfaces[:0], surface)
	d.frame.Items = append(d.frame.Items[:0], pipeline.Item{Geometry: &d.geometry, World: world, Color: [4]float32{1, 1, 1, 1}})
	return d.pipeline.Run(&d.frame)
}

// drawSky draws a sky over the cleared picture, in a run of its own.
func (c *Camera) drawSky(sky *Sky) {
	if *sky == (Sky{Rotation: sky.Rotation}) {
		return
	}
	f := c.state
	if f.memory.sky == nil {
		f.memory.sky = newSkyDome()
	}
	settings := Camera{cameraSettings: c.cameraSettings}
	settings.orthographic = false
	settings.near = 1e-4
	settings.far = 2
	projection := settings.projection()
	batches := f.memory.sky.run(sky, projection.Supersampled(c.samples()), c.eye())
	f.stats.DrawCalls += f.target.Draw(&f.memory.sky.frame, batches)
}
