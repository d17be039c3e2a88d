package space

import "github.com/facet3d/facet/geom"

// Expand returns box with a margin added on each side.
func Expand(box geom.Box, margin geom.Vector3) geom.Box {
	return geom.Box{Min: box.Min.Sub(margin), Max: box.Max.Add(margin)}
}

// Pad is Expand with the same margin along every axis.
func Pad(box geom.Box, margin float32) geom.Box {
	return Expand(box, geom.NewVector3(margin, margin, margin))
}

// BoxAround returns the box around a sphere.
func BoxAround(center geom.Vector3, radius float32) geom.Box {
	return Pad(geom.Box{Min: center, Max: center}, radius)
}
