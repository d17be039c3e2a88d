package draco

import "math"

// A dataType is the type of an attribute's components. Those that glTF lacks are left out.
type dataType byte

const (
	typeInt8    dataType = 1
	typeUint8   dataType = 2
	typeInt16   dataType = 3
	typeUint16  dataType = 4
	typeInt32   dataType = 5
	typeUint32  dataType = 6
	typeFloat32 dataType = 9
)

// size returns the bytes of a component, or zero for a type that is not supported.
func (t dataType) size() int {
	switch t {
	case typeInt8, typeUint8:
		return 1
	case typeInt16, typeUint16:
		return 2
	case typeInt32, typeUint32, typeFloat32:
		return 4
	}
	return 0
}

// float returns the component that the low bits of v hold.
func (t dataType) float(v int32) float32 {
	switch t {
	case typeFloat32:
		return math.Float32frombits(uint32(v))
	case typeInt8:
		return float32(int8(v))
	case typeUint8:
		return float32(uint8(v))
	case typeInt16:
		return float32(int16(v))
	case typeUint16:
		return float32(uint16(v))
	case typeUint32:
		return float32(uint32(v))
	}
	return float32(v)
}

const maxQuantizationBits = 30

// readFloats reads what the attribute's coding needs to be undone, and returns the value of each point.
func (a *storedAttribute) readFloats(r *reader) ([]float32, error) {
	dst := allocate[float32](r, len(a.ordering.pointValues), a.components)
	if r.err != nil {
		return nil, r.err
	}
	switch a.coding {
	case quantized:
		return dst, a.dequantize(r, dst)
	case octahedral:
		return dst, a.unfoldNormals(r, dst)
	}
	n := a.components
	for point, value := range a.ordering.pointValues {
		for i, v := range a.portable[int(value)*n:][:n] {
			dst[point*n+i] = a.dataType.float(v)
		}
	}
	return dst, nil
}

// dequantize reads a grid, which has an origin and the same extent on every axis, and maps the values from it.
func (a *storedAttribute) dequantize(r *reader, dst []float32) error {
	n := a.components
	origin := allocate[float32](r, n, 1)
	for i := range origin {
		origin[i] = r.float32()
	}
	extent := r.float32()
	bits := r.byte()
	if bits < 1 || bits > maxQuantizationBits {
		return r.errorf("values are quantized to %d bits", bits)
	}
	step := extent / float32(int32(1)<<bits-1)
	for point, value := range a.ordering.pointValues {
		for i, v := range a.portable[int(value)*n:][:n] {
			dst[point*n+i] = float32(float32(v)*step) + origin[i] // The conversion prevents a fused multiply-add.
		}
	}
	return nil
}

// unfoldNormals reads the resolution of an octahedron, and maps the values from it.
func (a *storedAttribute) unfoldNormals(r *reader, dst []float32) error {
	o, err := newOctahedron(r, int(r.byte()))
	if err != nil {
		return err
	}
	scale := 1 / float32(o.center)
	for point, value := range a.ordering.pointValues {
		st := a.portable[2*int(value):][:2]
		normal := dst[3*point:][:3]
		normal[0], normal[1], normal[2] = unitVector(float32(float32(st[0])*scale)-1, float32(float32(st[1])*scale)-1)
	}
	return nil
}
