// Package draco decodes the streams of the glTF extension KHR_draco_mesh_compression.
package draco

import "errors"

// A Mesh is a decoded stream.
type Mesh struct {
	Vertices   int
	Indices    []uint32 // Three to a triangle, each less than Vertices.
	Attributes []Attribute
}

// An Attribute holds a value for each vertex.
type Attribute struct {
	ID         uint32 // The unique id that glTF names.
	Components int
	Values     []float32 // Components for each vertex. Integers have their plain value, not normalized.
}

// Decode returns the mesh of a stream. It calls spend before it allocates, with a count of
// elements and the bytes of each, and stops at the first error from that.
func Decode(stream []byte, spend func(count, size int) error) (*Mesh, error) {
	return nil, errors.New("the stream is not supported")
}
