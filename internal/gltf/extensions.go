package gltf

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// Extensions are an item's, as the file has them. It may be nil.
type Extensions map[string]json.RawMessage

// extensible is an item's extensions: the Known ones parsed, and all of them Raw.
type extensible[T any] struct {
	Known T
	Raw   Extensions
}

func (e *extensible[T]) UnmarshalJSON(text []byte) error {
	if err := json.Unmarshal(text, &e.Raw); err != nil {
		return err
	}
	return json.Unmarshal(text, &e.Known)
}

func (*extensible[T]) schema() reflect.Type { return reflect.TypeFor[T]() }

// isRead reports whether Facet reads an extension.
func isRead(extension string) bool {
	switch extension {
	case "KHR_animation_pointer", "KHR_lights_punctual", "KHR_node_visibility", "EXT_mesh_gpu_instancing",
		"KHR_draco_mesh_compression", "KHR_mesh_quantization", "KHR_meshopt_compression", "EXT_meshopt_compression",
		"KHR_materials_clearcoat", "KHR_materials_emissive_strength", "KHR_materials_ior", "KHR_materials_pbrSpecularGlossiness",
		"KHR_materials_specular", "KHR_materials_transmission", "KHR_materials_unlit", "KHR_materials_variants",
		"KHR_texture_transform", "EXT_texture_webp",
		"KHR_physics_rigid_bodies", "KHR_implicit_shapes": // By the package physics.
		return true
	}
	return false
}

// changesOnlyLooks goes by glTF's rule for names, whose second word is the kind of item that they extend.
func changesOnlyLooks(extension string) bool {
	_, rest, _ := strings.Cut(extension, "_")
	scope, _, _ := strings.Cut(rest, "_")
	return slices.Contains([]string{"materials", "material", "texture", "techniques", "xmp"}, scope)
}

func (d *decoder) readExtensions() error {
	for _, name := range d.file.ExtensionsRequired {
		if !isRead(name) && !changesOnlyLooks(name) {
			return fmt.Errorf("it requires the extension %q, which is not supported: "+
				"export it with that feature switched off, or import it into Blender and export it from there", name)
		}
	}
	used := slices.Concat(d.file.ExtensionsUsed, d.file.ExtensionsRequired, slices.Collect(maps.Keys(d.file.Extensions)))
	slices.Sort(used)
	d.doc.ExtensionsUsed, d.doc.Extensions = slices.Compact(used), d.file.Extensions
	for _, name := range d.doc.ExtensionsUsed {
		if !isRead(name) {
			d.warn("an extension is not read", "extension", name)
		}
	}
	return nil
}
