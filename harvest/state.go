package harvest

import (
	"encoding/base64"
	"fmt"
	"math/bits"
	"slices"
	"strings"
)

// A State says which nodes of a group are active, in one bit each.
type State struct {
	bits []byte // From the lowest bit of the first byte. Those past the end are 0.
	n    int
}

// NewState returns the state of n nodes that are all active.
func NewState(n int) *State {
	if n < 0 {
		misuse("a state of %d nodes", n)
	}
	s := &State{bits: slices.Repeat([]byte{0xff}, bytesFor(n)), n: n}
	if n%8 != 0 {
		s.bits[n/8] = 1<<(n%8) - 1
	}
	return s
}

func bytesFor(n int) int { return (n + 7) / 8 }

// Len returns the number of nodes.
func (s *State) Len() int { return s.n }

// Active reports whether node i stands. It panics if there is no such node.
func (s *State) Active(i int) bool {
	if i < 0 || i >= s.n {
		misuse("node %d of %d", i, s.n)
	}
	return s.bits[i/8]>>(i%8)&1 != 0
}

// SetActive sets whether node i stands.
func (s *State) SetActive(i int, on bool) {
	if s.Active(i) != on {
		s.bits[i/8] ^= 1 << (i % 8)
	}
}

// String returns the bits in base64 without padding: 167 characters for a thousand nodes.
func (s *State) String() string { return base64.RawStdEncoding.EncodeToString(s.bits) }

// ParseState reads what String wrote for n nodes. Space around it, and padding, make no difference.
func ParseState(text string, n int) (*State, error) {
	text = strings.TrimRight(strings.TrimSpace(text), "=")
	if n < 0 || n > 8*len(text) || len(text) != base64.RawStdEncoding.EncodedLen(bytesFor(n)) {
		return nil, fmt.Errorf("%w: %d characters are not the state of %d nodes", ErrMalformed, len(text), n)
	}
	data, err := base64.RawStdEncoding.Strict().DecodeString(text)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrMalformed, err)
	}
	return stateOf(data, n)
}

// stateOf returns a state that is made of data itself.
func stateOf(data []byte, n int) (*State, error) {
	if len(data) != bytesFor(n) || n%8 != 0 && data[n/8]>>(n%8) != 0 {
		return nil, fmt.Errorf("%w: not the state of %d nodes", ErrMalformed, n)
	}
	return &State{data, n}, nil
}

// grow adds an active node.
func (s *State) grow() {
	s.n++
	if len(s.bits) < bytesFor(s.n) {
		s.bits = append(s.bits, 0)
	}
	s.SetActive(s.n-1, true)
}

// differences yields the nodes in which two states of one length differ.
func (s *State) differences(other *State) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		for i, b := range other.bits {
			for differ := b ^ s.bits[i]; differ != 0; differ &= differ - 1 {
				if !yield(8*i + bits.TrailingZeros8(differ)) {
					return
				}
			}
		}
	}
}

// misuse reports a bad call.
func misuse(format string, args ...any) { panic("facet: harvest: " + fmt.Sprintf(format, args...)) }
