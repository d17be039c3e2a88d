package draco

// readSymbols returns count groups of entropy-coded numbers, each the bits of a uint32.
func readSymbols(r *reader, count, components int) ([]int32, error) {
	const (
		tagged = 0
		raw    = 1
	)
	symbols := allocate[int32](r, count, components)
	if len(symbols) == 0 {
		return nil, r.err
	}
	switch scheme := r.byte(); scheme {
	case tagged:
		return symbols, readTaggedSymbols(r, symbols, components)
	case raw:
		return symbols, readRawSymbols(r, symbols)
	default:
		return nil, r.errorf("there is no symbol coding %d", scheme)
	}
}

// readTaggedSymbols reads an entropy-coded width for each group, and then plain fields of those widths.
func readTaggedSymbols(r *reader, dst []int32, components int) error {
	const tagPrecision = 12
	groups := len(dst) / components
	tags, err := readSymbolDecoder(r, tagPrecision, groups)
	if err != nil {
		return err
	}
	// The widths wait at the end of dst, where the fields overwrite none before it is used.
	widths := dst[len(dst)-groups:]
	tags.decode(widths)
	fields := bitReader{data: r.rest}
	for i, width := range widths {
		if width > 32 {
			return r.errorf("a number is %d bits wide", width)
		}
		group := dst[i*components:][:components]
		for j := range group {
			group[j] = int32(fields.read(uint32(width)))
		}
	}
	r.take(fields.bytesRead())
	return r.err
}

// readRawSymbols reads numbers that are symbols themselves. The precision grows with the alphabet.
func readRawSymbols(r *reader, dst []int32) error {
	alphabetBits := uint32(r.byte())
	symbols, err := readSymbolDecoder(r, min(max(3*alphabetBits/2, 12), 20), len(dst))
	if err != nil {
		return err
	}
	symbols.decode(dst)
	return nil
}

// unzigzag maps 0, 1, 2, 3 to 0, −1, 1, −2, in place.
func unzigzag(symbols []int32) {
	for i, v := range symbols {
		symbols[i] = int32(uint32(v)>>1) ^ -(v & 1)
	}
}
