// Package gltf turns the bytes of a glTF 2.0 file into plain, validated data.
//
// [Decode] is the one entry point. Whatever it returns can be used without further checks: every
// index is in range, every slice has the length that its comment gives, and the nodes form a forest.
package gltf

import (
	"cmp"
	"image"

	"github.com/facet3d/facet/geom"
)

// None stands for an index that the file leaves out.
const None = -1

// MaxImageSide is the greatest width and height of an image.
const MaxImageSide = 16384

// MaxJoints is the most joints that a mesh can name.
const MaxJoints = 1 << 16

// Extras is an item's own data, as encoding/json reads it. It may be nil. Extras that are not an
// object stand under the name "extras".
type Extras = map[string]any

// A Document is a decoded file. Items keep the file's order, so the file's indices hold.
type Document struct {
	Scenes     []Scene // At least one: a file with none gets one that holds its root nodes.
	Scene      int     // The scene to show: the file's choice, or 0.
	Nodes      []Node
	Meshes     []Mesh
	Skins      []Skin
	Materials  []Material
	Textures   []Texture
	Images     []Image
	Cameras    []Camera
	Lights     []Light
	Animations []Animation
	Variants   []string // The names of the material variants.

	ExtensionsUsed []string // In order.
	Extensions     Extensions
	Warnings       []Warning
}

// A Warning is something that is amiss with an item of some kind and name, and that loading has got around.
type Warning struct{ Message, Kind, Name string }

// A Scene lists root nodes, each at most once.
type Scene struct {
	Name   string
	Nodes  []int
	Extras Extras
}

// A Node is an element of the hierarchy. A matrix in the file has been decomposed into TRS.
type Node struct {
	Name                string
	Children            []int
	Translation         geom.Vector3
	Rotation            geom.Quaternion // Of length 1.
	Scale               geom.Vector3
	Mesh, Camera, Light int            // Or None.
	Skin                int            // Or None. A node that has one has a mesh, whose every joint it has.
	Weights             []float32      // For the first morph targets, in place of the mesh's.
	Instances           []geom.Matrix4 // If not nil, the mesh is instanced at each of these, in the node's space.
	Hidden              bool           // With its descendants.
	Extras              Extras
	Extensions          Extensions
}

// A Mesh has a primitive for each material slot.
type Mesh struct {
	Name       string
	Primitives []Primitive
	MorphNames []string  // One for each morph target.
	Weights    []float32 // Likewise.
	Extras     Extras

	SkinLength int // How many joints a skin must have to move it.
}

// A Target is what a morph target adds to a primitive.
type Target struct{ Positions, Normals Deltas }

// Deltas are the elements of a morph target's attribute that are not zero, by rising vertex.
type Deltas []Delta

// A Delta is what is added to one attribute of one vertex.
type Delta struct {
	Vertex uint32
	Value  geom.Vector3
}

// A Skin lists the nodes that are a mesh's joints.
type Skin struct {
	Joints       []int
	InverseBinds []geom.Matrix4 // One for each joint.
}

// A Topology says what a primitive draws.
type Topology uint8

// The topologies.
const (
	Triangles Topology = iota // Three indices each, counter-clockwise.
	Lines                     // Two indices a segment.
	Points
)

// A Primitive is a list of triangles, lines or points with one material. Its slices may be shared with other
// primitives that name the same accessor, and must not be changed.
type Primitive struct {
	Positions []geom.Vector3
	Normals   []geom.Vector3   // Nil, or one for each position.
	Tangents  [][4]float32     // Likewise. They are read only beside normals and a normal map.
	UVs       [][]geom.Vector2 // By set, then one for each position. V points down.
	Colors    [][][4]float32   // By set, then one for each position. Linear, with straight alpha.
	Indices   []uint32         // Never empty. Strips, fans and loops are expanded to lists.
	Topology  Topology
	Material  int // Or None.
	Variants  []VariantMaterial

	// By set, then one for each position. Joints are indices into a skin, checked only where an index
	// leads to them and they have a positive weight.
	Joints, Weights [][][4]float32
	Targets         []Target // At most as many as the mesh has names for.
}

// A VariantMaterial is the material that a primitive has in one variant.
type VariantMaterial struct{ Variant, Material int }

// Materials yields the materials that the primitive has in any variant, but for None.
func (p *Primitive) Materials(yield func(int) bool) {
	more := p.Material == None || yield(p.Material)
	for i := 0; more && i < len(p.Variants); i++ {
		more = yield(p.Variants[i].Material)
	}
}

// Flat reports whether glTF asks for flat shading, for which each triangle needs corners of its own.
func (p *Primitive) Flat() bool { return p.Normals == nil && p.Topology == Triangles }

// An AlphaMode says what a material's alpha means.
type AlphaMode uint8

// The alpha modes.
const (
	Opaque AlphaMode = iota
	Mask
	Blend
)

