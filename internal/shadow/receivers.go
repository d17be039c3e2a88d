package shadow

import (
	"image"
	"slices"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/space"
	"github.com/facet3d/facet/internal/view"
)

// receivers are where a frame's pixels may read shadow maps.
type receivers struct {
	boxes   []geom.Box // In the world.
	all     geom.Box
	inView  bool          // They lie in the frustum as well.
	frustum space.Frustum // In view space.
}

func (s *receivers) set(frame *pipeline.Frame) {
	s.boxes, s.all, s.inView, s.frustum = s.boxes[:0], geom.EmptyBox(), true, frame.Projection.Frustum()
	camera := view.View{Eye: frame.Eye, Projection: frame.Projection}
	for i := range frame.Items {
		item := &frame.Items[i]
		surface := &frame.Surfaces[item.Surface]
		if surface.Unlit || item.Occluded {
			continue
		}
		box := item.World.Box(item.Bounds())
		if box = space.Pad(box, camera.ReconstructionError(&box, surface.DepthOffset)); box.Size().IsFinite() {
			s.boxes = append(s.boxes, box)
			s.all = s.all.Union(box)
		}
	}
}

func (s *receivers) everywhere() {
	s.all = space.Pad(geom.Box{}, 1e12)
	s.boxes, s.inView = append(s.boxes[:0], s.all), false
}

// reaches reports whether a box in the world is within the light's range.
func (l *Light) reaches(box *geom.Box) bool {
	return l.Kind == pipeline.Cascaded || box.ClosestPoint(l.Pose.Origin).DistanceSquared(l.Pose.Origin) < l.Range*l.Range
}

func (s *receivers) mayBeLitBy(l *Light) bool {
	return len(s.boxes) > 0 && l.reaches(&s.all) && slices.ContainsFunc(s.boxes, func(box geom.Box) bool { return l.reaches(&box) })
}

// markNeededTiles finds the tiles of the light's windows that a receiver may read, and reports whether there are any.
func (r *Renderer) markNeededTiles(l *Light) (some bool) {
	for i := range r.windows {
		r.windows[i].needed.reset(r.windows[i].side)
	}
	reach := space.BoxAround(geom.Vector3{}, l.Range)
	for _, box := range r.receivers.boxes {
		if !l.reaches(&box) {
			continue
		}
		box = geom.Box{Min: box.Min.Sub(r.origin), Max: box.Max.Sub(r.origin)}
		if l.Kind != pipeline.Cascaded {
			box = geom.Box{Min: box.Min.Max(reach.Min), Max: box.Max.Min(reach.Max)}
		}
		box = r.toLight.Box(&box)
		for i := range r.windows {
			w := &r.windows[i]
			inWindow := w.toWindow.Box(&box)
			w.needed.add(w.tilesOf(&inWindow, footprintReach+1), 1)
		}
	}
	for i := range r.windows {
		r.settleNeededTiles(i)
		some = some || !r.windows[i].neededArea.Empty()
	}
	return some
}

// settleNeededTiles finishes a window's marks. One large receiver, such as the ground, marks every tile of a cascade, so it
// unmarks those that are out of view, or that a finer cascade decides alone.
func (r *Renderer) settleNeededTiles(index int) {
	w := &r.windows[index]
	w.needed.integrate()
	trimmed := w.Projection.Orthographic && r.receivers.inView
	var eye space.Affine
	r.intoLightSpace(&eye, &r.camera.Eye)
	frustum := r.receivers.frustum.Transformed(&eye)
	for tile := range tilesIn(image.Rect(0, 0, w.side, w.side)) {
		needed := w.needed.at(tile)
		if *needed != 0 && trimmed {
			box := r.receiversIn(w.column(include(image.Rectangle{}, tile), footprintReach+1))
			if !frustum.IntersectsBox(&box) || index > 0 && r.windows[index-1].decidesAlone(&box) {
				*needed = 0
			}
		}
		if *needed != 0 {
			w.neededArea = include(w.neededArea, tile)
		}
	}
}

// receiversIn cuts a column in a sun's space to the part that crosses the box around all receivers, by the slab test.
func (r *Renderer) receiversIn(column geom.Box) geom.Box {
	low, high := r.receivers.all.Min.Sub(r.origin), r.receivers.all.Max.Sub(r.origin)
	x, y := (column.Min.X+column.Max.X)/2, (column.Min.Y+column.Max.Y)/2
	half := (column.Max.X - column.Min.X) / 2
	column.Min.Z, column.Max.Z = -1e18, 1e18
	slab := func(axis geom.Vector3, low, high float32) {
		spread, middle := half*(axis.Abs().X+axis.Abs().Y), x*axis.X+y*axis.Y
		if axis.Abs().Z > 1e-6 {
			from, to := (low-spread-middle)/axis.Z, (high+spread-middle)/axis.Z
			column.Min.Z, column.Max.Z = max(column.Min.Z, min(from, to)), min(column.Max.Z, max(from, to))
		}
	}
	slab(r.toLight.X, low.X, high.X)
	slab(r.toLight.Y, low.Y, high.Y)
	slab(r.toLight.Z, low.Z, high.Z)
	return column
}
