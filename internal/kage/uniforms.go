//go:build !headless

package kage

import (
	"image"
	"maps"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/space"
)

// The uniform arrays are counted in rows, each a vec4. shaders/lights.kage and shadow.kage give their layouts.
const (
	punctualRows  = 3 // For a directional, point or spot light.
	boxRows       = 5 // For a box light.
	shadowMapRows = 5 // For a shadow map.

	lightRows  = 120                   // At most.
	mapRows    = 3 * pipeline.MapCount // Likewise.
	shadowRows = shadowMapRows * pipeline.MaxShadowMaps
)

// uniforms are the shaders' variables, each named as it is there. The maps hold slices of the arrays,
// so that setting a value allocates nothing.
type uniforms struct {
	viewport    [4]float32
	nearFar     [2]float32
	viewToWorld [3 * 4]float32
	fogColor    [4]float32
	fogRange    [2]float32

	depthScale            [2]float32
	storedScale, newScale [3]float32
	supersampling         [1]float32

	alphaCutoff    [1]float32
	emissive       [3]float32
	material, tint [4]float32
	baseSize       [2]float32
	maps           [mapRows * 4]float32

	dielectric, layers [4]float32
	metallic           [1]float32
	environmentAxes    [3 * 3]float32
	environmentScale   [1]float32

	ambient      [3]float32
	lights       [lightRows * 4]float32
	packedLights [lightRows / 3 * 2 * 4]int32
	lightCounts  [2]float32
	shadowMaps   [shadowRows * 4]float32
	sunShadowMap [1]float32

	historyWeight [1]float32
	historyBelow  [1]bool

	effectAmount, farPlane   [1]float32
	effectColor, storedDepth [4]float32
	pictureExtent            [2]float32

	// An array must be given at the length that its variant declares. These are the slices of each number of rows, boxed once.
	mapsOfLength, lightsOfLength, packedLightsOfLength []any

	// What each program is drawn with.
	surface, effect                      map[string]any
	user                                 map[string]any // One of those, and a user's own.
	depthRemap, depthTexture, accumulate map[string]any
}

func byLength[T float32 | int32](rows []T) (boxed []any) {
	for length := 0; length <= len(rows); length += 4 {
		boxed = append(boxed, rows[:length])
	}
	return boxed
}

func newUniforms() *uniforms {
	u := &uniforms{user: map[string]any{}}
	u.mapsOfLength = byLength(u.maps[:])
	u.lightsOfLength = byLength(u.lights[:])
	u.packedLightsOfLength = byLength(u.packedLights[:])
	u.surface = map[string]any{
		"Viewport":         u.viewport[:],
		"NearFar":          u.nearFar[:],
		"ViewToWorld":      u.viewToWorld[:],
		"FogColor":         u.fogColor[:],
		"FogRange":         u.fogRange[:],
		"DepthScale":       u.depthScale[:],
		"AlphaCutoff":      u.alphaCutoff[:],
		"Emissive":         u.emissive[:],
		"Material":         u.material[:],
		"Tint":             u.tint[:],
		"BaseSize":         u.baseSize[:],
		"Dielectric":       u.dielectric[:],
		"Layers":           u.layers[:],
		"Metallic":         u.metallic[:],
		"EnvironmentAxes":  u.environmentAxes[:],
		"EnvironmentScale": u.environmentScale[:],
		"Ambient":          u.ambient[:],
		"LightCounts":      u.lightCounts[:],
		"ShadowMaps":       u.shadowMaps[:],
		"SunShadowMap":     u.sunShadowMap[:],
	}
	u.effect = map[string]any{
		"EffectAmount": u.effectAmount[:], "EffectColor": u.effectColor[:],
		"StoredDepth": u.storedDepth[:], "FarPlane": u.farPlane[:], "PictureExtent": u.pictureExtent[:],
	}
	u.depthRemap = map[string]any{"StoredScale": u.storedScale[:], "NewScale": u.newScale[:]}
	u.depthTexture = map[string]any{"StoredScale": u.storedScale[:], "NearFar": u.nearFar[:], "Supersampling": u.supersampling[:]}
	u.accumulate = map[string]any{"HistoryWeight": u.historyWeight[:], "HistoryBelow": u.historyBelow[:]}
	return u
}

func vec3(v geom.Vector3) [3]float32 { return [3]float32{v.X, v.Y, v.Z} }

func setRow(rows []float32, row int, v geom.Vector3, w float32) {
	*(*[4]float32)(rows[4*row:]) = [4]float32{v.X, v.Y, v.Z, w}
}

// setTransform writes the three rows whose dot products with a point transform it.
func setTransform(rows []float32, first int, m *space.Affine) {
	setRow(rows, first, geom.NewVector3(m.X.X, m.Y.X, m.Z.X), m.Origin.X)
	setRow(rows, first+1, geom.NewVector3(m.X.Y, m.Y.Y, m.Z.Y), m.Origin.Y)
	setRow(rows, first+2, geom.NewVector3(m.X.Z, m.Y.Z, m.Z.Z), m.Origin.Z)
}

