package meshopt

import (
	"encoding/binary"
	"math"
	"slices"
)

// A quad is an element of four signed integers, of 8 or 16 bits.
type quad []byte

func (q quad) get(i int) int {
	if len(q) == 4 {
		return int(int8(q[i]))
	}
	return int(int16(binary.LittleEndian.Uint16(q[2*i:])))
}

// set stores a number from −1 to 1, normalized.
func (q quad) set(i int, v float64) {
	if len(q) == 4 {
		q[i] = byte(int(math.Round(v * math.MaxInt8)))
	} else {
		binary.LittleEndian.PutUint16(q[2*i:], uint16(int(math.Round(v*math.MaxInt16))))
	}
}

// octahedral decodes unit vectors from the octahedral encoding. The third component says what stands for 1, and the fourth is kept.
func octahedral(data []byte, stride int) {
	for q := range slices.Chunk(quad(data), stride) {
		one := float64(max(q.get(2), 1))
		x := float64(q.get(0)) / one
		y := float64(q.get(1)) / one
		z := 1 - math.Abs(x) - math.Abs(y)
		fold := min(z, 0)
		x = x - math.Copysign(fold, x)
		y = y - math.Copysign(fold, y)
		length := math.Sqrt(x*x + y*y + z*z)
		for i, v := range [3]float64{x, y, z} {
			q.set(i, v/length)
		}
	}
}

// quaternion decodes the "smallest three" encoding: it restores the largest component from the others,
// which are scaled by √2. The fourth integer says what stands for 1 and, in its lowest bits, which was dropped.
func quaternion(data []byte, stride int) {
	for q := range slices.Chunk(quad(data), stride) {
		scale := 1 / (math.Sqrt2 * float64(q.get(3)|3))
		largest := q.get(3) & 3
		x := float64(q.get(0)) * scale
		y := float64(q.get(1)) * scale
		z := float64(q.get(2)) * scale
		for i, v := range [4]float64{math.Sqrt(max(1-x*x-y*y-z*z, 0)), x, y, z} {
			q.set((largest+i)%4, v)
		}
	}
}

// exponential makes floats of words that hold a signed 8-bit exponent above a signed 24-bit mantissa.
func exponential(data []byte, _ int) {
	for word := range slices.Chunk(data, 4) {
		v := int32(binary.LittleEndian.Uint32(word))
		binary.LittleEndian.PutUint32(word, math.Float32bits(float32(math.Ldexp(float64(v<<8>>8), int(v>>24)))))
	}
}
