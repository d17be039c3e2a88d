package facet

import (
	"cmp"
	"log/slog"
	"slices"

	"github.com/facet3d/facet/internal/anim"
	"github.com/facet3d/facet/internal/blender"
	"github.com/facet3d/facet/internal/gltf"
	"github.com/facet3d/facet/internal/gltf/unpack"
	"github.com/facet3d/facet/internal/keyframe"
	"github.com/facet3d/facet/internal/pipeline"
)

// This file builds what a glTF file's scenes share: textures, materials, meshes and animations.

func (l *loader) loadTextures() {
	images := make([]*Texture, len(l.Images))
	placeholder := unpack.MissingImage()
	for i, img := range l.Images {
		if img.Missing != nil {
			warn("an image is missing, so a placeholder stands in", l.file, slog.Any("cause", img.Missing))
			img.Pixels = placeholder
		}
		if img.Pixels == nil {
			continue
		}
		images[i] = NewTexture(img.Pixels)
		images[i].Name = cmp.Or(img.Name, img.Path)
	}
	wraps := [...]Wrap{gltf.Repeat: WrapRepeat, gltf.Clamp: WrapClamp, gltf.Mirror: WrapMirror}
	l.library.Textures = make([]*Texture, len(l.Textures))
	for i, t := range l.Textures {
		if t.Image == gltf.None || images[t.Image] == nil {
			continue
		}
		texture := *images[t.Image]
		texture.Name = cmp.Or(t.Name, texture.Name)
		texture.WrapU = wraps[t.WrapS]
		texture.WrapV = wraps[t.WrapT]
		texture.Filter = FilterLinear
		texture.Mipmaps = t.Mipmaps
		if t.Nearest {
			texture.Filter = FilterNearest
		}
		l.library.Textures[i] = &texture
	}
}

// billboardModes translates a [blender.Billboard].
var billboardModes = [...]BillboardMode{
	blender.BillboardNone: BillboardModeNone, blender.BillboardScreenAligned: BillboardModeFixedVertical,
	blender.BillboardCylindrical: BillboardModeHorizontal, blender.BillboardSpherical: BillboardModeAll,
}

func (l *loader) loadMaterials() {
	l.lightMaps = map[occlusionKey]*pipeline.Image{}
	for i := range l.Materials {
		source := &l.Materials[i]
		m := NewMaterial(source.Name)
		m.BackfaceCulling = !source.DoubleSided
		switch source.AlphaMode {
		case gltf.Mask:
			m.TransparencyMode = TransparencyModeAlphaClip
		case gltf.Blend:
			m.TransparencyMode = TransparencyModeTransparent
		}
		if use := source.BaseTexture; use.Texture != gltf.None {
			m.Texture = l.library.Textures[use.Texture]
			m.useUVsOf(use)
		}
		if !source.Unlit {
			l.loadLitParameters(m, source)
		}
		m.applyExtras(l.extras.Material(source))
		l.library.Materials = append(l.library.Materials, m)
	}
}

func (m *Material) applyExtras(x blender.Material) {
	m.properties.addFrom(&x.Item)
	m.Color = fromLinear(x.Color)
	m.AlphaCutoff = x.AlphaCutoff
	m.DepthOffset = x.DepthOffset
	m.Shadeless = x.Shadeless
	m.Fogless = x.Fogless
	m.Visible = x.Visible
	m.BillboardMode = billboardModes[x.Billboard]
	m.TextureFilterMode = [...]Filter{
		blender.FilterUnset: m.TextureFilterMode, blender.FilterNearest: FilterNearest, blender.FilterLinear: FilterLinear,
	}[x.Filter]
	m.TransparencyMode = [...]TransparencyMode{
		blender.TransparencyUnset: m.TransparencyMode, blender.TransparencyAuto: TransparencyModeAuto, blender.TransparencyOpaque: TransparencyModeOpaque,
		blender.TransparencyAlphaClip: TransparencyModeAlphaClip, blender.TransparencyBlend: TransparencyModeTransparent,
	}[x.Transparency]
	m.CompositeMode = [...]CompositeMode{
		blender.BlendNormal: CompositeModeNormal, blender.BlendAdditive: CompositeModeAdditive,
		blender.BlendMultiply: CompositeModeMultiply, blender.BlendClear: CompositeModeClear,
	}[x.Blend]
	m.LightingMode = [...]LightingMode{
		blender.LightingDefault: LightingModeDefault, blender.LightingFixedNormals: LightingModeFixedNormals, blender.LightingDoubleSided: LightingModeDoubleSided,
	}[x.Lighting]
}