// setFrame sets what all the batches of a render share.
func (u *uniforms) setFrame(frame *pipeline.Frame) {
	p := &frame.Projection
	u.viewport = [4]float32{float32(p.Width) / 2, float32(p.Height) / 2, 1 / p.PixelsPerUnit, p.PixelSize()}
	u.nearFar = [2]float32{p.Near, p.Far}
	setTransform(u.viewToWorld[:], 0, &frame.Eye)
	u.fogRange = [2]float32{frame.Fog.Start, frame.Fog.End}
	setRow(u.fogColor[:], 0, frame.Fog.Color, frame.Fog.Cell)
	if frame.Shadows == nil {
		return
	}
	for i := range frame.Shadows.Maps {
		m := &frame.Shadows.Maps[i]
		rows := u.shadowMaps[4*shadowMapRows*i:]
		for row := range m.Matrix {
			copy(rows[4*row:], m.Matrix[row][:])
		}
		setRow(rows, len(m.Matrix), geom.Vector3{X: m.Size, Y: m.Top + float32(shadowTop(frame))}, 0)
	}
}

// setMap writes the rows of one of a material's maps, which starts at some top in its image, and returns their number.
func (u *uniforms) setMap(row, top int, size image.Point, params *pipeline.MaterialParams, slot int) int {
	rows := u.maps[4*row:]
	*(*[4]float32)(rows) = [4]float32{0, float32(top), float32(size.X), float32(size.Y)}
	if params.Transforms == nil {
		return 1
	}
	copy(rows[4:], params.Transforms[slot][0][:])
	copy(rows[8:], params.Transforms[slot][1][:])
	return 3
}

// setShading sets all that a batch needs but its direct lights and textures, and returns the map to draw a variant with.
func (u *uniforms) setShading(s *pipeline.Shading, v *variant) map[string]any {
	u.alphaCutoff[0] = s.Cutoff
	u.sunShadowMap[0] = float32(s.Shadow)
	u.tint = s.Tint
	u.emissive = [3]float32{}
	if s.Lighting == pipeline.PerPixel {
		u.ambient = vec3(s.Lights.FlatAmbient())
		u.surface["Lights"] = u.lightsOfLength[v.lights.rows]
	}
	if v.lights.packed {
		u.surface["Lights"] = u.packedLightsOfLength[v.lights.vectors()]
	}
	p := s.Params
	if p == nil {
		return u.surface
	}
	u.surface["Maps"] = u.mapsOfLength[max(v.mapRows, 1)]
	u.emissive = vec3(p.Emissive)
	u.material = [4]float32{p.Roughness, p.Specular, p.NormalScale, p.OcclusionStrength}
	if v.pbr {
		u.setPBR(p.PBR, s.Lights)
	}
	if p.Shader == nil {
		return u.surface
	}
	clear(u.user)
	maps.Copy(u.user, u.surface)
	for _, own := range p.Uniforms {
		if own != nil {
			maps.Copy(u.user, own.Values)
		}
	}
	return u.user
}

func (u *uniforms) setPBR(p *pipeline.PBRParams, lights *pipeline.Lights) {
	setRow(u.dielectric[:], 0, p.F0, p.SpecularWeight)
	u.layers = [4]float32{p.Transmission, p.Coat, p.CoatRoughness, p.CoatNormalScale}
	u.metallic[0] = p.Metallic
	u.ambient = vec3(lights.Ambient)
	if e := &lights.Environment; e.Map != nil {
		u.environmentScale[0] = e.Intensity * e.Map.Peak
		for i, axis := range e.Axes {
			*(*[3]float32)(u.environmentAxes[3*i:]) = vec3(axis)
		}
	}
}

// setLights writes as many lights as fit in so many rows: the directional ones, the boxes, and then punctual in place of
// l's own point and spot lights. It reports whether all the directional and punctual ones did.
func (u *uniforms) setLights(l *pipeline.Lights, punctual []pipeline.PunctualLight, capacity int) (allFit bool) {
	rows := u.lights[:]
	front := 0 // The rows from front to back are free.
	back := capacity
	add := func(source geom.Vector3, invRangeSquared float32, color geom.Vector3, shadowMap int32, coneAxis geom.Vector3, coneOffset float32) {
		if front+punctualRows <= back {
			setRow(rows, front, source, invRangeSquared)
			setRow(rows, front+1, color, float32(shadowMap))
			setRow(rows, front+2, coneAxis, coneOffset)
			front += punctualRows
		}
	}
	for _, sun := range l.Suns {
		add(sun.ToLight, -1, sun.Color, sun.Shadow, geom.Vector3{}, 0)
	}
	for i := 0; i < len(l.Boxes) && front+boxRows <= back; i++ {
		box := &l.Boxes[i]
		back -= boxRows
		setTransform(rows, back, &box.ToUnitBox)
		setRow(rows, back+3, box.ToLight, box.Bleed)
		setRow(rows, back+4, box.Color, 0)
	}
	for _, light := range punctual {
		if light.ConeOffset == 0 { // A point light, whose spot attenuation must come to 1.
			light.ConeAxis = geom.Vector3{}
			light.ConeOffset = -1
		}
		add(light.Position, 1/(light.Range*light.Range), light.Color, light.Shadow, light.ConeAxis, light.ConeOffset)
	}
	u.lightCounts = [2]float32{float32(front / punctualRows), float32((capacity - back) / boxRows)}
	return front/punctualRows == len(l.Suns)+len(punctual)
}
