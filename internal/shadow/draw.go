package shadow

import (
	"image"
	"slices"

	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/space"
)

// A caster is one of the items that were gathered for a light.
type caster struct {
	item        *pipeline.Item
	fingerprint pipeline.Fingerprint
	box         geom.Box        // In the light's space.
	margin      float32         // How many texels beyond that it may draw.
	tiles       image.Rectangle // In the window in hand.
}

// casterVolume returns where in the world the casters over the needed tiles are.
func (r *Renderer) casterVolume(l *Light) space.Frustum {
	if l.Kind == pipeline.Cone {
		return r.windows[0].Frustum()
	}
	box := geom.EmptyBox()
	for i := range r.windows {
		switch w := &r.windows[i]; {
		case l.Kind == pipeline.Cube:
			box = space.BoxAround(geom.Vector3{}, w.Projection.Far)
		case !w.neededArea.Empty():
			column := w.column(w.neededArea, 1)
			column.Min.Z, column.Max.Z = w.Projection.Near-w.toWindow.Origin.Z, w.Projection.Far-w.toWindow.Origin.Z
			box = box.Union(column)
		}
	}
	toWorld, volume := r.toLight.Transposed(), space.BoxFrustum(&box)
	toWorld.Origin = r.origin
	return volume.Transformed(&toWorld)
}

// measureCasters lists those of a frame's items that are within a light's range.
func (r *Renderer) measureCasters(frame *pipeline.Frame, l *Light) {
	r.casters = r.casters[:0]
	var toLight space.Affine
	for i := range frame.Items {
		item := &frame.Items[i]
		surface := &frame.Surfaces[item.Surface]
		r.intoLightSpace(&toLight, &item.World)
		box := toLight.Box(item.Bounds())
		if box.Size().IsFinite() && (l.Kind == pipeline.Cascaded || box.ClosestPoint(geom.Vector3{}).Magnitude() < l.Range) {
			r.casters = append(r.casters, caster{item: item, fingerprint: item.DepthFingerprint(surface, r.seed), box: box, margin: 1 + item.StrokeWidth(surface)})
		}
	}
}

// refresh draws those of a window's needed tiles whose casters have changed. The still casters are a layer of their own, so
// what moves over them costs only itself.
func (r *Renderer) refresh(w *window, m *cachedMap, casters *pipeline.Frame) {
	if w.neededArea.Empty() {
		return
	}
	r.sumFingerprints(w)
	view := w.fingerprint()
	r.drawLayer(w, m, casters, false, func(tile image.Point, t *cachedTile) bool {
		place := tile.Add(w.first)
		still := view.With(uint64(place.X)).With(uint64(place.Y)).With(*r.still.at(tile))
		if t.still == still {
			return false
		}
		*t = cachedTile{still: still}
		return true
	})
	r.drawLayer(w, m, casters, true, func(tile image.Point, t *cachedTile) bool {
		moving := pipeline.Fingerprint(*r.moving.at(tile))
		if t.moving == moving {
			return false
		}
		m.exposeStill(w.slot(tile))
		t.moving = moving
		return moving != 0
	})
	for tile := range tilesIn(w.neededArea) {
		if *w.needed.at(tile) != 0 {
			m.stamp(w.slot(tile), w.period)
		}
	}
}

// sumFingerprints gives each tile the sums of its still and its moving casters' fingerprints, which no order changes.
func (r *Renderer) sumFingerprints(w *window) {
	r.still.reset(w.side)
	r.moving.reset(w.side)
	for i := range r.casters {
		c := &r.casters[i]
		c.tiles = image.Rectangle{}
		if box := w.toWindow.Box(&c.box); box.Max.Z >= w.Projection.Near && box.Min.Z <= w.Projection.Far {
			c.tiles = w.tilesOf(&box, c.margin)
		}
		if c.item.Moving {
			r.moving.add(c.tiles, uint64(c.fingerprint))
		} else {
			r.still.add(c.tiles, uint64(c.fingerprint))
		}
	}
	r.still.integrate()
	r.moving.integrate()
}

// drawLayer draws the moving casters or the still ones, into those needed tiles that are stale.
func (r *Renderer) drawLayer(w *window, m *cachedMap, casters *pipeline.Frame, moving bool, isStale func(image.Point, *cachedTile) bool) {
	var area image.Rectangle
	r.stale.reset(w.side)
	for tile := range tilesIn(w.neededArea) {
		if *w.needed.at(tile) != 0 && isStale(tile, &m.tiles[m.index(w.slot(tile))]) {
			*r.stale.at(tile) = 1
			area = include(area, tile)
		}
	}
	if area.Empty() {
		return
	}
	r.aimTarget(w, m, area, moving)
	r.stale.integrate()
	frame := &r.layer
	for i := range r.casters {
		if c := &r.casters[i]; c.item.Moving == moving && r.stale.sum(c.tiles) > 0 {
			frame.Items = append(frame.Items, *c.item)
		}
	}
	frame.Surfaces, frame.Eye = casters.Surfaces, w.Eye
	frame.Projection = w.Projection.Cropped(image.Rectangle{Min: area.Min.Mul(pipeline.TileSize), Max: area.Max.Mul(pipeline.TileSize)})
	batches := r.pipeline.Run(frame)
	r.target.Draw(frame, batches)
	r.Stats.Triangles += pipeline.CountTriangles(batches)
	clear(frame.Items)
	frame.Items, frame.Surfaces = frame.Items[:0], nil
}

// aimTarget has the target put the stale tiles of an area in their places.
func (r *Renderer) aimTarget(w *window, m *cachedMap, area image.Rectangle, merge bool) {
	t := &r.target
	t.Map, t.Conversion, t.Merge = &m.ShadowMap, w.conversion, merge
	t.Offsets = slices.Grow(t.Offsets[:0], w.side*w.side)
	for tile := range tilesIn(area) {
		offset := -1
		if *r.stale.at(tile) != 0 {
			offset = m.offset(w.slot(tile))
			r.Stats.Texels += pipeline.TileSize * pipeline.TileSize
		}
		t.Offsets = append(t.Offsets, int32(offset))
	}
}
