package pipeline

import (
	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/shading"
)

// A Layout says what a vertex that is lit per pixel holds, where that is more than a colour and a normal. Second texture
// coordinates and a packed tangent are a pair of floats each, and shaders/attributes.kage has the formulas.
//
//	                     R, G      B, A          Extra
//	neither pair         the colour              the normal
//	either or both       UVs       the tangent   the normal                The colour is the shading's Tint.
//	with PackedNormal    the colour, but for A   two floats of the normal  A and Extra[2] are the one pair. Alpha is the Tint's.
type Layout uint8

// The parts of a layout.
const (
	WithSecondUVs Layout = 1 << iota
	WithTangent
	PackedNormal
	Sided // Extra[0] hides a sign, which is negative on a back face.

	WithPairs = WithSecondUVs | WithTangent
)

// A UVSet names a geometry's texture coordinates.
type UVSet uint8

// The sets. A geometry with only the first has that for both.
const (
	NoUVs UVSet = iota
	FirstUVs
	SecondUVs
)

// traits are what a layout depends on in an item.
type traits uint8

const (
	hasTangents traits = 1 << iota
	hasColors          // That are not white.
	hasAlphas          // That are not 1.
	isTinted

	allTraits = 2*isTinted - 1
)

// layout finds room for what the surface wants of an item. A tint stays in the vertices if it can, since in a uniform
// it would split the batch. Where there is no room, the tangent goes first and then the second coordinates.
func (s *Surface) layout(item traits) (l Layout) {
	if s.NormalMapped && s.DoubleSided {
		l = Sided
	}
	var pairs Layout
	if s.NormalMapped && item&hasTangents != 0 {
		pairs |= WithTangent
	}
	if s.MapUVs != NoUVs {
		pairs |= WithSecondUVs
	}
	switch {
	case pairs == 0 || item&hasAlphas != 0 && s.Pass != Opaque:
		return l
	case item&hasColors == 0 && (item&isTinted == 0 || pairs == WithPairs):
		return l | pairs
	case pairs == WithPairs:
		pairs = WithSecondUVs
	}
	return l | pairs | PackedNormal
}

// prepareLayout chooses the layout of an item that is lit per pixel.
func (w *worker) prepareLayout(item *Item) {
	traits := item.Geometry.traits
	if item.Color != w.surface.Color {
		traits |= isTinted
	}
	w.shading.Layout = w.surface.layout(traits)
	if w.shading.Layout&PackedNormal != 0 {
		w.shading.Tint[3] = item.Color[3]
	} else if w.shading.Layout&WithPairs != 0 {
		w.shading.Tint = item.Color
	}
}

// mapUVsOf returns the coordinates that the maps read as their second, from a cluster at rest.
func (w *worker) mapUVsOf(c *cluster) []uvBlock {
	if w.surface.MapUVs == SecondUVs && len(c.secondUVs) > 0 {
		return c.secondUVs
	}
	uvs := w.clusterCopy.firstUVs[:len(c.blocks)]
	for i := range uvs {
		uvs[i] = uvBlock{c.blocks[i].u, c.blocks[i].v}
	}
	return uvs
}

// applyLayout rearranges the rows of a shaded cluster, for its front faces or its back ones.
func (w *worker) applyLayout(c *cluster, back bool) {
	packAttributes(&w.vertexScratch, len(c.blocks), w.mapUVs, c.tangents, int(w.shading.Layout), back, back != w.mirrored)
}

// packAttributesKernel takes the rows from a colour and a normal to a layout. Second coordinates come with V pointing down.
//
//lane:kernel
func packAttributesKernel(w *vertexScratch, blocks int, uvs []uvBlock, tangents []tangentBlock, layout int, back, leftHanded bool) {
	has := func(part Layout) bool { return Layout(layout)&part != 0 }
	sign := func(negative bool) lane.Float { return lane.SplatMask(negative).Select(lane.Splat(-1), lane.Splat(1)) }
	store := func(i int, pair lane.Vec2, first, second *row) {
		if has(PackedNormal) {
			*w.a.block(i), *w.extra[2].block(i) = pair.X, pair.Y
		} else {
			*first.block(i), *second.block(i) = pair.X, pair.Y
		}
	}
	modelView := splatAffine(&w.modelView)
	for i := range blocks {
		if w.anyUsed(i) {
			normal := lane.Vec3{X: *w.extra[0].block(i), Y: *w.extra[1].block(i), Z: *w.extra[2].block(i)}
			if has(WithTangent) {
				t := &tangents[i]
				store(i, shading.EncodeTangent(normal, modelView.direction(t.direction), t.handedness.Mul(sign(leftHanded))), &w.b, &w.a)
			}
			if has(WithSecondUVs) {
				store(i, lane.Vec2{X: uvs[i].u, Y: lane.Splat(1).Sub(uvs[i].v)}, &w.r, &w.g)
			}
			if has(PackedNormal) {
				packed := shading.EncodeNormal(normal)
				*w.extra[0].block(i), *w.extra[1].block(i) = packed.X, packed.Y
			}
			if has(Sided) {
				*w.extra[0].block(i) = shading.WithSign(*w.extra[0].block(i), sign(back))
			}
		}
	}
}
