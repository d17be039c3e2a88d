package gltf

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"unsafe"

	"github.com/facet3d/facet/geom"
)

type meshJSON struct {
	named
	extended
	Primitives []primitiveJSON
	Weights    []float32
}

type primitiveJSON struct {
	Attributes        map[string]int
	Indices, Material *int
	Mode              *mode
	Targets           []map[string]int
	Extensions        struct {
		Draco    *dracoJSON                       `json:"KHR_draco_mesh_compression"`
		Variants struct{ Mappings []mappingJSON } `json:"KHR_materials_variants"`
	}
}

func (d *decoder) readMeshes() (err error) {
	step, done := d.stage(parsed, meshesRead), 0
	d.doc.Meshes, err = convertAll("mesh", d.file.Meshes, func(in meshJSON) (Mesh, error) {
		if err := step(float32(done) / float32(len(d.file.Meshes))); err != nil {
			return Mesh{}, err
		}
		done++
		return d.mesh(in)
	})
	return err
}

func (d *decoder) mesh(in meshJSON) (mesh Mesh, err error) {
	mesh = Mesh{Name: in.Name, Extras: in.extras()}
	mesh.MorphNames, mesh.Weights = in.morphs()
	var colors []string
	if d.options.ColorAttributes != nil {
		colors = d.options.ColorAttributes(mesh.Extras)
	}
	for i, p := range in.Primitives {
		if _, placed := p.Attributes["POSITION"]; !placed {
			continue
		}
		primitive, err := d.primitive(p, colors)
		if err != nil {
			return Mesh{}, wrapError("primitive", i, "", err)
		}
		mesh.Primitives = append(mesh.Primitives, primitive)
	}
	if err := d.spendOnMesh(mesh); err != nil {
		return Mesh{}, err
	}
	mesh.SkinLength, err = jointsNeeded(&mesh)
	return mesh, err
}

// preferColors makes the named attributes the sets of colours. Where a name is missing, the set stays,
// or failing that repeats the first.
func (p primitiveJSON) preferColors(names []string) {
	for i, name := range slices.Backward(names) {
		set := "COLOR_" + strconv.Itoa(i)
		for _, source := range [...]string{name, set, "COLOR_0", names[0]} {
			if accessor, ok := p.Attributes[source]; ok {
				p.Attributes[set] = accessor
				break
			}
		}
	}
}

