package gltf

import (
	"encoding/binary"
	"math"
)

// A componentType says how one number is stored. The values are OpenGL's.
type componentType int

const (
	typeInt8    componentType = 5120
	typeUint8   componentType = 5121
	typeInt16   componentType = 5122
	typeUint16  componentType = 5123
	typeUint32  componentType = 5125
	typeFloat32 componentType = 5126
)

// size returns the bytes in a component, or zero for an unknown type.
func (c componentType) size() int {
	switch c {
	case typeInt8, typeUint8:
		return 1
	case typeInt16, typeUint16:
		return 2
	case typeUint32, typeFloat32:
		return 4
	}
	return 0
}

func (c componentType) unsigned() bool { return c == typeUint8 || c == typeUint16 || c == typeUint32 }

// readUints fills dst from the packed components at the start of src. The type must be unsigned.
func (c componentType) readUints(dst []uint32, src []byte) {
	for i := range dst {
		switch c {
		case typeUint8:
			dst[i] = uint32(src[i])
		case typeUint16:
			dst[i] = uint32(binary.LittleEndian.Uint16(src[2*i:]))
		default:
			dst[i] = binary.LittleEndian.Uint32(src[4*i:])
		}
	}
}

// readFloats fills dst from the packed components at the start of src.
func (c componentType) readFloats(dst []float32, src []byte, normalized bool) {
	if c == typeFloat32 {
		for i := range dst {
			dst[i] = math.Float32frombits(binary.LittleEndian.Uint32(src[4*i:]))
		}
		return
	}
	for i := range dst {
		dst[i] = c.integer(src, i)
		if normalized {
			dst[i] = c.normalize(dst[i])
		}
	}
}

// integer returns component i of src.
func (c componentType) integer(src []byte, i int) float32 {
	switch c {
	case typeInt8:
		return float32(int8(src[i]))
	case typeUint8:
		return float32(src[i])
	case typeInt16:
		return float32(int16(binary.LittleEndian.Uint16(src[2*i:])))
	case typeUint16:
		return float32(binary.LittleEndian.Uint16(src[2*i:]))
	default:
		return float32(binary.LittleEndian.Uint32(src[4*i:]))
	}
}

// normalize divides an integer by its type's largest value. The one value that then falls below −1 is raised to it.
func (c componentType) normalize(x float32) float32 {
	largest := [...]float32{math.MaxInt8, math.MaxUint8, math.MaxInt16, math.MaxUint16, typeUint32 - typeInt8: math.MaxUint32}
	return max(x/largest[c-typeInt8], -1)
}
