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

	lightRows  = 120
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

	alphaCutoff        [1]float32
	emissive, material [3]float32
	textureRects       [4 * 4]float32

	ambient      [3]float32
	lights       [lightRows * 4]float32
	packedLights [packedLightRows * 4]int32
	lightCounts  [2]float32
	shadowMaps   [shadowRows * 4]float32
	sunShadowMap [1]float32

	historyWeight [1]float32
	historyBelow  [1]bool

	// What each program is drawn with.
	surface, litSurface                  map[string]any // The second adds the lights and shadows.
	packedSurface                        map[string]any // litSurface, with the lights packed.
	userSurface                          map[string]any // One of those, and a user's own.
	depthRemap, depthTexture, accumulate map[string]any
}

func newUniforms() *uniforms {
	u := &uniforms{userSurface: map[string]any{}}
	u.surface = map[string]any{
		"Viewport":     u.viewport[:],
		"NearFar":      u.nearFar[:],
		"ViewToWorld":  u.viewToWorld[:],
		"FogColor":     u.fogColor[:],
		"FogRange":     u.fogRange[:],
		"DepthScale":   u.depthScale[:],
		"AlphaCutoff":  u.alphaCutoff[:],
		"Emissive":     u.emissive[:],
		"TextureRects": u.textureRects[:],
	}
	u.litSurface = map[string]any{
		"Material":     u.material[:],
		"Ambient":      u.ambient[:],
		"Lights":       u.lights[:],
		"LightCounts":  u.lightCounts[:],
		"ShadowMaps":   u.shadowMaps[:],
		"SunShadowMap": u.sunShadowMap[:],
	}
	maps.Copy(u.litSurface, u.surface)
	u.packedSurface = maps.Clone(u.litSurface)
	u.packedSurface["Lights"] = u.packedLights[:]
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
		setRow(rows, len(m.Matrix), geom.Vector3{X: m.Size, Y: m.Top}, 0)
	}
}

// setTextureRect says where a texture starts in its image. The base texture has index 0, and the maps follow.
func (u *uniforms) setTextureRect(index, top int, size image.Point) {
	*(*[4]float32)(u.textureRects[4*index:]) = [4]float32{0, float32(top), float32(size.X), float32(size.Y)}
}

// setShading sets all that a batch needs but its lights and textures, and returns the map to draw with.
func (u *uniforms) setShading(s *pipeline.Shading, packedLights bool) map[string]any {
	values := u.surface
	if s.Lighting != pipeline.PerVertex {
		values = u.litSurface
	}
	if packedLights {
		values = u.packedSurface
	}
	u.alphaCutoff[0] = s.Cutoff
	u.sunShadowMap[0] = float32(s.Shadow)
	u.emissive = [3]float32{}
	if s.Params == nil {
		return values
	}
	u.emissive = vec3(s.Params.Emissive)
	u.material = [3]float32{s.Params.Roughness, s.Params.Specular, s.Params.NormalScale}
	if s.Params.Shader == nil {
		return values
	}
	clear(u.userSurface)
	maps.Copy(u.userSurface, values)
	for _, user := range s.Params.Uniforms {
		if user != nil {
			maps.Copy(u.userSurface, user.Values)
		}
	}
	return u.userSurface
}

// setLights writes as many lights as fit: the directional ones, the boxes, and then punctual in place of
// l's own point and spot lights. It reports whether all the directional and punctual ones did.
func (u *uniforms) setLights(l *pipeline.Lights, punctual []pipeline.PunctualLight) (allFit bool) {
	rows := u.lights[:]
	front := 0 // The rows from front to back are free.
	back := lightRows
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
	u.ambient = vec3(l.Ambient)
	u.lightCounts = [2]float32{float32(front / punctualRows), float32((lightRows - back) / boxRows)}
	return front/punctualRows == len(l.Suns)+len(punctual)
}
