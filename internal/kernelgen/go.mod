module github.com/facet3d/facet/internal/kernelgen

go 1.25.0

require github.com/facet3d/facet v0.0.0

replace github.com/facet3d/facet => ../..
