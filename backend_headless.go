//go:build headless

package facet

import "github.com/facet3d/facet/internal/pipeline"

const defaultBackend = BackendCPU

func (c *Camera) newTarget() target { return c.newCPUTarget() }

func gpuSubpixels() int { return pipeline.Subpixels }

// checkUserShader accepts anything that parses: Kage's compiler is part of Ebitengine.
func checkUserShader(*pipeline.UserShader) error { return nil }
