package raster

import (
	"github.com/facet3d/facet/geom"
	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/probes"
	"github.com/facet3d/facet/internal/shading"
)

// lookUpProbes finds the fragments' light in the probes, and reports whether there are any.
func (s *shader) lookUpProbes() bool {
	if s.Lights.Probes.Volume == nil {
		return false
	}
	queryProbes(&s.probeQueries, s.fragments, s.material.perspective)
	s.Lights.Probes.Lookup(s.probeQueries[:len(s.fragments)])
	return true
}

//lane:kernel
func queryProbesKernel(queries *[shadeGroup]probes.Query, fragments []fragment, perspective bool) {
	for i := range fragments {
		f, q := &fragments[i], &queries[i]
		q.Position, q.Normal, q.ToEye = f.position, f.extra, shading.ViewVector(f.position, lane.SplatMask(perspective))
	}
}

// sumProbesKernel adds their light to the diffuse sums, or beyond them the light of the open.
//
//lane:kernel
func sumProbesKernel(fragments []fragment, queries *[shadeGroup]probes.Query, open *geom.Vector3) {
	beyond := lane.Splat3(*open)
	for i := range fragments {
		light := queries[i].Light
		fragments[i].diffuse = beyond.Lerp(light.XYZ(), light.W).Add(fragments[i].diffuse)
	}
}

// applyProbesKernel puts their light in place of the environment's, for physically based layers.
//
//lane:kernel
func applyProbesKernel(all []layers, queries *[shadeGroup]probes.Query) {
	for i := range all {
		l := &all[i]
		l.irradiance, l.radiance = shading.UnderProbes(queries[i].Light, l.irradiance, l.radiance)
	}
}
