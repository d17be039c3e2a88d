package lane

// A Mask is a truth in each lane. It lives only in registers.
type Mask [Count]bool

// SplatMask returns x in every lane.
func SplatMask(x bool) Mask { return Mask{x, x, x, x, x, x, x, x} }

// And returns where both hold.
func (m Mask) And(n Mask) Mask { return each(m, n, func(m, n bool) bool { return m && n }) }

// Or returns where either holds.
func (m Mask) Or(n Mask) Mask { return each(m, n, func(m, n bool) bool { return m || n }) }

// AndNot returns where m holds and n does not.
func (m Mask) AndNot(n Mask) Mask { return each(m, n, func(m, n bool) bool { return m && !n }) }

// Select returns a where the mask holds, and b elsewhere.
func (m Mask) Select(a, b Float) Float { return choose(m, a, b) }

// SelectInt is Select for integers.
func (m Mask) SelectInt(a, b Int) Int { return choose(m, a, b) }

func choose[T float32 | int32](m Mask, a, b [Count]T) [Count]T {
	for i, chosen := range m {
		if chosen {
			b[i] = a[i]
		}
	}
	return b
}

// Bits returns a bit for each lane, from the lowest.
func (m Mask) Bits() (bits int) {
	for i, set := range m {
		if set {
			bits |= 1 << i
		}
	}
	return bits
}
