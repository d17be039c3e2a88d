package pipeline

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/shading"
	"github.com/facet3d/facet/internal/space"
)

// MaxShadowMaps is the most lights that can cast shadows into one view.
const MaxShadowMaps = 8

// Shadows are the depths that some lights see, as square maps one below another.
// The filter that reads them, PCF, is in shaders/shadow.kage.
type Shadows struct {
	Depths []int16 // Linear in the distance along the light.
	Width  int     // Even.
	Maps   []ShadowMap
}

// A ShadowMap is one light's part of the shadows.
type ShadowMap struct {
	// Matrix takes a point in view space to x, y, depth and w. It lies at (x/w, y/w), counted in
	// texels from the centre of the map's first one.
	Matrix [4][4]float32

	Size, Top float32 // In texels.
}

// A DepthScale turns a distance along a light into a map's depth.
type DepthScale struct{ Factor, Offset float32 }

// NewDepthScale spreads the depths over the distances between two.
func NewDepthScale(from, to float32) DepthScale {
	factor := shading.FarthestDepth / (to - from)
	return DepthScale{factor, -from * factor}
}

// SetMatrix sets the rows of a map that was drawn through a projection from the light's transform, for a camera at eye.
func (m *ShadowMap) SetMatrix(projection *Projection, light, eye *space.Affine, scale DepthScale) {
	along := func(axis geom.Vector3) [4]float32 {
		return [4]float32{axis.Dot(eye.X), axis.Dot(eye.Y), axis.Dot(eye.Z), axis.Dot(eye.Origin.Sub(light.Origin))}
	}
	right := along(light.X)
	up := along(light.Y)
	distance := along(light.Z.Invert())

	// The casters have a slope-scaled depth bias. This constant bias covers curvature and rounding.
	const biasTexels, biasSteps = 1, 2
	for i := range 4 {
		w := distance[i]
		if projection.Orthographic {
			w = [4]float32{3: 1}[i]
		}
		centre := (m.Size - 1) / 2 * w
		m.Matrix[0][i] = centre + right[i]*projection.PixelsPerUnit
		m.Matrix[1][i] = centre - up[i]*projection.PixelsPerUnit
		m.Matrix[2][i] = (distance[i] - biasTexels*w/projection.PixelsPerUnit) * scale.Factor
		m.Matrix[3][i] = w
	}
	m.Matrix[2][3] += scale.Offset - biasSteps
}
