package harvest

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// The errors that bytes can cause. Whatever gives one has changed nothing.
var (
	ErrMalformed = errors.New("harvest: malformed data")
	ErrLayout    = errors.New("harvest: made for another layout")
)

// MaxClientMessageSize is the most bytes in a message from a client.
const MaxClientMessageSize = 512

// A message's first byte says what it is. docs/harvest.md gives the rest.
const (
	snapshotMessage = 1 + iota
	deltaMessage
	hitMessage
	catchUpMessage
)

// A revision is a point in a manager's history: an epoch and a sequence number.
type revision struct {
	epoch   uint32 // Chosen at random for each history. Never 0.
	changes uint32 // The sequence number. It may wrap, so compare by serial number arithmetic.
}

func header(kind byte, at revision) []byte {
	return binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32([]byte{kind}, at.epoch), at.changes)
}

// A change is a node's number times two, plus one if it became active.
type change uint64

func (c change) node() int    { return int(c >> 1) }
func (c change) active() bool { return c&1 != 0 }

// maxChanges is the most changes in a delta, and how many a manager remembers for those who missed some.
const maxChanges = 4096

// A reader takes values from the front of some bytes. After its first failure they are all zero.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) fail(err error) {
	if r.err == nil && err != nil {
		r.rest = nil
		r.err = err
	}
}

func (r *reader) take(n int) (taken []byte) {
	if n > len(r.rest) {
		r.fail(fmt.Errorf("%w: it is cut short", ErrMalformed))
		return make([]byte, min(n, 8))
	}
	taken = r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *reader) uint32() uint32 { return binary.LittleEndian.Uint32(r.take(4)) }
func (r *reader) uint64() uint64 { return binary.LittleEndian.Uint64(r.take(8)) }

func (r *reader) header() (kind byte, at revision) {
	return r.take(1)[0], revision{r.uint32(), r.uint32()}
}

// below reads a varint, which must be less than a limit.
func (r *reader) below(limit uint64) uint64 {
	value, n := binary.Uvarint(r.rest)
	if n <= 0 || value >= limit {
		r.fail(fmt.Errorf("%w: a number is cut short or out of range", ErrMalformed))
		return 0
	}
	r.rest = r.rest[n:]
	return value
}

// finish returns the first failure, of which bytes that are left over are one.
func (r *reader) finish() error {
	if len(r.rest) > 0 {
		r.fail(fmt.Errorf("%w: %d bytes too many", ErrMalformed, len(r.rest)))
	}
	return r.err
}
