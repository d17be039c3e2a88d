package facet

import (
	"math"

	"github.com/facet3d/facet/internal/gltf"
)

// This file builds the settings that KHR_animation_pointer animates.

// A setting is a property that a clip can drive, other than a transform or a morph weight. All of a file's clips share one for
// each, so that they blend.
type setting struct {
	rest  []float32
	apply func(n *Node, value []float32)
}

// Rest implements [anim.Settable].
func (s *setting) Rest() []float32 { return s.rest }

func (l *loader) setting(source gltf.Setting) *setting {
	if l.settings == nil {
		l.settings = map[gltf.Setting]*setting{}
	}
	switch field := source.Field; {
	case l.settings[source] != nil:
	case field.OfMaterial():
		l.settings[source] = l.animated[source.Item].setting(source)
	case field.OfLight():
		l.settings[source] = lightSetting(field, &l.Lights[source.Item], l.energyPerIntensity(&l.Lights[source.Item]))
	case field.OfCamera():
		l.settings[source] = cameraSetting(field, &l.Cameras[source.Item])
	default:
		l.settings[source] = visibilitySetting(l.Nodes[source.Item].Hidden)
	}
	return l.settings[source]
}

// visibilitySetting keeps a node visible throughout a cross-fade.
func visibilitySetting(hidden bool) *setting {
	s := &setting{[]float32{1}, func(n *Node, value []float32) { n.SetSubtreeVisible(value[0] > 0) }}
	if hidden {
		s.rest[0] = 0
	}
	return s
}

// partSetting returns a setting of a light or a camera. That is the node itself or, where the file's node is several things, one
// of the first of its children.
func partSetting[T any](apply func(part T, value []float32), rest ...float32) *setting {
	return &setting{rest, func(n *Node, value []float32) {
		part, found := n.kind.(T)
		for child := n.first; !found && child != nil && child.library == nil; child = child.next {
			part, found = child.kind.(T)
		}
		if found {
			apply(part, value)
		}
	}}
}

func lightSetting(field gltf.Field, source *gltf.Light, energyPerIntensity float32) *setting {
	switch field {
	case gltf.LightColor:
		return partSetting(func(l ILight, c []float32) { l.SetColor(NewColorFromLinear(c[0], c[1], c[2], 1)) }, source.Color[0], source.Color[1], source.Color[2])
	case gltf.LightIntensity:
		return partSetting(func(l ILight, x []float32) { l.SetEnergy(x[0] * energyPerIntensity) }, source.Intensity)
	case gltf.LightRange:
		return partSetting(func(l interface{ SetRange(float32) }, x []float32) { l.SetRange(x[0]) }, source.Range)
	case gltf.InnerCone:
		return partSetting(func(l *SpotLight, x []float32) { l.InnerAngle = x[0] }, source.InnerCone)
	}
	return partSetting(func(l *SpotLight, x []float32) { l.OuterAngle = x[0] }, source.OuterCone)
}

// cameraSetting leaves a plane where it is, if moving it would leave nothing in view.
func cameraSetting(field gltf.Field, source *gltf.Camera) *setting {
	setPlanes := func(c *Camera, near, far float32) {
		if near < far && far-near <= math.MaxFloat32 && (near > 0 || c.orthographic) {
			c.near, c.far = near, far
		}
	}
	switch field {
	case gltf.YFov:
		return partSetting(func(c *Camera, x []float32) { c.setYFov(x[0]) }, source.YFov)
	case gltf.XMag:
		return partSetting(func(c *Camera, x []float32) { c.setXMag(x[0]) }, source.XMag)
	case gltf.ZNear:
		return partSetting(func(c *Camera, x []float32) { setPlanes(c, x[0], c.far) }, source.Near)
	}
	return partSetting(func(c *Camera, x []float32) { setPlanes(c, c.near, x[0]) }, farPlaneOf(source))
}

// An animatedMaterial is a file's material as its clips have left it, since some of Facet's values are made of several of glTF's.
type animatedMaterial struct {
	state  gltf.Material
	copies []*Material // The library's, and those that the loader has made of it.
}

// findAnimatedMaterials must come before the materials are built.
func (l *loader) findAnimatedMaterials() {
	l.animated, l.animators = map[int]*animatedMaterial{}, map[*Material]*animatedMaterial{}
	for _, a := range l.Animations {
		for _, c := range a.Channels {
			if i := c.Setting.Item; c.Setting.Field.OfMaterial() && l.animated[i] == nil {
				l.animated[i] = &animatedMaterial{state: l.Materials[i]}
			}
		}
	}
}

// adopt has the clips drive a material. Each of its maps gets coordinates of its own, which then move alone.
func (a *animatedMaterial) adopt(m *Material) {
	a.copies = append(a.copies, m)
	for slot, field := range m.mapFields() {
		if *field != nil {
			own := mappingOf(a.state.Maps[slot])
			*field = shallow(*field)
			(*field).Mapping = &own
		}
	}
}

// cloneMaterial returns a clone, which is animated as its original is.
func (l *loader) cloneMaterial(m *Material) *Material {
	clone := m.Clone()
	if a := l.animators[m]; a != nil {
		a.copies = append(a.copies, clone)
		l.animators[clone] = a
	}
	return clone
}

func (a *animatedMaterial) setting(source gltf.Setting) *setting {
	numbers := a.state.Numbers(source)
	return &setting{convertEach(numbers, func(x *float32) float32 { return *x }), func(_ *Node, value []float32) {
		for i, x := range numbers {
			*x = value[i]
		}
		for _, m := range a.copies {
			m.follow(&a.state, source)
		}
	}}
}

// follow brings one of the material's values up to date.
func (m *Material) follow(state *gltf.Material, s gltf.Setting) {
	switch s.Field {
	case gltf.BaseColor:
		m.Color = fromLinear(state.BaseColor)
		if state.AlphaMode == gltf.Opaque {
			m.Color.A = 1
		}
	case gltf.Emissive, gltf.EmissiveStrength:
		m.Emissive = emissionOf(state)
	case gltf.SpecularColor, gltf.SpecularStrength:
		m.SpecularColor = fromLinear(state.Specular)
	case gltf.Metallic:
		m.Metallic = state.Metallic
	case gltf.Roughness:
		m.Roughness = state.Roughness
	case gltf.AlphaCutoff:
		m.AlphaCutoff = state.AlphaCutoff
	case gltf.NormalScale:
		m.NormalScale = state.NormalScale
	case gltf.IOR:
		m.IOR = state.IOR
	case gltf.Transmission:
		m.Transmission = state.Transmission
	case gltf.Clearcoat:
		m.Clearcoat = state.Clearcoat
	case gltf.ClearcoatRoughness:
		m.ClearcoatRoughness = state.ClearcoatRoughness
	default:
		m.moveTexture(s.Map, mappingOf(*state.Use(s.Map)).Transform)
	}
}

func (m *Material) moveTexture(slot int, transform UVTransform) {
	if slot == gltf.MapCount {
		m.UV = transform
	} else if t := *m.mapFields()[slot]; t != nil && t.Mapping != nil {
		t.Mapping.Transform = transform
	}
}