// A Material holds the file's values, or glTF's defaults.
type Material struct {
	Name        string
	BaseColor   [4]float32 // Linear, with straight alpha.
	BaseTexture TextureUse
	AlphaMode   AlphaMode
	AlphaCutoff float32
	DoubleSided bool
	Unlit       bool

	Emissive                                            [3]float32 // Linear.
	EmissiveStrength                                    float32
	Metallic, Roughness, NormalScale, OcclusionStrength float32

	IOR, Transmission                                   float32
	Specular                                            [4]float32 // Its linear colour, and its strength.
	Clearcoat, ClearcoatRoughness, ClearcoatNormalScale float32

	Maps [MapCount]TextureUse

	// Glossy says that the file has specular-glossiness, and that the roughness map is its: the roughness is
	// 1 − (1 − Roughness) × that map's alpha. All else has been converted.
	Glossy bool

	Extras     Extras
	Extensions Extensions
}

// Emission returns the light that the material gives off.
func (m *Material) Emission() geom.Vector3 { return vector3(m.Emissive[:]).Scale(m.EmissiveStrength) }

// Use returns one of its maps, or for MapCount its base texture.
func (m *Material) Use(slot int) *TextureUse {
	if slot == MapCount {
		return &m.BaseTexture
	}
	return &m.Maps[slot]
}

// IsNormalMapped reports whether the material has a use for tangents.
func (m *Material) IsNormalMapped() bool {
	return m.Maps[NormalMap].Texture != None || m.Maps[ClearcoatNormalMap].Texture != None
}

// SecondUVSet returns the set of coordinates, besides the first, that the material reads.
func (m *Material) SecondUVSet() int {
	set := m.BaseTexture.UVSet
	for _, use := range m.Maps {
		set = cmp.Or(set, use.UVSet)
	}
	return max(set, 1)
}

// A material's textures, besides its base colour's.
const (
	EmissiveMap = iota
	NormalMap
	RoughnessMap
	OcclusionMap
	SpecularMap
	SpecularColorMap
	TransmissionMap
	ClearcoatMap
	ClearcoatRoughnessMap
	ClearcoatNormalMap

	MapCount
)

// A TextureUse fills one of a material's texture slots.
type TextureUse struct {
	Texture int // Or None.
	UVSet   int // A primitive may lack this set.

	// The coordinates are scaled, then rotated, then offset, as KHR_texture_transform says.
	Offset, Scale geom.Vector2
	Rotation      float32
}

// A Wrap says how a texture is addressed beyond its edge.
type Wrap uint8

// The wrap modes.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// A Texture is an image and its sampler.
type Texture struct {
	Name         string
	Image        int  // Or None.
	Nearest      bool // The magnification filter. It is linear if the file names none.
	Mipmaps      bool // Unless the minification filter is one without them.
	WrapS, WrapT Wrap
}

// An Image is decoded only if a material uses it.
type Image struct {
	Name    string
	Path    string      // Of an external file, relative to the model.
	Pixels  image.Image // Nil if unused or missing; otherwise at least one pixel.
	Missing error       // Why it could not be read, or nil.
	Digest  Digest      // If the options have Decoded.
}

// A Digest is the SHA-256 of an image's file.
type Digest [32]byte

// A Camera is a projection. Near is less than Far, and positive unless the camera is orthographic.
type Camera struct {
	Name         string
	Orthographic bool
	YFov         float32 // Radians, between 0 and π. Perspective only.
	XMag, YMag   float32 // Half the view's width and height, positive. Orthographic only.
	AspectRatio  float32 // Zero if the file names none.
	Near, Far    float32 // Far is +Inf if the file names none.
	Extras       Extras
}

// A LightKind is one of the types in KHR_lights_punctual.
type LightKind uint8

// The kinds of light.
const (
	Directional LightKind = iota
	Point
	Spot
)

// A Light comes from KHR_lights_punctual.
type Light struct {
	Name                 string
	Kind                 LightKind
	Color                [3]float32 // Linear.
	Intensity            float32    // Lux if directional, otherwise candela.
	Range                float32    // Zero means no limit.
	InnerCone, OuterCone float32    // Radians from the axis. Spot only.
	Extras               Extras
}

// An Animation is a set of channels that play together.
type Animation struct {
	Name     string
	Duration float32 // The latest key time of any sampler that a channel uses, in seconds.
	Channels []Channel
	Extras   Extras
}

// A Property is what a channel drives.
type Property uint8

// The properties.
const (
	Translation Property = iota
	Rotation
	Scale
	Weights
	OtherProperty // The channel's Setting says which.
)

// An Interpolation says how a channel passes from key to key.
type Interpolation uint8

// The interpolations.
const (
	Linear Interpolation = iota
	Step
	CubicSpline
)

// A Channel drives one property. Its slices may be shared, like a Primitive's.
type Channel struct {
	Node          int // None for a setting of a material, a light or a camera.
	Property      Property
	Setting       Setting
	Interpolation Interpolation
	Times         []float32 // At least one; finite, and never decreasing.
	Width         int       // Floats in a value. For Weights, that is the number of morph targets.

	// Values holds a value for each time or, for CubicSpline, three: in-tangent, value, out-tangent.
	Values []float32
}