// spendOnMesh charges the budget for joining a mesh's primitives, which copies the data that they share here.
func (d *decoder) spendOnMesh(mesh Mesh) error {
	var colorSets, jointSets, tangentSets int
	for _, p := range mesh.Primitives {
		colorSets = max(colorSets, len(p.Colors))
		jointSets = max(jointSets, len(p.Joints))
		tangentSets = max(tangentSets, min(len(p.Tangents), 1))
	}
	size := vertexBytes + (colorSets+tangentSets)*colorBytes + jointSets*influenceBytes
	for _, p := range mesh.Primitives {
		vertices := len(p.Indices)
		if !p.Flat() {
			vertices = min(vertices, len(p.Positions))
		}
		if err := cmp.Or(d.spendBytes(len(p.Indices), 4*(1+jointSets)), d.spendBytes(vertices, size)); err != nil {
			return err
		}
		if err := d.spendOnTargets(&p, vertices); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) primitive(in primitiveJSON, colors []string) (p Primitive, err error) {
	if err := d.decompressDraco(&in); err != nil {
		return p, fmt.Errorf("KHR_draco_mesh_compression: %w", err)
	}
	in.preferColors(colors)
	if p.Variants, err = d.variantMaterials(in.Extensions.Variants.Mappings); err != nil {
		return p, fmt.Errorf("KHR_materials_variants: %w", err)
	}
	if p.Material, err = optionalIndex("material", in.Material, len(d.file.Materials)); err != nil {
		return p, err
	}
	if p.Positions, err = d.vectors3(in.Attributes["POSITION"]); err != nil {
		return p, fmt.Errorf("POSITION: %w", err)
	}
	vertices := len(p.Positions)
	if p.Normals, err = attribute(in.Attributes, "NORMAL", vertices, d.vectors3); err != nil {
		return p, err
	}
	if p.Normals != nil && d.isNormalMapped(&p) { // Nothing else reads them.
		if p.Tangents, err = attribute(in.Attributes, "TANGENT", vertices, d.vectors4); err != nil {
			return p, err
		}
	}
	if p.UVs, err = attributeSets(in.Attributes, "TEXCOORD_", vertices, d.vectors2); err != nil {
		return p, err
	}
	if p.Colors, err = attributeSets(in.Attributes, "COLOR_", vertices, d.colors); err != nil {
		return p, err
	}
	if err := cmp.Or(d.readInfluences(&p, in.Attributes), d.readTargets(&p, in.Targets)); err != nil {
		return p, err
	}
	p.Topology = valueOr(in.Mode, modeTriangles).topology()
	p.Indices, err = d.indexList(in, vertices)
	return p, err
}

func (d *decoder) isNormalMapped(p *Primitive) bool {
	for material := range p.Materials {
		if d.doc.Materials[material].IsNormalMapped() {
			return true
		}
	}
	return false
}

// attribute returns a value for each vertex or instance, or nil if there is no such attribute.
func attribute[T any](attributes map[string]int, name string, count int, read func(accessor int) ([]T, error)) ([]T, error) {
	index, ok := attributes[name]
	if !ok {
		return nil, nil
	}
	values, err := read(index)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(values) != count {
		return nil, fmt.Errorf("%s: %d values, not %d", name, len(values), count)
	}
	return values, nil
}

// attributeSets returns the numbered attributes with a prefix, from 0 up to the first that is missing.
func attributeSets[T any](attributes map[string]int, prefix string, vertices int, read func(accessor int) ([]T, error)) ([][]T, error) {
	var sets [][]T
	for {
		set, err := attribute(attributes, prefix+strconv.Itoa(len(sets)), vertices, read)
		if set == nil {
			return sets, err
		}
		sets = append(sets, set)
	}
}

func (d *decoder) vectors2(index int) ([]geom.Vector2, error) {
	values, err := d.floatsOfType(index, "VEC2")
	return reinterpret[geom.Vector2](values), err
}

func (d *decoder) vectors3(index int) ([]geom.Vector3, error) {
	values, err := d.floatsOfType(index, "VEC3")
	return reinterpret[geom.Vector3](values), err
}

func (d *decoder) vectors4(index int) ([][4]float32, error) {
	values, err := d.floatsOfType(index, "VEC4")
	return reinterpret[[4]float32](values), err
}

// colors returns an accessor of RGB or RGBA as RGBA.
func (d *decoder) colors(index int) ([][4]float32, error) {
	if colors, ok := d.opaqueColors[index]; ok {
		return colors, nil
	}
	a, err := d.accessor(index, "VEC3", "VEC4")
	if err != nil {
		return nil, err
	}
	a.Normalized = true // Integer colours can mean nothing else, and some versions of Blender omit the flag.
	values, err := d.floats(a)
	if err != nil || a.width == 4 {
		return reinterpret[[4]float32](values), err
	}
	if err := d.spendBytes(a.Count, colorBytes); err != nil {
		return nil, err
	}
	colors := make([][4]float32, a.Count)
	for i, rgb := range reinterpret[geom.Vector3](values) {
		colors[i] = [4]float32{rgb.X, rgb.Y, rgb.Z, 1}
	}
	d.opaqueColors[index] = colors
	return colors, nil
}

// reinterpret views floats as vectors without copying them. Each T is nothing but float32s.
func reinterpret[T geom.Vector2 | geom.Vector3 | [4]float32](floats []float32) []T {
	var vector T
	width := int(unsafe.Sizeof(vector) / unsafe.Sizeof(floats[0]))
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(floats))), len(floats)/width)
}
