// Package shading is the formulas of shaders/, compiled from Kage to the operations of package lane. Kernels
// inline them. To add one, mark its Kage function //facet:cpu and run go generate.
package shading
