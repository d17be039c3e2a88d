package facet

import "github.com/facet3d/facet/internal/pipeline"

// A surfaceKey is everything that decides an item's surface.
type surfaceKey struct {
	material          *Material
	override          *MaterialOverride // Or nil.
	group             *LightGroup       // Or nil.
	fading, shadeless bool
}

// A surfaceRun is the frame's surfaces that a part is drawn with, one after another. Mostly there is one.
type surfaceRun struct{ first, end int32 }

// surfacesFor returns the surfaces of a key, whose material has that look, adding them on first use.
func (c *collector) surfacesFor(key surfaceKey, look *Material) surfaceRun {
	if key == c.lastKey {
		return c.lastRun
	}
	run, known := c.surfaces[key]
	if !known {
		run.first = int32(len(c.frame.Surfaces))
		s := look.surface(key.fading)
		if c.casting {
			c.addCaster(s)
		} else {
			c.addSurface(s, key, look)
		}
		run.end = int32(len(c.frame.Surfaces))
		c.surfaces[key] = run
	}
	c.lastKey, c.lastRun = key, run
	return run
}

// forgetSurfaces has the materials that come next read again, in case they have changed.
func (c *collector) forgetSurfaces() {
	clear(c.surfaces)
	c.lastKey = surfaceKey{}
}

// addCaster adds what a light sees of a surface: both its sides, if it is solid.
func (c *collector) addCaster(s pipeline.Surface) {
	if s.Pass == pipeline.Blended {
		return
	}
	if s.Pass == pipeline.Opaque {
		s.Shading = pipeline.Shading{}
	}
	s.Effects = s.Effects | pipeline.DepthOnly
	s.Sampler.Mipmaps = false
	s.Rank = uint32(len(c.frame.Surfaces))
	s.Unlit = true
	s.DoubleSided = true
	s.DepthOffset = 0
	c.frame.Surfaces = append(c.frame.Surfaces, s)
}

func (c *collector) addSurface(s pipeline.Surface, key surfaceKey, look *Material) {
	if key.material == c.plain {
		s.Rank = c.scene.rank(nil)
	} else {
		s.Rank = c.scene.rank(key.material)
	}
	s.Unlit = s.Unlit || key.shadeless || !c.world.LightingOn
	s.PerPixel = !s.Unlit && (s.PerPixel || c.world.PerPixelLighting)
	s.Group = c.groupNumber(key.group)
	s.Params = c.finish(look.finish(&s, key.override), look.shader)
	if c.affine {
		s.Effects |= pipeline.Affine
	}
	solid := s.Pass != pipeline.Blended
	switch {
	case solid && c.frame.NoDepthTest:
		s, solid = blendedSolid(s), false
	case solid && c.frame.Fog.ModeFor(&s.Shading) == pipeline.FogFade:
		// Only the nearest surface may fade in, so all the depth goes first and the colour follows.
		depth := s
		depth.Effects |= pipeline.DepthOnly
		c.frame.Surfaces = append(c.frame.Surfaces, depth)
		s = blendedSolid(s)
		s.Overlay = true
	}
	c.frame.Surfaces = append(c.frame.Surfaces, s)
	if look.LightMap != nil && s.Composite == pipeline.Over {
		c.frame.Surfaces = append(c.frame.Surfaces, look.lightMapSurface(&s, solid))
	}
}

// blendedSolid returns a surface that covers the same pixels as a solid one, but writes no depth.
func blendedSolid(s pipeline.Surface) pipeline.Surface {
	s.Pass = pipeline.Blended
	s.Effects = s.Effects | pipeline.AlphaTest
	return s
}

// finish returns the frame's one copy of a finish, so that surfaces with equal ones share batches.
func (c *collector) finish(f pipeline.MaterialParams, shader *Shader) *pipeline.MaterialParams {
	if shader != nil && c.backend == BackendCPU {
		shader.warnUnused()
		f.Shader = nil
		f.Uniforms = [2]*pipeline.Uniforms{}
	}
	if f == (pipeline.MaterialParams{}) {
		return nil
	}
	if c.finishes[f] == nil {
		c.finishStore = append(c.finishStore, f) // If that moves, the earlier ones live on where they are.
		c.finishes[f] = &c.finishStore[len(c.finishStore)-1]
	}
	return c.finishes[f]
}
