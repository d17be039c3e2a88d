package meshopt

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
)

// A quad is an element of four integers, of 8 or 16 bits.
type quad []byte

// get returns an integer as a signed one.
func (q quad) get(i int) int {
	if len(q) == 4 {
		return int(int8(q[i]))
	}
	return int(int16(binary.LittleEndian.Uint16(q[2*i:])))
}

// ones returns the largest unsigned integer.
func (q quad) ones() int { return 1<<(2*len(q)) - 1 }

// put stores the low bits of an integer.
func (q quad) put(i, v int) {
	if len(q) == 4 {
		q[i] = byte(v)
	} else {
		binary.LittleEndian.PutUint16(q[2*i:], uint16(v))
	}
}

// set stores a number from −1 to 1, normalized.
func (q quad) set(i int, v float64) { q.put(i, int(math.Round(v*float64(q.ones()/2)))) }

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

// color decodes unsigned normalized RGBA from YCoCg and alpha. The highest set bit of the fourth integer
// says how many bits the others have, and the bits below it are the alpha.
func color(data []byte, stride int) {
	for q := range slices.Chunk(quad(data), stride) {
		y := q.get(0) & q.ones()
		co := q.get(1)
		cg := q.get(2)
		marked := q.get(3) & q.ones()
		one := 1<<bits.Len(uint(marked|1)) - 1
		alpha := marked<<1&one | marked&1
		scale := float64(q.ones()) / float64(one)
		for i, v := range [4]int{y + co - cg, y + cg, y - co - cg, alpha} {
			q.put(i, int(math.Round(float64(min(max(v, 0), one))*scale)))
		}
	}
}
