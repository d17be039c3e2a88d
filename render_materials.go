package facet

import (
	"cmp"

	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/surface"
)

// A surfaceKey is everything that decides an item's surfaces.
type surfaceKey struct {
	material          *Material
	override          *MaterialOverride // Or nil.
	group             *LightGroup       // Or nil.
	fading, shadeless bool
}

// A materialResolver turns the materials that a view meets into a frame's surfaces.
type materialResolver struct {
	view   *renderView
	table  surface.Table[surfaceKey]
	groups []*LightGroup // The active ones that surfaces use. A surface's Group is 1 + an index.

	groupNumbers    map[*LightGroup]int
	defaultMaterial *Material // Stands in for nil.
	overridden      Material  // What effective last returned for an override.
}

func (r *materialResolver) begin(v *renderView, frame *pipeline.Frame) {
	if r.defaultMaterial == nil {
		r.defaultMaterial = NewMaterial("")
		r.groupNumbers = map[*LightGroup]int{}
	}
	r.view = v
	r.table.Begin(frame)
}

func (r *materialResolver) end() {
	r.table.End()
	clear(r.groupNumbers)
	r.groups = emptied(r.groups)
	r.overridden = Material{}
}

// effective returns the key of one of a model's materials, which may be nil, and the material with the
// model's override applied. That is valid until the next call.
func (r *materialResolver) effective(m *Model, material *Material) (surfaceKey, *Material) {
	key := surfaceKey{material: cmp.Or(material, r.defaultMaterial), group: m.LightGroup, shadeless: m.Shadeless}
	if m.overrides != nil {
		key.override = m.overrideFor(material)
	}
	if key.override == nil {
		return key, key.material
	}
	r.overridden = *key.material
	key.override.applyTo(&r.overridden)
	return key, &r.overridden
}

// resolve returns the surfaces of a key and its effective material, which it adds to the frame on first use.
func (r *materialResolver) resolve(key surfaceKey, material *Material) surface.Range {
	if surfaces, known := r.table.Find(key); known {
		return surfaces
	}
	s := material.surface(key.fading)
	if r.view.shadowPass {
		return r.table.AddCaster(key, s)
	}
	world := r.view.world
	s.Rank = r.rank(key.material)
	s.Group = r.groupNumber(key.group)
	s.Unlit = s.Unlit || key.shadeless || !world.LightingOn
	s.PerPixel = !s.Unlit && (s.PerPixel || world.PerPixelLighting)
	if !r.view.camera.PerspectiveCorrectedTextureMapping {
		s.Effects |= pipeline.Affine
	}
	params := material.params(&s)
	if material.shader != nil {
		r.addShader(&params, material, key.override)
	}
	return r.table.Add(key, &surface.Material{Surface: s, Params: params, LightMap: material.lightMap()})
}

// resolveSubtree resolves every material that a subtree's models and particles can show, in view or not.
func (r *materialResolver) resolveSubtree(root *Node) {
	for n := range root.subtree {
		switch k := n.kind.(type) {
		case *Model:
			r.resolveModel(k, k.Color)
		case *ParticleSystem:
			k.resolveMaterials(r)
		case *Instances:
			r.resolveSubtree(k.template.Root.base())
		}
	}
}

func (r *materialResolver) resolveModel(m *Model, tint Color) {
	if m.mesh == nil {
		return
	}
	for _, part := range m.mesh.prepared().parts {
		if key, material := r.effective(m, part.Material); material.Visible {
			key.fading = material.fades(material.Color.Mult(tint))
			r.resolve(key, material)
		}
	}
}

func (r *materialResolver) rank(material *Material) uint32 {
	if material == r.defaultMaterial { // Each camera has its own, but the scene knows them all as nil.
		material = nil
	}
	return r.view.scene.rank(material)
}

// groupNumber returns what a surface calls a light group: 0 for the scene's lights.
func (r *materialResolver) groupNumber(group *LightGroup) int {
	if group == nil || !group.Active {
		return 0
	}
	if r.groupNumbers[group] == 0 {
		r.groups = append(r.groups, group)
		r.groupNumbers[group] = len(r.groups)
	}
	return r.groupNumbers[group]
}

// addShader adds a material's user shader to its parameters, if the back end can run one. The override may be nil.
func (r *materialResolver) addShader(p *pipeline.MaterialParams, m *Material, override *MaterialOverride) {
	if r.view.camera.backend == BackendCPU && !m.shader.compileForCPU() {
		return
	}
	p.Shader = &m.shader.code
	p.Uniforms[0] = m.uniforms
	if override != nil && override.values.shader == m.shader {
		p.Uniforms[1] = override.values.uniforms
	}
}

