package facet

import (
	"log/slog"
	"math"

	"github.com/facet3d/facet/internal/blender"
	"github.com/facet3d/facet/internal/gltf"
)

// This file builds a glTF file's lights.

func (l *loader) chooseLightUnits() {
	scale, doubtful := l.options.LightScale, false
	switch {
	case scale != 0:
	case l.options.PBR:
		scale = 1 / math.Pi
	case !l.extras.Settings.FromAddOn:
		scale, doubtful = blender.LightScale(l.Lights)
	}
	if doubtful {
		warn("the lights' units are a close guess, and a wrong one makes them 683 times too bright or too dim: set LightScale",
			l.file, slog.Float64("guess", float64(scale)))
	}
	l.library.LightScale = scale
}

// energyPerIntensity returns the factor from a light's intensity in the file to its energy.
func (l *loader) energyPerIntensity(source *gltf.Light) float32 {
	switch {
	case l.library.LightScale != 0:
		return l.library.LightScale
	case source.Kind == gltf.Directional:
		return 1
	}
	return 1.0 / blender.IntensityPerEnergy
}

func (l *loader) newLight(source *gltf.Light) ILight {
	c := NewColorFromLinear(source.Color[0], source.Color[1], source.Color[2], 1)
	energy, addOnUnits := source.Intensity*l.energyPerIntensity(source), l.library.LightScale == 0
	shadows := l.extras.LightShadows(source) == blender.ShadowsOn
	switch {
	case source.Kind == gltf.Directional:
		sun := NewDirectionalLight("", c.R, c.G, c.B, energy)
		sun.CastShadows = shadows
		return sun
	case source.Kind == gltf.Spot && addOnUnits: // In Tetra3D, a spot stands for an ambient light.
		return NewAmbientLight("", c.R, c.G, c.B, energy)
	case source.Kind == gltf.Spot:
		spot := NewSpotLight("", c.R, c.G, c.B, energy)
		spot.maxRange, spot.InnerAngle, spot.OuterAngle, spot.CastShadows = source.Range, source.InnerCone, source.OuterCone, shadows
		return spot
	}
	point := NewPointLight("", c.R, c.G, c.B, energy)
	point.maxRange, point.CastShadows = source.Range, shadows
	if addOnUnits {
		// An energy of 1 is Blender's point light of 1,000 watts, which must still light a room under inverse-square falloff.
		point.unit = blender.IntensityPerEnergy / math.Pi
	}
	return point
}
