package facet

import (
	"fmt"
	"image"
	"io"
	"math"
	"os"

	"github.com/facet3d/facet/internal/envmap"
	"github.com/facet3d/facet/internal/pipeline"
)

// An Environment lights a world from all round, as Blender's world does. A material with PBR reflects it, and any other
// takes its average as ambient light. It casts no shadows.
//
// Its picture is equirectangular, as in Blender: the top is straight up, the middle is along +X, and +Z is three quarters
// of the way across. A radiance of 1 shows as white. Making one prefilters the picture, which is work for a loading
// screen. A copy shares that, and its fields are read every frame.
type Environment struct {
	Intensity  float32 // Multiplies the light: 1 by default.
	Rotation   float32 // About +Y, in radians, anticlockwise as seen from above.
	Background bool    // It shows behind the scene, in place of the world's Sky.

	prefiltered *envmap.Map
	background  *pipeline.Image
}

// panoramaTurn is the rotation that gives an environment's picture the middle that a sky's panorama has.
const panoramaTurn = math.Pi / 2

func newEnvironment(p *envmap.Panorama) *Environment {
	prefiltered := envmap.New(p)
	return &Environment{Intensity: 1, prefiltered: prefiltered, background: &pipeline.Image{Source: prefiltered.Background}}
}

// LoadEnvironmentFile loads a Radiance .hdr file from disk, of up to 16,384×8,192 texels.
func LoadEnvironmentFile(name string) (*Environment, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, fmt.Errorf("facet: %w", err)
	}
	defer func() { _ = file.Close() }()
	return loadEnvironment(name, file)
}

// LoadEnvironment is [LoadEnvironmentFile] for a file's contents, such as an embed.FS opens.
func LoadEnvironment(r io.Reader) (*Environment, error) { return loadEnvironment("environment", r) }

func loadEnvironment(name string, r io.Reader) (*Environment, error) {
	panorama, err := envmap.DecodeRadiance(r)
	if err != nil {
		return nil, fmt.Errorf("facet: %s: %w", name, err)
	}
	return newEnvironment(panorama), nil
}

// NewEnvironment returns the light of an sRGB picture, whose sides must be from 1 to 16,384. Its alpha is ignored.
func NewEnvironment(img image.Image) *Environment {
	texels := pipeline.Straight(NewTexture(img).Image())
	var linear [256]float32
	for i := range linear {
		linear[i] = Color{R: float32(i) / 255}.Linear().X
	}
	panorama, _ := envmap.NewPanorama(texels.Rect.Size(), func(y int, row []Vector3) error {
		for x := range row {
			texel := texels.NRGBAAt(x, y)
			row[x] = NewVector3(linear[texel.R], linear[texel.G], linear[texel.B])
		}
		return nil
	})
	return newEnvironment(panorama)
}

// NewSkyEnvironment returns the light of a sky, as it is now.
func NewSkyEnvironment(sky Sky) *Environment {
	if sky.Panorama != nil && sky.Panorama.image != nil {
		e := NewEnvironment(sky.Panorama.Image())
		e.Rotation = sky.Rotation + panoramaTurn
		return e
	}
	const rows = 256
	gradient := sky.gradient()
	panorama, _ := envmap.NewPanorama(image.Pt(1, rows), func(y int, row []Vector3) error {
		c := gradient.At(envmap.Direction(0, (float64(y)+0.5)/rows).Y)
		row[0] = NewVector3(c[0], c[1], c[2]).Scale(saturate(c[3])).Max(Vector3{})
		return nil
	})
	return newEnvironment(panorama)
}

func (e *Environment) light() pipeline.Environment {
	sin, cos := math.Sincos(float64(e.Rotation))
	s, c := float32(sin), float32(cos)
	return pipeline.Environment{Map: e.prefiltered, Intensity: e.Intensity, Axes: [3]Vector3{{X: c, Z: -s}, {Y: 1}, {X: s, Z: c}}}
}

// emission returns the parameters of a black dome that shows the picture.
func (e *Environment) emission(exposure float32) pipeline.MaterialParams {
	unit := e.prefiltered.BackgroundUnit * e.Intensity * exposure
	p := pipeline.MaterialParams{Emissive: NewVector3(unit, unit, unit), RGBD: true}
	p.Maps[pipeline.EmissiveMap] = pipeline.Map{Image: e.background, Sampler: pipeline.Sampler{Linear: true, WrapV: pipeline.Clamp}}
	return p
}
