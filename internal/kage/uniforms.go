//go:build !headless

package kage

import (
	"maps"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/pipeline"
)

// With the rest, these stay within the 224 vectors that WebGL guarantees.
const (
	lightRows  = 120
	shadowRows = 5 * pipeline.MaxShadowMaps
)

// uniforms are the shaders' variables. The maps hold slices of the arrays, so that setting a value
// allocates nothing, and every value is a float32, the one type that Ebitengine never misreads.
type uniforms struct {
	cutoff, sunShadow                           [1]float32
	scale, planes, fogRange, lightCounts, trail [2]float32
	from, to, depthRange                        [3]float32
	ambient, emissive, surface                  [3]float32
	lens, fogColor                              [4]float32
	eye                                         [3 * 4]float32
	places                                      [4 * 4]float32
	lights                                      [lightRows * 4]float32
	shadows                                     [shadowRows * 4]float32

	plain, lit, carry, depth, trails map[string]any // lit is plain with the lists of lights and shadows.
	merged                           map[string]any
}

func newUniforms() *uniforms {
	u := &uniforms{merged: map[string]any{}}
	u.plain = map[string]any{
		"Scale": u.scale[:], "Cutoff": u.cutoff[:], "Lens": u.lens[:], "Planes": u.planes[:],
		"Eye": u.eye[:], "Places": u.places[:], "Emissive": u.emissive[:], "FogColor": u.fogColor[:], "FogRange": u.fogRange[:],
	}
	u.lit = map[string]any{
		"Lights": u.lights[:], "LightCounts": u.lightCounts[:], "Ambient": u.ambient[:], "Surface": u.surface[:],
		"Shadows": u.shadows[:], "SunShadow": u.sunShadow[:],
	}
	maps.Copy(u.lit, u.plain)
	u.carry = map[string]any{"From": u.from[:], "To": u.to[:]}
	u.depth = map[string]any{"From": u.from[:], "Range": u.depthRange[:]}
	u.trails = map[string]any{"Trail": u.trail[:]}
	return u
}

func parts(v geom.Vector3) [3]float32 { return [3]float32{v.X, v.Y, v.Z} }

func setRow(rows []float32, row int, v geom.Vector3, w float32) {
	*(*[4]float32)(rows[4*row:]) = [4]float32{v.X, v.Y, v.Z, w}
}

// setTransform writes the three rows whose dot products with a point transform it.
func setTransform(rows []float32, first int, x, y, z, origin geom.Vector3) {
	for i := range 3 {
		setRow(rows, first+i, geom.NewVector3(parts(x)[i], parts(y)[i], parts(z)[i]), parts(origin)[i])
	}
}

func (u *uniforms) setFrame(frame *pipeline.Frame) {
	lens, fog := &frame.Projection, &frame.Fog
	u.lens = [4]float32{float32(lens.Width) / 2, float32(lens.Height) / 2, 1 / lens.PixelsPerUnit, lens.PixelSize()}
	u.planes = [2]float32{lens.Near, lens.Far}
	u.fogRange = [2]float32{fog.Start, fog.End}
	setRow(u.fogColor[:], 0, fog.Color, fog.Cell)
	setTransform(u.eye[:], 0, frame.Eye.X, frame.Eye.Y, frame.Eye.Z, frame.Eye.Origin)
	for i := 0; frame.Shadows != nil && i < len(frame.Shadows.Maps); i++ {
		m := &frame.Shadows.Maps[i]
		rows := u.shadows[5*4*i:]
		for k := range m.Matrix {
			copy(rows[4*k:], m.Matrix[k][:])
		}
		setRow(rows, 4, geom.Vector3{X: m.Size, Y: m.Top}, 0)
	}
}

// setShading sets all that a batch needs but its lights and textures, and returns the map to draw with.
func (u *uniforms) setShading(s *pipeline.Shading) map[string]any {
	values := u.plain
	if s.Lighting != pipeline.PerVertex {
		values = u.lit
	}
	u.cutoff[0] = s.Cutoff
	u.sunShadow[0] = float32(s.Shadow)
	u.emissive = [3]float32{}
	if s.Params == nil {
		return values
	}
	u.emissive = parts(s.Params.Emissive)
	u.surface = [3]float32{s.Params.Roughness, s.Params.Specular, s.Params.NormalScale}
	if s.Params.Shader == nil {
		return values
	}
	clear(u.merged)
	maps.Copy(u.merged, values)
	for _, own := range s.Params.Uniforms {
		if own != nil {
			maps.Copy(u.merged, own.Values)
		}
	}
	return u.merged
}

// setLights writes as many of the lights as fit, with other lamps, and reports whether that was all.
func (u *uniforms) setLights(l *pipeline.Lights, lamps []pipeline.PunctualLight) (all bool) {
	rows := u.lights[:]
	first := 0
	last := lightRows
	add := func(place geom.Vector3, reach float32, color geom.Vector3, shadow int32, cone geom.Vector3, narrow float32) {
		if first+3 <= last {
			setRow(rows, first, place, reach)
			setRow(rows, first+1, color, float32(shadow))
			setRow(rows, first+2, cone, narrow)
			first += 3
		}
	}
	for _, sun := range l.Suns {
		add(sun.ToLight, -1, sun.Color, sun.Shadow, geom.Vector3{}, 0)
	}
	for i := 0; i < len(l.Boxes) && first+5 <= last; i++ {
		box := &l.Boxes[i]
		last -= 5
		setTransform(rows, last, box.ToUnitBox.X, box.ToUnitBox.Y, box.ToUnitBox.Z, box.ToUnitBox.Origin)
		setRow(rows, last+3, box.ToLight, box.Bleed)
		setRow(rows, last+4, box.Color, 0)
	}
	for _, lamp := range lamps {
		if lamp.ConeOffset == 0 {
			lamp.ConeAxis = geom.Vector3{}
			lamp.ConeOffset = -1
		}
		add(lamp.Position, 1/(lamp.Range*lamp.Range), lamp.Color, lamp.Shadow, lamp.ConeAxis, lamp.ConeOffset)
	}
	u.ambient = parts(l.Ambient)
	u.lightCounts = [2]float32{float32(first / 3), float32((lightRows - last) / 5)}
	return first/3 == len(l.Suns)+len(lamps)
}