// fades reports whether a part with this material and colour has turned transparent by itself, or is a cut-out
// whose colour scales its alpha.
func (m *Material) fades(color Color) bool {
	return color.A < 0.999 && (m.TransparencyMode == TransparencyModeAuto || m.TransparencyMode == TransparencyModeAlphaClip)
}

// surface returns the material's base pass, without its parameters.
func (m *Material) surface(fading bool) pipeline.Surface {
	s := pipeline.Surface{
		UV: m.UV.toImage(), SecondUVs: m.UVSet == 1, DoubleSided: !m.BackfaceCulling, Unlit: m.Shadeless, PerPixel: m.PerPixelLighting,
		LineWidth: m.LineWidth, PointSize: m.PointSize, DepthOffset: m.DepthOffset, Facing: pipeline.Facing(m.LightingMode),
	}
	s.Image, s.Sampler = m.sampled(m.Texture)
	if m.Fogless {
		s.Effects |= pipeline.Fogless
	}
	switch {
	case m.CompositeMode > CompositeModeClear || m.LightingMode > LightingModeDoubleSided:
		misuse("material %q has an unknown composite or lighting mode", m.Name)
	case m.TransparencyMode == TransparencyModeAlphaClip:
		// The epsilon keeps rounding in interpolation from dropping an alpha that equals the cutoff.
		s.Pass = pipeline.Cutout
		s.TextureAlpha = true
		s.Cutoff = m.AlphaCutoff - 1.0/1024
		s.ScaledAlpha = fading
	case m.TransparencyMode == TransparencyModeDithered:
		s.Pass = pipeline.Cutout
		s.TextureAlpha = true
		s.Cutoff = 0.5
		s.Effects = s.Effects | pipeline.Dithered
	case m.TransparencyMode == TransparencyModeOpaque:
	case m.TransparencyMode == TransparencyModeTransparent || m.CompositeMode != CompositeModeNormal:
		s.Pass = pipeline.Blended
		s.TextureAlpha = true
	case fading:
		s.Pass = pipeline.Blended
	}
	s.Composite = pipeline.Composite(m.CompositeMode)
	if s.Composite != pipeline.Over && s.Pass != pipeline.Blended {
		return surface.WithoutDepthWrite(s)
	}
	return s
}

// sampled returns one of the material's textures, which may be nil, and the way to read it.
func (m *Material) sampled(t *Texture) (*pipeline.Image, pipeline.Sampler) {
	if t == nil || t.image == nil {
		return nil, pipeline.Sampler{}
	}
	return t.image, pipeline.Sampler{
		Linear:  cmp.Or(m.TextureFilterMode, t.Filter) == FilterLinear,
		Mipmaps: t.Mipmaps && m.TextureFilterMode != FilterNearest,
		WrapU:   pipeline.Wrap(t.WrapU), WrapV: pipeline.Wrap(t.WrapV),
	}
}

// params returns those of the material's parameters that a surface shows, but for its user shader.
func (m *Material) params(s *pipeline.Surface) (p pipeline.MaterialParams) {
	useMap := func(slot int, t *Texture) {
		if image, sampler := m.sampled(t); image != nil {
			p.Maps[slot] = image
			p.Sampler = sampler
		}
	}
	if s.PerPixel && m.Specular > 0 {
		p.Specular = m.Specular
		p.Roughness = m.Roughness
		useMap(pipeline.RoughnessMap, m.RoughnessTexture)
	}
	if s.PerPixel && m.NormalTexture != nil {
		p.NormalScale = m.NormalScale
		useMap(pipeline.NormalMap, m.NormalTexture)
	}
	if emissive := m.Emissive.Linear(); !s.Unlit && !emissive.IsZero() {
		p.Emissive = emissive
		useMap(pipeline.EmissiveMap, m.EmissiveTexture)
	}
	return p
}

// lightMap returns the material's light map, which may be none.
func (m *Material) lightMap() (lightMap surface.LightMap) {
	lightMap.Image, lightMap.Sampler = m.sampled(m.LightMap)
	lightMap.SecondUVs = m.LightMapUVSet == 1
	lightMap.UV = UVTransform{}.toImage()
	if lightMap.SecondUVs == (m.UVSet == 1) {
		lightMap.UV = m.UV.toImage()
	}
	return lightMap
}
