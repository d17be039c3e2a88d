package raster

import (
	"slices"

	"github.com/facet3d/facet/internal/interpreter"
	"github.com/facet3d/facet/internal/pipeline"
)

// A shader takes one batch's patches through the stages that its shading asks for, a group at a time. Each
// stage is a kernel.
type shader struct {
	memory [shadeGroup]fragment

	*tileBuffer
	*pipeline.Batch
	tile   *tile
	frame  *pipeline.Frame
	images *images

	group     []patch
	fragments []fragment // One for each.

	material  material
	fog       fogSettings
	mipmapper mipmapper

	program *interpreter.Program // Of the user's shader, or nil.
	user    userStage
}

func (s *shader) shade(patches []patch, destination *prefetcher) {
	s.prepare()
	if s.depthOnly && s.Pass == pipeline.Opaque {
		return
	}
	if s.testsAlphaEarly() {
		patches = s.cutOut(patches)
		s.pass, s.wantsAlpha = pipeline.Opaque, false
		defer func() { s.pass = pipeline.Cutout }()
	}
	for s.group = range slices.Chunk(patches, shadeGroup) {
		s.fragments = s.memory[:len(s.group)]
		destination.step()
		s.shadeGroup()
	}
}

// testsAlphaEarly reports whether the batch is a cut-out whose lighting costs far more than its alpha.
func (s *shader) testsAlphaEarly() bool {
	return s.Pass == pipeline.Cutout && s.Lighting != pipeline.PerVertex && s.program == nil && s.Effects&^pipeline.Fogless == 0
}

// cutOut is a depth pre-pass. It leaves the patches only the pixels that pass the alpha test and stay in front, so
// that they can be shaded as opaque ones.
func (s *shader) cutOut(patches []patch) []patch {
	for s.group = range slices.Chunk(patches, shadeGroup) {
		s.fragments = s.memory[:len(s.group)]
		interpolate(s.tileBuffer, s.fragments, s.group, s.Vertices)
		if s.images.base != nil && s.TextureAlpha {
			s.mipmapper.sample(s.fragments, s.images.base, s.Sampler)
			modulate(s.fragments, false, true)
		}
		discard(s.tileBuffer, s.tile, s.fragments, s.group)
	}
	var occluded [tilePackets]uint8
	return patches[dropHidden(patches, &occluded):]
}

func (s *shader) shadeGroup() {
	s.interpolate()
	textured := s.color()
	if s.program != nil {
		s.applyUserShader()
	}
	if s.Effects&(pipeline.Dithered|pipeline.AlphaTest|pipeline.DepthEqual) != 0 {
		alphaToCoverage(s.tileBuffer, s.tile, s.fragments, s.group, int(s.Effects), int(s.frame.Projection.PixelSize()))
	}
	if s.fog.Mode != pipeline.NoFog {
		applyFog(s.fragments, &s.fog)
	}
	if s.Composite == pipeline.Over {
		merge(s.tileBuffer, s.tile, s.fragments, s.group, textured)
	} else {
		combine(s.tileBuffer, s.fragments, s.group, int(s.Composite))
	}
}

// prepare tells the kernels about the batch.
func (s *shader) prepare() {
	projection := &s.frame.Projection
	s.fog = fogSettings{s.frame.Fog, projection.Near, projection.Far}
	s.fog.Mode = s.frame.Fog.ModeFor(&s.Shading)
	s.material = newMaterial(&s.Shading, projection)
	s.cutoff = s.Cutoff
	s.depthOnly = s.Effects&pipeline.DepthOnly != 0
	s.affine = s.Effects&pipeline.Affine != 0
	s.program = userProgram(&s.Shading)
	s.wantsAlpha = s.Pass != pipeline.Opaque || s.program != nil
	if s.program != nil {
		s.user.machine.Load(s.program, s.uniform)
	}
}

func (s *shader) interpolate() {
	if s.Effects&(pipeline.Affine|pipeline.Dithered) != 0 || s.Lighting != pipeline.PerVertex || s.fog.Mode != pipeline.NoFog || s.program != nil {
		interpolateFully(s.tileBuffer, s.fragments, s.group, s.Vertices)
	} else {
		interpolate(s.tileBuffer, s.fragments, s.group, s.Vertices)
	}
}

// color leaves the lit, textured colour in the fragments. If only merge is still to read that, it leaves the texels for
// merge to multiply by, and reports so.
func (s *shader) color() (textured bool) {
	if s.Lighting == pipeline.Shadowed {
		s.shadowVertexLight()
	}
	relit := s.Lighting == pipeline.PerPixel || !s.material.emissive.IsZero()
	if relit {
		s.gatherLight()
	}
	if s.images.base != nil {
		s.mipmapper.sample(s.fragments, s.images.base, s.Sampler)
		tints := s.Effects&pipeline.AlphaOnly == 0
		textured = tints && (relit || s.program == nil && s.fog.Mode == pipeline.NoFog && s.Composite == pipeline.Over)
		if color, alpha := tints && !textured, s.TextureAlpha && s.wantsAlpha; color || alpha {
			modulate(s.fragments, color, alpha)
		}
	}
	if relit {
		applyLight(s.fragments, textured)
		return false
	}
	return textured
}

// sampleMap sets the fragments' texels from one of the material's maps, and reports whether there is such a map.
func (s *shader) sampleMap(slot int) bool {
	if s.images.maps[slot] == nil {
		return false
	}
	s.mipmapper.sample(s.fragments, s.images.maps[slot], s.Params.Sampler)
	return true
}
