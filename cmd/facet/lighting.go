package main

import (
	"context"
	"fmt"
	"image"
	"math"

	"github.com/facet3d/facet"
)

func (o *options) loadOptions() *facet.GLTFLoadOptions {
	load := &facet.GLTFLoadOptions{Plain: o.plain, PBR: o.pbr}
	if o.blenderLights {
		load.LightScale = facet.BlenderExposure / math.Pi
	}
	return load
}

// light sets the scene's world and shadows as the flags ask.
func (s *subject) light() (err error) {
	world := s.scene.World
	world.PerPixelLighting = s.perPixel
	world.Exposure = s.exposure
	if s.toneMapper != nil {
		world.ToneMapper = *s.toneMapper
	} else if s.pbr {
		world.ToneMapper = facet.ToneMapperNeutral
	}
	if s.environment != "" {
		world.Environment, err = facet.LoadEnvironmentFile(s.environment)
		if err != nil {
			return err
		}
		world.Environment.Background = !s.backgroundGiven
	}
	lightless := s.scene.Root.SearchTree().ByType(facet.NodeTypeLight).Empty() && world.Environment == nil
	if lightless && s.pbr && world.AmbientLight.Energy() == 0 {
		world.Environment = studio()
	}
	if lightless && (s.shadows || s.bounce && world.Environment == nil) {
		addDaylight(s.scene)
	}
	if s.shadows {
		castShadows(s.scene)
	}
	return nil
}

// bakeProbes bakes the scene's bounced light, with a progress line if there is a terminal.
func (s *subject) bakeProbes() error {
	if s.terminal == nil {
		return s.scene.BakeProbes(context.Background(), nil)
	}
	defer say(s.terminal, "\n")
	shown := -1
	return s.scene.BakeProbes(context.Background(), &facet.ProbeOptions{Progress: func(done float32) {
		if percent := int(100 * done); percent != shown {
			shown = percent
			say(s.terminal, fmt.Sprintf("\rBaking bounced light: %d%%", percent))
		}
	}})
}

// studio returns a photographer's grey room, with a soft key light above the front left, a fill light to the right, and a
// rim light behind.
func studio() *facet.Environment {
	const width, height, brightest = 256, 128, 8
	softboxes := []struct {
		direction      facet.Vector3
		cosine, energy float32 // The first is that of its angular radius.
	}{
		{facet.NewVector3(-0.45, 0.7, 0.65).Unit(), 0.92, 5},
		{facet.NewVector3(0.9, 0.25, 0.4).Unit(), 0.94, 2.5},
		{facet.NewVector3(0.1, 0.55, -0.85).Unit(), 0.96, 5},
	}
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		z, x := math.Sincos(2 * math.Pi * ((float64(i%width)+0.5)/width - 0.5))
		radius, y := math.Sincos(math.Pi * (float64(i/width) + 0.5) / height)
		direction := facet.NewVector3(float32(x*radius), float32(y), float32(z*radius))
		radiance := 0.38 + 0.16*direction.Y
		for _, box := range softboxes {
			radiance += box.energy * min(max((direction.Dot(box.direction)-box.cosine)*50, 0), 1)
		}
		grey := radiance / brightest
		picture.Set(i%width, i/width, facet.NewColorFromLinear(grey, grey, grey, 1))
	}
	environment := facet.NewEnvironment(picture)
	environment.Intensity = brightest
	return environment
}

// addDaylight gives a scene with no light a sun, since neither the studio nor the light that follows the camera casts shadows.
func addDaylight(scene *facet.Scene) {
	sun := facet.NewDirectionalLight("Sun", 1, 0.97, 0.92, 0.9)
	sun.LookAt(facet.NewVector3(0.55, -0.75, -0.6), facet.Vector3{Y: 1})
	scene.Root.AddChildren(sun)
	if room := scene.World.Environment; room != nil {
		room.Intensity /= 2
	} else {
		scene.Root.AddChildren(facet.NewAmbientLight("Sky", 0.9, 0.94, 1, 0.34))
	}
}

// castShadows switches on the shadows of every light that can have them.
func castShadows(scene *facet.Scene) {
	for n := range scene.Root.SearchTree().ByType(facet.NodeTypeLight).All() {
		switch light := n.(type) {
		case *facet.DirectionalLight:
			light.CastShadows = true
		case *facet.PointLight:
			light.CastShadows = true
		case *facet.SpotLight:
			light.CastShadows = true
		}
	}
}
