package draco

// A clersSymbol says which neighbours of a face the encoder had visited when it came to that face.
type clersSymbol int32

const (
	symbolC clersSymbol = iota // Neither, nor the tip vertex.
	symbolS                    // Neither, but the tip vertex: the traversal splits.
	symbolL                    // The left.
	symbolR                    // The right.
	symbolE                    // Both: a branch of the traversal ends.
	noSymbol
)

// A clersDecoder gives the symbols of a mesh, in the reverse of the order that they were encoded in.
type clersDecoder interface {
	// next returns a symbol, or something else if there is none. The valence counts the edges so far
	// at the vertex that the active edge starts from, and is zero before the first face.
	next(valence int32) clersSymbol
}

// A prefixDecoder reads the standard coding: a zero bit for C, and a one and two more bits for the others.
type prefixDecoder struct{ bits bitReader }

func (d *prefixDecoder) next(int32) clersSymbol {
	code := d.bits.read(3)
	if code&1 == 0 {
		d.bits.position -= 2
		return symbolC
	}
	return symbolS + clersSymbol(code>>1)
}

const (
	minValence = 2
	maxValence = 7
)

// A valenceDecoder holds a stack of symbols for each valence. In a regular mesh the valence nearly
// decides the symbol, so each stack compresses well.
type valenceDecoder [maxValence - minValence + 1][]int32

func readValenceDecoder(r *reader, symbols int) (*valenceDecoder, error) {
	d := new(valenceDecoder)
	for context := range d {
		count := r.count()
		if count > symbols {
			return nil, r.errorf("valence %d has %d symbols of %d", minValence+context, count, symbols)
		}
		stack, err := readSymbols(r, count, 1)
		if err != nil {
			return nil, err
		}
		d[context] = stack
	}
	return d, nil
}

func (d *valenceDecoder) next(valence int32) clersSymbol {
	if valence < minValence {
		return symbolE
	}
	stack := &d[min(valence, maxValence)-minValence]
	if len(*stack) == 0 {
		return noSymbol
	}
	return clersSymbol(pop(stack))
}

func pop[T any](stack *[]T) T {
	last := len(*stack) - 1
	top := (*stack)[last]
	*stack = (*stack)[:last]
	return top
}
