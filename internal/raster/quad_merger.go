package raster

import "github.com/facet3d/facet/internal/lane"

// A quadMerger does quad-fragment merging (Fatahalian et al. 2010). A small triangle fills few lanes of its packets, so the
// opaque patches that share a packet are interpolated apart, and then shaded as one fragment.
type quadMerger struct {
	fragments [shadeGroup]fragment // Of the patches, before they are merged.
	varyings  [shadeGroup]varyings

	merged []patch // One for each packet. Their triangles mean nothing.
	groups [tilePackets / shadeGroup]mergeGroup
}

// A mergeGroup is the patches that make up one group of merged ones.
type mergeGroup struct {
	patches []patch
	targets []patch // For each, the lanes that it fills. Its packet is the number of the fragment.
}

// plan merges a batch's patches, which must not overlap, and reports whether that saves enough to pay for it.
func (m *quadMerger) plan(patches []patch) bool {
	var places [tilePackets]int16 // In merged, from 1.
	m.merged = m.merged[:0]
	for i := range m.groups {
		g := &m.groups[i]
		g.patches, g.targets = g.patches[:0], g.targets[:0]
	}
	for _, p := range patches {
		place, lanes := &places[p.packet()], p&lane.All
		if *place == 0 { // The first fills every lane, so that none is left from an earlier group.
			m.merged = append(m.merged, p)
			*place, lanes = int16(len(m.merged)), lane.All
		}
		number := int(*place - 1)
		m.merged[number] |= p & lane.All
		g := &m.groups[number/shadeGroup]
		g.patches = append(g.patches, p)
		g.targets = append(g.targets, patch(number%shadeGroup)<<patchPacketShift|lanes)
	}
	return 8*len(m.merged) <= 7*len(patches)
}

// interpolateMerged fills the fragments of one group of merged patches.
func (s *shader) interpolateMerged(group int) {
	m := &s.quadMerger
	g := &m.groups[group]
	for first := 0; first < len(g.patches); first += shadeGroup {
		end := min(first+shadeGroup, len(g.patches))
		s.interpolate(m.fragments[:end-first], &m.varyings, g.patches[first:end])
		mergeFragments(&s.memory, &m.fragments, g.targets[first:end])
		mergeVaryings(&s.varyings, &m.varyings, g.targets[first:end], int(s.needs))
	}
}

// mergeFragmentsKernel copies the target lanes of what an opaque surface reads of its fragments.
//
//lane:kernel
func mergeFragmentsKernel(merged, fragments *[shadeGroup]fragment, targets []patch) {
	for i, t := range targets {
		dst, src, m := &merged[t.packet()], &fragments[i], t.lanes()
		dst.uv, dst.pixel = m.Select2(src.uv, dst.uv), src.pixel
		dst.rgb = m.Select3(src.rgb, dst.rgb)
		dst.position = m.Select3(src.position, dst.position)
		dst.extra = m.Select3(src.extra, dst.extra)
	}
}

//lane:kernel
func mergeVaryingsKernel(merged, all *[shadeGroup]varyings, targets []patch, set int) {
	each := func(part varyingSet, merge func(dst, src *varyings, m lane.Mask)) {
		for i := 0; varyingSet(set)&part != 0 && i < len(targets); i++ {
			merge(&merged[targets[i].packet()], &all[i], targets[i].lanes())
		}
	}
	each(needsBasics, func(dst, src *varyings, m lane.Mask) {
		dst.dUV, dst.tangent = m.Select4(src.dUV, dst.dUV), m.Select2(src.tangent, dst.tangent)
		dst.side, dst.variance = m.Select(src.side, dst.side), m.Select(src.variance, dst.variance)
	})
	each(needsPositionDerivatives, func(dst, src *varyings, m lane.Mask) {
		dst.dPdx, dst.dPdy = m.Select3(src.dPdx, dst.dPdx), m.Select3(src.dPdy, dst.dPdy)
	})
	each(needsBothSets, func(dst, src *varyings, m lane.Mask) {
		dst.first = coordinates{m.Select2(src.first.uv, dst.first.uv), m.Select4(src.first.d, dst.first.d)}
		dst.second = coordinates{m.Select2(src.second.uv, dst.second.uv), m.Select4(src.second.d, dst.second.d)}
	})
}
