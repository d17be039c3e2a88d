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
	w.facing = w.surface.Facing.terms()
	if w.surface.Unlit || w.lighting == PerPixel {
		w.shining = Lights{}
		w.ambient = geom.NewVector3(1, 1, 1)
	} else {
		w.shining = Lights{Suns: w.lights.Suns, Boxes: w.lights.Boxes}
		w.ambient = w.lights.Ambient.Add(w.surroundings(item))
	}
	switch w.lighting {
	case Shadowed:
		w.shading.Shadow = w.shining.Suns[0].Shadow
	case PerPixel:
		if w.surface.Normals {
			w.shading.Lighting = PerVertex
			return
		}
		w.shading.Lights = &w.lights.Lights
		w.prepareLayout(item)
		if w.surface.Pass == Blended { // Its triangles are sorted across clusters.
			box := w.modelView.Box(item.Bounds())
			w.narrowLights(&box)
		}
	}
}

// surroundings returns the light of the environment, or of the probes at an item's middle, for all of its vertices.
func (w *worker) surroundings(item *Item) geom.Vector3 {
	open := w.lights.Environment.Mean()
	if w.lights.Probes.Volume == nil {
		return open
	}
	return w.lights.Probes.Mean(w.modelView.Point(item.Bounds().Center()), open, &w.probeQuery)
}

func (w *worker) chooseLighting(item *Item) Lighting {
	inPunctualShadow := false
	if len(w.lights.shadowPunctual) > 0 && !w.surface.PerPixel {
		box := w.modelView.Box(item.Bounds())
		inPunctualShadow = slices.ContainsFunc(w.lights.shadowPunctual, func(l PunctualLight) bool { return l.Reaches(&box) })
	}
	return w.surface.lighting(item.Geometry.topology, w.lights.shadowSuns, inPunctualShadow)
}

// cullLights leaves a cluster only the punctual lights that reach its box.
func (w *worker) cullLights(box *geom.Box) {
	if w.lighting != PerPixel {
		w.shining.Punctual = w.culler.find(w.lights, box)
	} else if w.surface.Pass != Blended && !w.surface.Normals {
		w.narrowLights(box)
	}
}

// narrowLights gives the shading a list of punctual lights of its own, if the frame has more than a few.
func (w *worker) narrowLights(box *geom.Box) {
	if len(w.lights.Punctual) > fewLights && !w.view.clustered {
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
		*list = Lights{all.Ambient, all.Environment, all.Probes, all.Suns, append(list.Punctual[:0], punctual...), all.Boxes}
		s.used, s.from = s.used+1, all
	}
	return s.lists[s.used-1]
}

// shadeCluster fills the rows r to a, and the extra ones, for the used vertices.
func (w *worker) shadeCluster(c *cluster) {
	lights := &w.shining
	colors := c.colors
	if w.surface.Uncolored {
		colors = nil
	}
	if w.lighting == Shadowed {
		shade(&w.vertexScratch, c.blocks, colors, lights.Suns[1:], lights.Punctual, lights.Boxes)
		n := len(c.blocks) * lanes
		copy(w.extra[0][:n], w.r[:])
		copy(w.extra[1][:n], w.g[:])
		copy(w.extra[2][:n], w.b[:])
	}
	shade(&w.vertexScratch, c.blocks, colors, lights.Suns, lights.Punctual, lights.Boxes)
	for i := 0; w.surface.Normals && i < len(c.members); i++ {
		w.r[i] = (w.extra[0][i] + 1) / 2
		w.g[i] = (w.extra[1][i] + 1) / 2
		w.b[i] = (w.extra[2][i] + 1) / 2
	}
}
