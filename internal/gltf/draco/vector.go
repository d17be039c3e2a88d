package draco

import "math"

// A vector is a quantized position or direction. Predictions use integers so that they are the same
// on every machine. They wrap on overflow, as the encoder's do.
type vector struct{ x, y, z int64 }

// between returns the vector from one position to another.
func between(from, to *[3]int32) vector {
	return vector{int64(to[0]) - int64(from[0]), int64(to[1]) - int64(from[1]), int64(to[2]) - int64(from[2])}
}

func (v vector) add(w vector) vector  { return vector{v.x + w.x, v.y + w.y, v.z + w.z} }
func (v vector) sub(w vector) vector  { return vector{v.x - w.x, v.y - w.y, v.z - w.z} }
func (v vector) scale(s int64) vector { return vector{v.x * s, v.y * s, v.z * s} }
func (v vector) div(s int64) vector   { return vector{v.x / s, v.y / s, v.z / s} }
func (v vector) dot(w vector) int64   { return v.x*w.x + v.y*w.y + v.z*w.z }

func (v vector) cross(w vector) vector {
	return vector{v.y*w.z - v.z*w.y, v.z*w.x - v.x*w.z, v.x*w.y - v.y*w.x}
}

// manhattan returns the L1 norm, or the largest int64 if it is more.
func (v vector) manhattan() int64 {
	sum := min(uint64(abs(v.x)), math.MaxInt64)
	sum = min(sum+uint64(abs(v.y)), math.MaxInt64)
	return int64(min(sum+uint64(abs(v.z)), math.MaxInt64))
}

func abs[T int32 | int64](v T) T { return max(v, -v) }

// floorSqrt returns the square root, rounded down.
func floorSqrt(n uint64) uint64 {
	root := min(uint64(math.Sqrt(float64(n)))+1, math.MaxUint32)
	for root*root > n {
		root--
	}
	return root
}