// loadLitParameters sets the material parameters that an unlit material lacks. A normal map turns on
// per-pixel lighting, without which it would have no effect.
func (l *loader) loadLitParameters(m *Material, source *gltf.Material) {
	const dielectricF0 = 0.04 // Reflectance at normal incidence.
	m.Emissive = NewColorFromLinear(source.Emissive[0], source.Emissive[1], source.Emissive[2], 1)
	m.Specular = dielectricF0
	m.Roughness = source.Roughness
	m.NormalScale = source.NormalScale
	m.EmissiveTexture = l.texture(source.EmissiveTexture)
	m.NormalTexture = l.dataTexture(source.NormalTexture)
	m.RoughnessTexture = l.dataTexture(source.RoughnessTexture)
	m.PerPixelLighting = m.NormalTexture != nil
	for _, use := range [...]gltf.TextureUse{source.RoughnessTexture, source.NormalTexture, source.EmissiveTexture} {
		if m.Texture == nil && use.Texture != gltf.None {
			m.useUVsOf(use)
		}
	}
	if t := l.dataTexture(source.OcclusionTexture); t != nil {
		m.LightMap = shallow(t)
		m.LightMapUVSet = min(source.OcclusionTexture.UVSet, 1)
		m.LightMap.image = l.lightMap(t.image, source.OcclusionStrength)
	}
}

func (l *loader) texture(use gltf.TextureUse) *Texture {
	if use.Texture == gltf.None {
		return nil
	}
	return l.library.Textures[use.Texture]
}

// dataTexture is like texture, but gives nil for a missing image: the placeholder is no use as
// normals, roughness or occlusion.
func (l *loader) dataTexture(use gltf.TextureUse) *Texture {
	if t := l.texture(use); t != nil && l.Images[l.Textures[use.Texture].Image].Missing == nil {
		return t
	}
	return nil
}

type occlusionKey struct {
	image    *pipeline.Image
	strength uint8
}

// lightMap converts an occlusion map. The strength is quantized to eighths, which bounds the images
// that a file can ask for.
func (l *loader) lightMap(occlusion *pipeline.Image, strength float32) *pipeline.Image {
	key := occlusionKey{occlusion, uint8(8*saturate(strength) + 0.5)}
	if l.lightMaps[key] == nil {
		l.lightMaps[key] = &pipeline.Image{Source: unpack.LightMap(pipeline.Straight(occlusion.Source), float32(key.strength)/8, toSRGB)}
	}
	return l.lightMaps[key]
}

// useUVsOf takes the UV set and transform of one of a glTF material's textures.
func (m *Material) useUVsOf(use gltf.TextureUse) {
	offset, scale := unpack.UVTransform(use)
	m.UV = UVTransform{Offset: offset, Scale: scale, Rotation: use.Rotation}
	m.UVSet = min(use.UVSet, 1) // A later set is loaded as the second.
}

func (l *loader) loadMeshes() {
	defaultMaterial := NewMaterial("Default")
	for i := range l.Meshes {
		source := &l.Meshes[i]
		extras := l.extras.Mesh(source)
		mesh := NewMesh(source.Name)
		mesh.properties.addFrom(&extras.Item)
		mesh.rig = newRig(source)
		mesh.VertexColorNames = extras.ColorNames
		mesh.colorChannel = extras.ActiveColorChannel
		mesh.Unique = extras.Unique
		for k := range source.Primitives {
			p := &source.Primitives[k]
			if p.Material == gltf.None {
				mesh.addPrimitive(p, defaultMaterial, 0)
			} else {
				mesh.addPrimitive(p, l.library.Materials[p.Material], l.Materials[p.Material].BaseTexture.UVSet)
			}
		}
		l.library.Meshes = append(l.library.Meshes, mesh)
		l.uniqueMaterials = append(l.uniqueMaterials, extras.UniqueMaterials)
	}
}

