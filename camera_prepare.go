package facet

import "github.com/facet3d/facet/internal/pipeline"

// CompileShaders compiles what the camera will need to draw the scene as its materials, lights and
// world are now, so that no later frame stalls on the graphics driver. It clears the picture.
func (c *Camera) CompileShaders(scene *Scene) {
	f := c.begin(scene)
	defer c.Clear()
	defer f.collector.end()
	root := scene.Root.base()
	f.collector.addEverything(root)

	suns, spots := 0, 0
	for n := range root.subtree {
		if sun, ok := n.kind.(*DirectionalLight); ok && sun.CastShadows {
			suns++
		} else if spot, ok := n.kind.(*SpotLight); ok && spot.CastShadows {
			spots++
		}
	}
	// A driver compiles a shader when it is first drawn with, even if that draws nothing.
	var batches []pipeline.Batch
	add := func(s pipeline.Shading, lighting pipeline.Lighting) {
		s.Lighting = lighting
		if lighting == pipeline.PerPixel {
			s.Lights = &pipeline.Lights{}
		}
		batches = append(batches, pipeline.Batch{Shading: s, Vertices: make([]pipeline.Vertex, 1), Indices: make([]uint16, 3)})
	}
	for _, s := range f.collector.frame.Surfaces {
		add(s.Shading, pipeline.PerVertex)
		if !s.Unlit && suns > 0 {
			add(s.Shading, pipeline.Shadowed)
		}
		if !s.Unlit && (s.PerPixel || suns > 1 || spots > 0) {
			add(s.Shading, pipeline.PerPixel)
		}
	}
	f.target.Draw(&f.collector.frame, batches)
}

// addEverything adds the models of a subtree, and of the templates in it, wherever they are.
func (c *collector) addEverything(root *Node) {
	for n := range root.subtree {
		switch k := n.kind.(type) {
		case *Model:
			if k.mesh != nil {
				c.addModel(k, &placement{tint: k.Color}, nil)
			}
		case *ParticleSystem:
			k.addLooks(c)
		case *Instances:
			c.addEverything(k.template.Root.base())
		}
	}
}

// Release frees the camera's picture, on the graphics card too, without waiting for the garbage
// collector. If the camera is used again it makes a new one.
func (c *Camera) Release() {
	c.dropTarget()
	c.state = nil
}

// Antialiasing reports whether the camera smooths edges.
func (c *Camera) Antialiasing() bool { return c.antialiasing }

// SetAntialiasing has the camera draw at twice its size each way and shrink the result, which smooths
// the edges of triangles, cut-outs and highlights alike at four times the cost for each pixel. It has
// no effect on a picture with a side over 4,096. A change clears the picture.
func (c *Camera) SetAntialiasing(on bool) {
	if on != c.antialiasing {
		c.antialiasing = on
		c.dropTarget()
	}
}

// samples returns how many pixels are drawn across each of the picture's.
func (c *Camera) samples() int {
	if c.antialiasing && 2*max(c.width, c.height) <= MaxCameraSize {
		return 2
	}
	return 1
}
