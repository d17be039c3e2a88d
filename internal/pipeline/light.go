package pipeline

import (
	"slices"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/bvh"
	"github.com/facet3d/facet/internal/envmap"
	"github.com/facet3d/facet/internal/probes"
	"github.com/facet3d/facet/internal/space"
)

// Lights are what shines on a frame. Colours are linear, and 1 shows a surface's own colour.
type Lights struct {
	Ambient     geom.Vector3
	Environment Environment
	Probes      probes.Light
	Suns        []Sun
	Punctual    []PunctualLight
	Boxes       []BoxLight
}

// Reset empties l, and keeps its memory.
func (l *Lights) Reset() { *l = Lights{Suns: l.Suns[:0], Punctual: l.Punctual[:0], Boxes: l.Boxes[:0]} }

// Expose multiplies every light by an exposure. That is pre-exposure: no later stage meets a photometric magnitude.
func (l *Lights) Expose(exposure float32) {
	l.Ambient = l.Ambient.Scale(exposure)
	l.Environment.Intensity *= exposure
	l.Probes.Scale *= exposure
	for i := range l.Suns {
		l.Suns[i].Color = l.Suns[i].Color.Scale(exposure)
	}
	for i := range l.Punctual {
		l.Punctual[i].Color = l.Punctual[i].Color.Scale(exposure)
	}
	for i := range l.Boxes {
		l.Boxes[i].Color = l.Boxes[i].Color.Scale(exposure)
	}
}

// An Environment is light from all round.
type Environment struct {
	Map       *envmap.Map // Or nil for none.
	Intensity float32
	Axes      [3]geom.Vector3 // The map's own.
}

// Mean returns its average, which is what a surface that is not physically based takes it for.
func (e Environment) Mean() geom.Vector3 {
	if e.Map == nil {
		return geom.Vector3{}
	}
	return e.Map.Mean.Scale(e.Intensity)
}

// A Sun is a directional light.
type Sun struct {
	ToLight geom.Vector3 // From a surface to the light, of length 1.
	Color   geom.Vector3
	Shadow  int32 // 1 + the index of its shadow among the frame's, or 0.
}

// A PunctualLight shines from a point. At distance d it gives Color/d², times 1 − (d/Range)⁴ to bring it
// smoothly to nothing at Range, as KHR_lights_punctual recommends.
type PunctualLight struct {
	Position geom.Vector3
	Color    geom.Vector3
	Range    float32 // Positive.

	// If ConeOffset is not 0 it is a spot, and that is multiplied by the square of ConeAxis·l − ConeOffset, clamped
	// between 0 and 1, where l is the direction from the surface to the light.
	ConeAxis   geom.Vector3
	ConeOffset float32

	Shadow int32 // As for a sun.
}

// A BoxLight is a sun that shines only inside a box.
type BoxLight struct {
	ToUnitBox space.Affine // Takes the box to the one from −1 to 1.
	ToLight   geom.Vector3
	Color     geom.Vector3
	Bleed     float32 // The fraction that falls on a surface whichever way it faces.
}

// A Facing says how the way that a surface faces counts towards its light.
type Facing uint8

// The facings.
const (
	Front  Facing = iota // As it should.
	Always               // Every light counts as head-on.
	Both                 // Light from behind counts as well.
)

// fewLights is how many are quicker to go through than to look up, or to list for each batch.
const fewLights = 8

// UnclusteredLights is how many punctual lights a GPU is quicker to go through on every pixel than to look up.
const UnclusteredLights = 3

// viewLights are lights in view space. The suns that cast shadows come first.
type viewLights struct {
	Lights
	shadowSuns     int
	shadowPunctual []PunctualLight
	tree           bvh.Tree // Of the punctual lights, if there are more than a few.
	entries        []bvh.Entry
}

func (l *viewLights) set(world *Lights, v *view, eye *space.Affine) {
	l.Reset()
	l.Ambient = world.Ambient
	l.Environment = world.Environment
	for i, axis := range world.Environment.Axes {
		l.Environment.Axes[i] = v.rotation.Direction(axis)
	}
	l.Probes = world.Probes
	l.Probes.ToGrid.Concat(eye, &world.Probes.ToGrid)
	l.shadowSuns = 0
	l.shadowPunctual = l.shadowPunctual[:0]
	for _, sun := range world.Suns {
		sun.ToLight = v.rotation.Direction(sun.ToLight)
		l.Suns = append(l.Suns, sun)
		if sun.Shadow != 0 {
			l.Suns[len(l.Suns)-1] = l.Suns[l.shadowSuns]
			l.Suns[l.shadowSuns] = sun
			l.shadowSuns++
		}
	}
	for _, light := range world.Punctual {
		light.Position = v.rotation.Direction(light.Position.Sub(v.eye))
		light.ConeAxis = v.rotation.Direction(light.ConeAxis)
		l.Punctual = append(l.Punctual, light)
		if light.Shadow != 0 {
			l.shadowPunctual = append(l.shadowPunctual, light)
		}
	}
	for _, box := range world.Boxes {
		inside := box.ToUnitBox
		box.ToUnitBox.Concat(eye, &inside)
		box.ToLight = v.rotation.Direction(box.ToLight)
		l.Boxes = append(l.Boxes, box)
	}
	if len(l.Punctual) > fewLights {
		l.buildBVH()
	}
}

func (l *viewLights) buildBVH() {
	l.entries = l.entries[:0]
	for i := range l.Punctual {
		extent := geom.NewVector3(1, 1, 1).Scale(min(l.Punctual[i].Range, 1e18))
		l.entries = append(l.entries, bvh.Entry{ID: int32(i), Box: geom.Box{Min: l.Punctual[i].Position.Sub(extent), Max: l.Punctual[i].Position.Add(extent)}})
	}
	l.tree.Clear()
	l.tree.Update(l.entries)
}

// Reaches reports whether the light's range touches a box.
func (l *PunctualLight) Reaches(box *geom.Box) bool {
	return box.ClosestPoint(l.Position).DistanceSquared(l.Position) < l.Range*l.Range
}

// A lightCuller does light culling: it lists the punctual lights that reach a box, in the frame's order.
type lightCuller struct {
	found []PunctualLight
	ids   []int32
}

func (f *lightCuller) find(l *viewLights, box *geom.Box) []PunctualLight {
	f.found = f.found[:0]
	f.ids = f.ids[:0]
	if len(l.Punctual) > fewLights {
		f.ids = l.tree.AppendOverlapping(f.ids, box)
		slices.Sort(f.ids)
	} else {
		for i := range l.Punctual {
			f.ids = append(f.ids, int32(i))
		}
	}
	for _, i := range f.ids {
		if l.Punctual[i].Reaches(box) {
			f.found = append(f.found, l.Punctual[i])
		}
	}
	return f.found
}
