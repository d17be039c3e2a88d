package facet

import (
	"slices"

	"github.com/facet3d/facet/internal/anim"
	"github.com/facet3d/facet/internal/blender"
	"github.com/facet3d/facet/internal/gltf"
	"github.com/facet3d/facet/internal/gltf/unpack"
	"github.com/facet3d/facet/internal/keyframe"
	"github.com/facet3d/facet/internal/pipeline"
)

// This file builds what a glTF file's scenes share: meshes and animations.

func (l *loader) loadMeshes() {
	defaultMaterial := NewMaterial("Default")
	if l.options.PBR { // glTF's default is a rough metal.
		defaultMaterial.PBR, defaultMaterial.Metallic, defaultMaterial.Roughness = true, 1, 1
	}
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
				mesh.addPrimitive(p, defaultMaterial, 1)
			} else {
				mesh.addPrimitive(p, l.library.Materials[p.Material], l.Materials[p.Material].SecondUVSet())
			}
		}
		l.library.Meshes = append(l.library.Meshes, mesh)
		l.uniqueMaterials = append(l.uniqueMaterials, extras.UniqueMaterials)
	}
}

// addPrimitive appends a primitive's vertices, and its indices as a part. secondSet is the set of coordinates
// that becomes the second.
func (m *Mesh) addPrimitive(p *gltf.Primitive, material *Material, secondSet int) {
	vertices, indices := unpack.Primitive(p, len(m.VertexPositions))
	topologies := [...]Topology{gltf.Triangles: TopologyTriangles, gltf.Lines: TopologyLines, gltf.Points: TopologyPoints}
	m.MeshParts = append(m.MeshParts, &MeshPart{Material: material, Indices: indices, Topology: topologies[p.Topology]})

	m.VertexPositions = vertices.AppendPositions(m.VertexPositions)
	m.VertexNormals = vertices.AppendNormals(m.VertexNormals)
	m.VertexTangents = vertices.AppendTangents(m.VertexTangents)
	m.VertexUVs = vertices.AppendUVs(m.VertexUVs, 0)
	if len(p.UVs) > 1 || m.VertexUVs2 != nil {
		m.VertexUVs2 = vertices.AppendUVs(m.VertexUVs2, secondSet)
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
