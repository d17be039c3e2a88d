package pipeline

import (
	"slices"
	"testing"
)

func TestVariantsAreTheLightingsThatARunCanChoose(t *testing.T) {
	sun, spot := Sun{Shadow: 1}, PunctualLight{Range: 1, Shadow: 1}
	for name, c := range map[string]struct {
		surface Surface
		lights  Lights
		want    []Lighting
	}{
		"no shadows":      {want: []Lighting{PerVertex}},
		"unlit":           {Surface{Unlit: true}, Lights{Suns: []Sun{sun}}, []Lighting{PerVertex}},
		"per pixel":       {Surface{PerPixel: true}, Lights{Suns: []Sun{sun}}, []Lighting{PerVertex, PerPixel}},
		"one sun":         {Surface{}, Lights{Suns: []Sun{sun, {}}}, []Lighting{PerVertex, Shadowed}},
		"two suns":        {Surface{}, Lights{Suns: []Sun{sun, sun}}, []Lighting{PerVertex, Shadowed, PerPixel}},
		"a spot":          {Surface{}, Lights{Punctual: []PunctualLight{spot}}, []Lighting{PerVertex, PerPixel}},
		"lit from behind": {Surface{Facing: Both, PerPixel: true}, Lights{Suns: []Sun{sun, sun}}, []Lighting{PerVertex, Shadowed}},
		"the normal pass": {Surface{Normals: true}, Lights{Suns: []Sun{sun}}, []Lighting{PerVertex}},
	} {
		frame := Frame{Projection: Projection{Width: 1, Height: 1, PixelsPerUnit: 1, Near: 1, Far: 2}, Lights: c.lights, Surfaces: []Surface{c.surface}}
		var got []Lighting
		for _, batch := range new(Pipeline).Variants(&frame) {
			got = append(got, batch.Lighting)
		}
		if !slices.Equal(slices.Compact(got), c.want) {
			t.Errorf("%s: the variants are %v, want %v", name, got, c.want)
		}
	}
}
