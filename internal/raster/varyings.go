package raster

import (
	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/pipeline"
	"github.com/facet3d/facet/internal/shading"
)

// A fragment's varyings are what its vertices hold besides a colour and a normal, and all its derivatives. With those in
// every lane, the lanes may come from different triangles.
type varyings struct {
	dUV     lane.Vec4  // Of the fragment's coordinates: across in X and Y, and down in Z and W.
	tangent lane.Vec2  // Packed.
	side    lane.Float // −1 on a back face, and otherwise 1.

	variance      lane.Float // Of the normal.
	dPdx, dPdy    lane.Vec3
	first, second coordinates
}

// coordinates are one set of a fragment's texture coordinates, and their derivatives.
type coordinates struct {
	uv lane.Vec2
	d  lane.Vec4
}

// A varyingSet says which of the varyings a batch reads. It is empty if the batch has none.
type varyingSet int

const (
	needsBasics varyingSet = 1 << iota // The first three.
	needsVariance
	needsPositionDerivatives
	needsBothSets
)

func varyingsOf(s *pipeline.Shading) (set varyingSet) {
	need := func(part varyingSet, needed bool) {
		if needed {
			set |= part | needsBasics
		}
	}
	need(needsBasics, s.Layout != 0)
	if p := s.Params; p != nil {
		normalMapped := p.Maps[pipeline.NormalMap].Image != nil || p.Maps[pipeline.CoatNormalMap].Image != nil
		need(needsVariance, s.PBR() != nil)
		need(needsPositionDerivatives, normalMapped && s.Layout&pipeline.WithTangent == 0)
		need(needsBothSets, p.Transforms != nil)
	}
	return set
}

// unpackVaryingsKernel undoes a layout, so that the fragments have their colour and their normal.
//
//lane:kernel
func unpackVaryingsKernel(all *[shadeGroup]varyings, fragments []fragment, tint *[4]float32, layout int) {
	has := func(part pipeline.Layout) bool { return pipeline.Layout(layout)&part != 0 }
	for i := range fragments {
		all[i].second.uv, all[i].side = fragments[i].uv, lane.Splat(1)
	}
	for i := 0; has(pipeline.Sided) && i < len(fragments); i++ {
		fragments[i].extra.X, all[i].side = shading.SplitSign(fragments[i].extra.X)
	}
	unpack := func(packedNormal bool) {
		for i := range fragments {
			f := &fragments[i]
			color, normal, second, tangent := shading.UnpackAttributes(f.rgb.With(f.a), f.extra, splatRow(*tint), lane.SplatMask(packedNormal))
			f.rgb, f.a, f.extra, all[i].tangent = color.XYZ(), color.W, normal, tangent
			if has(pipeline.WithSecondUVs) {
				all[i].second.uv = second
			}
		}
	}
	if has(pipeline.PackedNormal) {
		unpack(true)
	} else if has(pipeline.WithPairs) {
		unpack(false)
	}
}

// differentiateKernel takes the derivatives, while each fragment is of one triangle. For the variance it normalizes the normal.
//
//lane:kernel
func differentiateKernel(all *[shadeGroup]varyings, fragments []fragment, set int) {
	needs := func(part varyingSet) bool { return varyingSet(set)&part != 0 }
	for i := 0; needs(needsVariance) && i < len(fragments); i++ {
		fragments[i].extra = shading.SafeNormalize(fragments[i].extra)
	}
	for i := range fragments {
		all[i].dUV = derivatives2(&fragments[i].uv)
	}
	for i := 0; needs(needsVariance) && i < len(fragments); i++ {
		all[i].variance = shading.NormalVariance(derivatives3(&fragments[i].extra))
	}
	for i := 0; needs(needsPositionDerivatives) && i < len(fragments); i++ {
		all[i].dPdx, all[i].dPdy = derivatives3(&fragments[i].position)
	}
	for i := 0; needs(needsBothSets) && i < len(fragments); i++ {
		all[i].first, all[i].second.d = coordinates{fragments[i].uv, all[i].dUV}, derivatives2(&all[i].second.uv)
	}
}
