package lane

// Indices returns each lane's own number.
func Indices() Int { return Int{0, 1, 2, 3, 4, 5, 6, 7} }

// All is the Bits of a mask that holds everywhere.
const All = 1<<Count - 1

// MaskOf is the inverse of [Mask.Bits]. It ignores higher bits.
func MaskOf(bits int32) Mask {
	own := Int{1, 2, 4, 8, 16, 32, 64, 128}
	return SplatInt(bits).And(own).Equal(own)
}

// Not returns where the mask does not hold.
func (m Mask) Not() Mask { return SplatMask(true).AndNot(m) }

// Scale returns a × k.
func (a Float) Scale(k float32) Float { return a.Mul(Splat(k)) }

// Plus returns a + k.
func (a Float) Plus(k float32) Float { return a.Add(Splat(k)) }

// Reciprocal returns 1 / a.
func (a Float) Reciprocal() Float { return Splat(1).Div(a) }

// Neg returns −a.
func (a Float) Neg() Float { return Splat(0).Sub(a) }

// Clamp holds a between two bounds, and takes NaN to the lower.
func (a Float) Clamp(low, high float32) Float { return a.Max(Splat(low)).Min(Splat(high)) }

// Saturate clamps between 0 and 1.
func (a Float) Saturate() Float { return a.Clamp(0, 1) }

// Lerp goes from a to b as t goes from 0 to 1.
func (a Float) Lerp(b, t Float) Float { return b.Sub(a).Mul(t).Add(a) }

// Abs drops the sign.
func (a Float) Abs() Float { return a.Bits().Keep(1<<31 - 1).AsFloat() }

// Plus returns a + k.
func (a Int) Plus(k int32) Int { return a.Add(SplatInt(k)) }

// Scale returns a × k.
func (a Int) Scale(k int32) Int { return a.Mul(SplatInt(k)) }

// Keep returns a & bits.
func (a Int) Keep(bits int32) Int { return a.And(SplatInt(bits)) }

// Clamp holds a between two bounds.
func (a Int) Clamp(low, high int32) Int { return a.Max(SplatInt(low)).Min(SplatInt(high)) }

// Negative returns a < 0.
func (a Int) Negative() Mask { return a.Less(SplatInt(0)) }

// DifferenceOfProducts returns a·b − c·d, for numbers below 2²⁴, with the right sign even if the products
// nearly cancel. A float estimate serves where it is large. Elsewhere the true result fits 32 bits, so
// wrapping arithmetic finds it.
func DifferenceOfProducts(a, b, c, d Int) Float {
	estimate := a.Float().Mul(b.Float()).Sub(c.Float().Mul(d.Float()))
	return estimate.Abs().Less(Splat(1<<30)).Select(a.Mul(b).Sub(c.Mul(d)).Float(), estimate)
}
