package pipeline

import (
	"math"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/shading"
)

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Linear decodes an sRGB colour, which may be brighter than white.
func Linear(c geom.Vector3) geom.Vector3 {
	if c == geom.NewVector3(1, 1, 1) {
		return c
	}
	linear := c
	decodeColor(&linear)
	return geom.NewVector3(beyondWhite(c.X, linear.X), beyondWhite(c.Y, linear.Y), beyondWhite(c.Z, linear.Z))
}

// beyondWhite mends a decoded value where the shaders' fit ends. White stays exactly white.
func beyondWhite(c, linear float32) float32 {
	switch {
	case c == 1:
		return 1
	case c > 1:
		return float32(math.Pow((float64(c)+0.055)/1.055, 2.4))
	}
	return linear
}

//lane:kernel
func decodeColorKernel(c *geom.Vector3) {
	linear := shading.SRGBToLinear(lane.Splat3(*c))
	*c = geom.NewVector3(linear.X.Lane(0), linear.Y.Lane(0), linear.Z.Lane(0))
}