// addPrimitive appends a primitive's vertices, and its indices as a part. The material reads uvSet.
func (m *Mesh) addPrimitive(p *gltf.Primitive, material *Material, uvSet int) {
	vertices, indices := unpack.Primitive(p, len(m.VertexPositions))
	topologies := [...]Topology{gltf.Triangles: TopologyTriangles, gltf.Lines: TopologyLines, gltf.Points: TopologyPoints}
	m.MeshParts = append(m.MeshParts, &MeshPart{Material: material, Indices: indices, Topology: topologies[p.Topology]})

	m.VertexPositions = vertices.AppendPositions(m.VertexPositions)
	m.VertexNormals = vertices.AppendNormals(m.VertexNormals)
	m.VertexUVs = vertices.AppendUVs(m.VertexUVs, 0)
	if len(p.UVs) > 1 || m.VertexUVs2 != nil {
		m.VertexUVs2 = vertices.AppendUVs(m.VertexUVs2, max(uvSet, 1))
	}
	for channel := range max(len(m.VertexColors), len(p.Colors)) {
		colors := m.fullColorChannel(channel)[vertices.Base:]
		for i := 0; channel < len(p.Colors) && i < len(colors); i++ {
			colors[i] = fromLinear(p.Colors[channel][vertices.Sources[i]])
		}
	}
	if rig := m.rig; rig != nil {
		var joints int
		rig.influences, joints = vertices.AppendInfluences(rig.influences)
		rig.joints = max(rig.joints, joints)
		vertices.AppendMorphs(&rig.morphs)
	}
}

// newRig returns an empty rig for a mesh that has joints or morph targets, and otherwise nil.
func newRig(source *gltf.Mesh) *meshRig {
	if source.MorphNames == nil && !slices.ContainsFunc(source.Primitives, func(p gltf.Primitive) bool { return p.Joints != nil }) {
		return nil
	}
	return &meshRig{joints: 1, morphs: pipeline.Morphs{Targets: len(source.MorphNames)}, names: source.MorphNames, weights: source.Weights}
}

func (l *loader) loadAnimations() {
	interpolations := [...]keyframe.Interpolation{gltf.Linear: keyframe.Linear, gltf.Step: keyframe.Step, gltf.CubicSpline: keyframe.CubicSpline}
	properties := [...]anim.Property{gltf.Translation: anim.Translation, gltf.Rotation: anim.Rotation, gltf.Scale: anim.Scale, gltf.Weights: anim.MorphWeights}
	targets := map[int]*anim.Target{}
	for _, source := range l.Animations {
		a := &Animation{Name: source.Name, Length: source.Duration, library: l.library}
		a.applyExtras(l.extras.Animation(&source))
		for _, c := range source.Channels {
			n := &l.Nodes[c.Node]
			if targets[c.Node] == nil {
				rest := anim.Transform{Translation: n.Translation, Rotation: n.Rotation, Scale: n.Scale}
				targets[c.Node] = &anim.Target{Index: int32(c.Node), Name: n.Name, Rest: rest, HasMesh: n.Mesh != gltf.None}
				if n.Mesh != gltf.None {
					targets[c.Node].MorphNames = l.Meshes[n.Mesh].MorphNames
				}
			}
			track := keyframe.Track{Interpolation: interpolations[c.Interpolation], Times: c.Times, Width: c.Width, Values: c.Values}
			a.channels = append(a.channels, anim.Channel{Target: targets[c.Node], Property: properties[c.Property], Track: track})
		}
		l.library.Animations = append(l.library.Animations, a)
	}
}

func (a *Animation) applyExtras(x blender.Animation) {
	a.properties.addFrom(&x.Item)
	for _, marker := range x.Markers {
		a.Markers = append(a.Markers, Marker(marker))
	}
	a.RelativeMotion = x.RelativeMotion
	a.FinishMode = [...]FinishMode{
		blender.LoopUnset: FinishModeAuto, blender.LoopRepeat: FinishModeLoop, blender.LoopPingPong: FinishModePingPong, blender.LoopOnce: FinishModeStop,
	}[x.Loop]
}
