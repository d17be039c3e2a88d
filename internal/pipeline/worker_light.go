package pipeline

import (
	"slices"

	"github.com/facet3d/facet/geom"
)

// prepareLights decides how an item is lit, and tells the kernels.
func (w *worker) prepareLights(item *Item) {
	w.lights = &w.view.lights[w.surface.Group]
	w.lighting = w.chooseLighting(item)
	w.shading.Lighting = w.surface.shaderLighting(w.lighting)
	w.punctual = nil
	w.prelit = false
	if w.surface.Unlit || w.lighting == PerPixel {
		w.ambient = geom.NewVector3(1, 1, 1)
		w.suns = nil
	} else {
		w.ambient = w.lights.Ambient
		w.suns = w.lights.Suns
		w.prelit = len(w.lights.Boxes) > 0 || w.surface.Facing != Front
	}
	switch w.lighting {
	case Shadowed:
		w.shading.Shadow = uint8(w.suns[0].Shadow - 1)
	case PerPixel:
		if w.surface.Normals {
			w.shading.Lighting = PerVertex
			return
		}
		w.shading.Lights = &w.lights.Lights
		if w.surface.Pass == Blended { // Its triangles are sorted across clusters.
			box := w.modelView.Box(item.bounds())
			w.narrowLights(&box)
		}
	}
}

func (w *worker) chooseLighting(item *Item) Lighting {
	inShadowedSpot := false
	for i := range w.lights.shadowPunctual {
		box := w.modelView.Box(item.bounds())
		inShadowedSpot = inShadowedSpot || w.lights.shadowPunctual[i].Reaches(&box)
	}
	return w.surface.lighting(item.Geometry.topology, w.lights.shadowSuns, inShadowedSpot)
}

// cullLights leaves a cluster only the punctual lights that reach its box.
func (w *worker) cullLights(box *geom.Box) {
	if w.lighting != PerPixel {
		w.punctual = w.culler.find(w.lights, box)
	} else if w.surface.Pass != Blended && !w.surface.Normals {
		w.narrowLights(box)
	}
}

// narrowLights gives the shading a list of punctual lights of its own, if the frame has more than a few.
func (w *worker) narrowLights(box *geom.Box) {
	if len(w.lights.Punctual) > fewLights {
		w.shading.Lights = w.output.lights.with(&w.lights.Lights, w.culler.find(w.lights, box))
	}
}

// A lightStore owns the lists of lights that an output's batches point to.
type lightStore struct {
	lists []*Lights
	used  int
	from  *Lights // What the last list was made from.
}

// with returns a copy of all that has the given punctual lights. It returns the same list as last time if
// it can, so that neighbours go on sharing a batch.
func (s *lightStore) with(all *Lights, punctual []PunctualLight) *Lights {
	if s.used == 0 || s.from != all || !slices.Equal(s.lists[s.used-1].Punctual, punctual) {
		if s.used == len(s.lists) {
			s.lists = append(s.lists, &Lights{})
		}
		list := s.lists[s.used]
		*list = Lights{all.Ambient, all.Suns, append(list.Punctual[:0], punctual...), all.Boxes}
		s.used, s.from = s.used+1, all
	}
	return s.lists[s.used-1]
}

// shadeCluster fills the rows r to a, and the extra ones, for the used vertices.
func (w *worker) shadeCluster(c *cluster) {
	if w.lighting == Shadowed {
		w.suns = w.lights.Suns[1:]
		w.shadeOnce(c)
		n := len(c.blocks) * lanes
		copy(w.extra[0][:n], w.r[:])
		copy(w.extra[1][:n], w.g[:])
		copy(w.extra[2][:n], w.b[:])
		w.suns = w.lights.Suns
	}
	w.shadeOnce(c)
	for i := 0; w.surface.Normals && i < len(c.members); i++ {
		w.r[i] = (w.extra[0][i] + 1) / 2
		w.g[i] = (w.extra[1][i] + 1) / 2
		w.b[i] = (w.extra[2][i] + 1) / 2
	}
}

func (w *worker) shadeOnce(c *cluster) {
	suns := w.suns
	punctual := w.punctual
	colors := c.colors
	if w.prelit && w.surface.Facing != Front {
		w.prelight(c, suns, punctual)
		w.suns, w.punctual = nil, nil
	} else if w.prelit {
		w.prelight(c, nil, nil)
	}
	if w.surface.Uncolored {
		colors = nil
	}
	shade(&w.vertexScratch, c.blocks, colors)
	w.suns, w.punctual = suns, punctual
}

// prelight sums the light that the shade kernel cannot: that of box lights, and of the given lights, on a
// surface whose Facing is not Front.
func (w *worker) prelight(c *cluster, suns []Sun, punctual []PunctualLight) {
	for i := range c.members {
		if w.used[i] == 0 {
			continue
		}
		b := &c.blocks[i/lanes]
		lane := i % lanes
		facing := w.surface.Facing
		p := w.position(uint16(i))
		normal := geom.NewVector3(w.normal(b.nx[lane], b.ny[lane], b.nz[lane]))
		var sum geom.Vector3
		for k := range w.lights.Boxes {
			sum = sum.Add(w.lights.Boxes[k].Color.Scale(w.lights.Boxes[k].Attenuation(p, normal, facing)))
		}
		for k := range suns {
			sum = sum.Add(suns[k].Color.Scale(suns[k].Attenuation(normal, facing)))
		}
		for k := range punctual {
			sum = sum.Add(punctual[k].Color.Scale(punctual[k].Attenuation(p, normal, facing)))
		}
		w.r[i] = sum.X
		w.g[i] = sum.Y
		w.b[i] = sum.Z
	}
}
