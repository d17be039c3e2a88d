// Package draco decodes the streams of the glTF extension KHR_draco_mesh_compression: triangle
// meshes in version 2.2 of the Draco bitstream, https://google.github.io/draco/spec/.
//
// A stream holds connectivity and then attributes. Three things are counted in it. A vertex is where
// faces meet. A value is an element of an attribute, and a vertex on a seam has several. A point is a
// combination of values, one of each attribute, which is what glTF and [Mesh] call a vertex.
package draco

import (
	"errors"
	"fmt"
)

// A Mesh is a decoded stream. Its vertices and triangles are in the order that Draco's own decoder
// gives them, on which morph targets that are stored beside the stream rely.
type Mesh struct {
	Vertices   int
	Indices    []uint32 // Three to a triangle, each less than Vertices.
	Attributes []Attribute
}

// An Attribute holds a value for each vertex.
type Attribute struct {
	ID         uint32 // The unique id that glTF names.
	Components int
	Values     []float32 // Components for each vertex, finite or not. Integers have their plain value, not normalized.
}

// Decode returns the mesh of a stream, and ignores any bytes after it.
//
// A few bytes can stand for any number of triangles. So Decode calls spend before it allocates, with
// a count of elements and the bytes of each, and stops at the first error from that. Its time is
// linear in what it spends, which includes scratch memory.
func Decode(stream []byte, spend func(count, size int) error) (*Mesh, error) {
	r := &reader{rest: stream, spend: spend}
	readConnectivity, err := readHeader(r)
	if err != nil {
		return nil, err
	}
	mesh, err := readConnectivity(r)
	if err != nil {
		return nil, fmt.Errorf("connectivity: %w", err)
	}
	attributes, err := readAttributes(r, mesh)
	if err != nil {
		return nil, err
	}
	return &Mesh{Vertices: mesh.points, Indices: mesh.indices, Attributes: attributes}, nil
}

// A connectivity is a mesh without its attributes.
type connectivity struct {
	points  int
	indices []uint32 // The point at each corner.

	// Only Edgebreaker gives these.
	pointCorners []corner // A corner at each point.
	table        *cornerTable
	cutTables    []*cornerTable // The table cut along each set of seams, or itself for an empty set.
}

// readHeader reads up to the connectivity, and returns the function that reads that.
func readHeader(r *reader) (func(*reader) (*connectivity, error), error) {
	const (
		triangleMesh = 1
		sequential   = 0
		edgebreaker  = 1
		hasMetadata  = 0x8000
	)
	magic := r.take(5)
	major := r.byte()
	minor := r.byte()
	geometry := r.byte()
	method := r.byte()
	flags := r.uint(2)
	switch {
	case r.err != nil:
		return nil, r.err
	case string(magic) != "DRACO":
		return nil, errors.New(`the stream does not start with "DRACO"`)
	case geometry != triangleMesh:
		return nil, errors.New("only triangle meshes are supported, not point clouds")
	case major != 2 || minor != 2:
		return nil, fmt.Errorf("only version 2.2 of the bitstream is supported, not %d.%d", major, minor)
	}
	if flags&hasMetadata != 0 {
		skipMetadata(r)
	}
	switch method {
	case sequential:
		return readSequential, r.err
	case edgebreaker:
		return readEdgebreaker, r.err
	}
	return nil, fmt.Errorf("there is no encoding method %d", method)
}
