package gltf

import (
	"fmt"
	"math"
)

type lightJSON struct {
	named
	extended
	Type      string
	Color     []float32
	Intensity *float32
	Range     float32
	Spot      struct {
		InnerConeAngle float32
		OuterConeAngle *float32
	}
}

func (d *decoder) readLights() (err error) {
	d.doc.Lights, err = convertAll("light", d.file.Lights, light)
	return err
}

func light(in lightJSON) (Light, error) {
	l := Light{Name: in.Name, Color: [3]float32{1, 1, 1}, Intensity: valueOr(in.Intensity, 1), Range: in.Range, Extras: in.extras()}
	switch in.Type {
	case "directional":
		l.Kind = Directional
	case "point":
		l.Kind = Point
	case "spot":
		l.Kind = Spot
		l.InnerCone = in.Spot.InnerConeAngle
		l.OuterCone = valueOr(in.Spot.OuterConeAngle, math.Pi/4)
	default:
		return l, fmt.Errorf("unknown type %q", in.Type)
	}
	switch {
	case l.Range < 0:
		return l, fmt.Errorf("range %v is negative", l.Range)
	case l.InnerCone < 0 || l.InnerCone > l.OuterCone || l.OuterCone > math.Pi/2:
		return l, fmt.Errorf("cone angles %v and %v are not in order between 0 and π/2", l.InnerCone, l.OuterCone)
	}
	err := fill(l.Color[:], "color", in.Color)
	return l, err
}
