package draco

import "math"

// An octahedron quantizes directions by octahedral encoding (Cigolle and others, 2014). Its faces
// unfold to a square: those towards +x make a diamond in the middle, and the others the corners.
type octahedron struct {
	center int32 // Half the side of the square. Stored coordinates run from zero to twice this.
}

// An octCoord is a point of the square, measured from its center.
type octCoord struct{ s, t int32 }

func newOctahedron(r *reader, bits int) (octahedron, error) {
	if bits < 2 || bits > maxQuantizationBits {
		return octahedron{}, r.errorf("normals are quantized to %d bits", bits)
	}
	return octahedron{center: 1<<(bits-1) - 1}, r.err
}

// project scales a direction so that it ends on the surface.
func (o octahedron) project(v vector) vector {
	const roughLimit = 1 << 29 // Keeps the products below from overflowing.
	if length := v.manhattan(); length > roughLimit {
		v = v.div(length / roughLimit)
	}
	radius := int64(o.center)
	length := v.manhattan()
	if length == 0 {
		return vector{x: radius}
	}
	x := v.x * radius / length
	y := v.y * radius / length
	z := radius - abs(x) - abs(y)
	if v.z < 0 {
		z = -z
	}
	return vector{x, y, z}
}

// unfold returns where a point of the surface lies in the square.
func (o octahedron) unfold(v vector) octCoord {
	p := octCoord{int32(v.y), int32(v.z)}
	if v.x < 0 {
		p = octCoord{withSign(o.center-abs(p.t), p.s), withSign(o.center-abs(p.s), p.t)}
	}
	return o.canonical(p)
}

// canonical picks one of the points on the border of the square that stand for the same direction.
func (o octahedron) canonical(p octCoord) octCoord {
	switch {
	case abs(p.s) == o.center && abs(p.t) == o.center:
		return octCoord{o.center, o.center}
	case abs(p.s) == o.center:
		p.t = withSign(abs(p.t), p.s)
	case abs(p.t) == o.center:
		p.s = withSign(abs(p.s), p.t)
	}
	return p
}

// restore turns a correction into stored coordinates. It applies in a frame where the prediction is
// inside the diamond and in the bottom left quadrant, which makes corrections alike all over the sphere.
func (o octahedron) restore(correction []int32, p octCoord) {
	outside := abs(p.s)+abs(p.t) > o.center
	if outside {
		p = o.invertDiamond(p)
	}
	turns := p.turnsToBottomLeft()
	p = p.rotate(turns)
	p = octCoord{o.wrap(p.s + correction[0]), o.wrap(p.t + correction[1])}
	p = p.rotate(-turns)
	if outside {
		p = o.invertDiamond(p)
	}
	correction[0] = p.s + o.center
	correction[1] = p.t + o.center
}

// invertDiamond mirrors a point in the edge of the diamond that crosses its quadrant.
func (o octahedron) invertDiamond(p octCoord) octCoord {
	switch {
	case p.s >= 0 && p.t >= 0:
		return octCoord{o.center - p.t, o.center - p.s}
	case p.s <= 0 && p.t <= 0:
		return octCoord{-o.center - p.t, -o.center - p.s}
	case p.s > 0:
		return octCoord{p.t + o.center, p.s - o.center}
	}
	return octCoord{p.t - o.center, p.s + o.center}
}

func (o octahedron) wrap(v int32) int32 {
	period := 2*o.center + 1
	switch {
	case v > o.center:
		return v - period
	case v < -o.center:
		return v + period
	}
	return v
}

func (p octCoord) turnsToBottomLeft() int {
	switch {
	case p.s >= 0 && p.t < 0:
		return 1
	case p.s > 0:
		return 2
	case p.t > 0:
		return 3
	}
	return 0
}

// rotate turns a point clockwise by quarters.
func (p octCoord) rotate(turns int) octCoord {
	switch turns & 3 {
	case 1:
		return octCoord{p.t, -p.s}
	case 2:
		return octCoord{-p.s, -p.t}
	case 3:
		return octCoord{-p.t, p.s}
	}
	return p
}

// withSign returns v, negated if like is negative.
func withSign(v, like int32) int32 {
	if like < 0 {
		return -v
	}
	return v
}

// unitVector returns the direction at a point of a square that runs from −1 to 1. Its roundings are
// those of Draco's own decoder, and its conversions prevent fused multiply-adds.
func unitVector(s, t float32) (x, y, z float32) {
	x = 1 - abs32(s) - abs32(t)
	y = s
	z = t
	if x < 0 {
		y = towardsZero(s, -x)
		z = towardsZero(t, -x)
	}
	scale := 1 / float32(math.Sqrt(float64(float32(x*x)+float32(y*y)+float32(z*z))))
	return x * scale, y * scale, z * scale
}

func abs32(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }

func towardsZero(v, by float32) float32 {
	if v < 0 {
		return v + by
	}
	return v - by
}
