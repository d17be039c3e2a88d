//go:build headless

package facet

const defaultBackend = BackendCPU

func (c *Camera) newTarget() target { return c.newCPUTarget() }
