package gltf

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// A Setting is a property that KHR_animation_pointer can animate, other than a node's transform and morph weights.
type Setting struct {
	Field Field
	Item  int // The index of the node, material, light or camera.
	Map   int // For a texture's transform: what [Material.Use] takes.
}

// A Field is a kind of setting.
type Field uint8

// The fields, in groups by the kind of item that has them.
const (
	Visible Field = iota

	BaseColor
	Emissive
	EmissiveStrength
	Metallic
	Roughness
	AlphaCutoff
	NormalScale
	IOR
	SpecularColor
	SpecularStrength
	Transmission
	Clearcoat
	ClearcoatRoughness
	UVOffset
	UVRotation
	UVScale

	LightColor
	LightIntensity
	LightRange
	InnerCone
	OuterCone

	YFov
	XMag
	ZNear
	ZFar
)

// OfMaterial reports whether the field is a material's.
func (f Field) OfMaterial() bool { return BaseColor <= f && f <= UVScale }

// OfLight reports whether it is a light's.
func (f Field) OfLight() bool { return LightColor <= f && f <= OuterCone }

// OfCamera reports whether it is a camera's.
func (f Field) OfCamera() bool { return f >= YFov }

// Width returns how many numbers it has.
func (f Field) Width() int {
	return cmp.Or(map[Field]int{BaseColor: 4, Emissive: 3, SpecularColor: 3, LightColor: 3, UVOffset: 2, UVScale: 2}[f], 1)
}

// The paths of the settings below their items.
var (
	materialFields = map[string]Field{
		"pbrMetallicRoughness/baseColorFactor": BaseColor,
		"pbrMetallicRoughness/metallicFactor":  Metallic,
		"pbrMetallicRoughness/roughnessFactor": Roughness,
		"emissiveFactor":                       Emissive,
		"alphaCutoff":                          AlphaCutoff,
		"normalTexture/scale":                  NormalScale,

		"extensions/KHR_materials_emissive_strength/emissiveStrength": EmissiveStrength,
		"extensions/KHR_materials_ior/ior":                            IOR,
		"extensions/KHR_materials_specular/specularColorFactor":       SpecularColor,
		"extensions/KHR_materials_specular/specularFactor":            SpecularStrength,
		"extensions/KHR_materials_transmission/transmissionFactor":    Transmission,
		"extensions/KHR_materials_clearcoat/clearcoatFactor":          Clearcoat,
		"extensions/KHR_materials_clearcoat/clearcoatRoughnessFactor": ClearcoatRoughness,
	}
	textureSlots = map[string]int{
		"pbrMetallicRoughness/baseColorTexture":         MapCount,
		"pbrMetallicRoughness/metallicRoughnessTexture": RoughnessMap,
		"emissiveTexture":  EmissiveMap,
		"normalTexture":    NormalMap,
		"occlusionTexture": OcclusionMap,

		"extensions/KHR_materials_specular/specularTexture":            SpecularMap,
		"extensions/KHR_materials_specular/specularColorTexture":       SpecularColorMap,
		"extensions/KHR_materials_transmission/transmissionTexture":    TransmissionMap,
		"extensions/KHR_materials_clearcoat/clearcoatTexture":          ClearcoatMap,
		"extensions/KHR_materials_clearcoat/clearcoatRoughnessTexture": ClearcoatRoughnessMap,
		"extensions/KHR_materials_clearcoat/clearcoatNormalTexture":    ClearcoatNormalMap,
	}
	transformFields = map[string]Field{"offset": UVOffset, "rotation": UVRotation, "scale": UVScale}
	lightFields     = map[string]Field{
		"color": LightColor, "intensity": LightIntensity, "range": LightRange, "spot/innerConeAngle": InnerCone, "spot/outerConeAngle": OuterCone,
		// Blender spells it so. Its "spot.innerConeAngle" holds no angle but the lamp's Blend, and stays unread.
		"spot.outerConeAngle": OuterCone,
	}
	cameraFields = map[string]Field{
		"perspective/yfov": YFov, "perspective/znear": ZNear, "perspective/zfar": ZFar,
		"orthographic/xmag": XMag, "orthographic/znear": ZNear, "orthographic/zfar": ZFar,
	}
)

// pointerTarget is target for a JSON pointer.
func (d *decoder) pointerTarget(pointer string) (c Channel, known bool, err error) {
	list, rest, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(pointer, "/extensions/KHR_lights_punctual"), "/"), "/")
	number, path, _ := strings.Cut(strings.TrimSpace(rest), "/") // Blender 4.3 ends one in a space.
	length, known := map[string]int{"nodes": len(d.doc.Nodes), "materials": len(d.doc.Materials), "lights": len(d.doc.Lights), "cameras": len(d.doc.Cameras)}[list]
	if !known {
		return c, false, nil
	}
	item, err := strconv.Atoi(number)
	if err != nil || checkIndex(list, item, length) != nil {
		return c, false, fmt.Errorf("pointer %q leads to none of the file's %d %s", pointer, length, list)
	}
	c = Channel{Node: None, Property: OtherProperty, Setting: Setting{Item: item}}
	switch list {
	case "nodes":
		if path != "extensions/KHR_node_visibility/visible" {
			return d.nodeTarget(item, path)
		}
		c.Node = item
	case "materials":
		c.Setting.Field, c.Setting.Map, known = materialField(path)
	case "lights":
		c.Setting.Field, known = lightFields[path]
	case "cameras":
		c.Setting.Field, known = cameraFields[path]
	}
	c.Width = c.Setting.Field.Width()
	return c, known, nil
}

func materialField(path string) (field Field, slot int, known bool) {
	texture, part, transformed := strings.Cut(path, "/extensions/KHR_texture_transform/")
	if !transformed {
		field, known = materialFields[path]
		return field, 0, known
	}
	field, known = transformFields[part]
	slot, isTexture := textureSlots[texture]
	return field, slot, known && isTexture
}

// Numbers returns where the material has one of its settings.
func (m *Material) Numbers(s Setting) []*float32 {
	use := m.Use(s.Map)
	color := func(c []float32) []*float32 { return []*float32{&c[0], &c[1], &c[2]} }
	return map[Field][]*float32{
		BaseColor: append(color(m.BaseColor[:]), &m.BaseColor[3]), Emissive: color(m.Emissive[:]), SpecularColor: color(m.Specular[:]),
		EmissiveStrength: {&m.EmissiveStrength}, Metallic: {&m.Metallic}, Roughness: {&m.Roughness}, AlphaCutoff: {&m.AlphaCutoff},
		NormalScale: {&m.NormalScale}, IOR: {&m.IOR}, SpecularStrength: {&m.Specular[3]}, Transmission: {&m.Transmission},
		Clearcoat: {&m.Clearcoat}, ClearcoatRoughness: {&m.ClearcoatRoughness},
		UVOffset: {&use.Offset.X, &use.Offset.Y}, UVRotation: {&use.Rotation}, UVScale: {&use.Scale.X, &use.Scale.Y},
	}[s.Field]
}
