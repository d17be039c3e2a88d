package draco

import (
	"errors"
	"math/bits"
)

// The entropy coders are asymmetric numeral systems (Duda, 2013): rANS for symbols, and its binary
// form rABS for flags.

var (
	errCoderState    = errors.New("an entropy coder's state is cut short")
	errProbabilities = errors.New("the probabilities of the symbols do not add up to one")
)

// An ansState is a number that symbols are taken out of, and the bytes that refill it, last first.
type ansState struct {
	x    uint32
	data []byte
}

// readANSState reads a coder's section. That ends with how far x is above its lower bound, in a
// number whose top two bits give its length.
func readANSState(r *reader, lowerBound uint32) ansState {
	data := r.section()
	size := 1
	if len(data) > 0 {
		size += int(data[len(data)-1] >> 6)
	}
	start := len(data) - size
	if start < 0 {
		r.fail(errCoderState)
		return ansState{}
	}
	return ansState{lowerBound + littleEndian(data[start:])&(1<<(8*size-2)-1), data[:start]}
}

func (s *ansState) renormalize(lowerBound uint32) {
	for s.x < lowerBound && len(s.data) > 0 {
		last := len(s.data) - 1
		s.x = s.x<<8 | uint32(s.data[last])
		s.data = s.data[:last]
	}
}

// A flagDecoder is an rABS decoder. It never runs out: past its data, flags are arbitrary.
type flagDecoder struct {
	ansState
	ones uint32 // The probability of a set flag, in 256ths.
}

const flagLowerBound = 4096

func readFlagDecoder(r *reader) flagDecoder {
	zeros := uint32(r.byte())
	return flagDecoder{readANSState(r, flagLowerBound), 256 - zeros}
}

func (d *flagDecoder) next() bool {
	d.renormalize(flagLowerBound)
	slot := d.x % 256
	scaled := d.x / 256 * d.ones
	if slot < d.ones {
		d.x = scaled + slot
		return true
	}
	d.x -= scaled + d.ones
	return false
}

// An interval is the run of slots that stands for a symbol. Its width is the symbol's probability.
type interval struct {
	start, end uint32
	symbol     int32
}

// A symbolDecoder is an rANS decoder. It never runs out: past its data, symbols are arbitrary.
type symbolDecoder struct {
	state       ansState
	precision   uint32     // There are 2^precision slots.
	intervals   []interval // In order, covering every slot.
	buckets     []uint32   // For each run of 2^bucketShift slots, the first interval in it.
	bucketShift uint32
}

// readSymbolDecoder prepares to decode count symbols. The count only sizes the lookup table, so that a
// small mesh does not pay for a million slots.
func readSymbolDecoder(r *reader, precision uint32, count int) (symbolDecoder, error) {
	const maxBucketBits = 16
	bucketBits := min(precision, maxBucketBits, uint32(bits.Len(uint(count))))
	d := symbolDecoder{precision: precision, bucketShift: precision - bucketBits}
	d.intervals = readIntervals(r, 1<<precision)
	d.state = readANSState(r, 4<<precision)
	d.buckets = allocate[uint32](r, 1<<bucketBits, 1)
	var first uint32
	for i := range d.buckets {
		for d.intervals[first].end <= uint32(i)<<d.bucketShift {
			first++
		}
		d.buckets[i] = first
	}
	return d, r.err
}

// readIntervals reads the probability of each symbol. The low two bits of its first byte say how many
// more bytes it has, or that the byte stands for a run of symbols that never occur.
func readIntervals(r *reader, slots uint32) []interval {
	const absentRun = 3
	symbols := r.count()
	intervals := allocateStack[interval](r, min(symbols, len(r.rest)))
	var end uint32
	for symbol := 0; symbol < symbols && end <= slots && r.err == nil; symbol++ {
		first := r.byte()
		if first&3 == absentRun {
			symbol += int(first >> 2)
			continue
		}
		width := uint32(first>>2) | r.uint(int(first&3))<<6
		if width > 0 {
			intervals = append(intervals, interval{end, end + width, int32(symbol)})
			end += width
		}
	}
	if end != slots {
		r.fail(errProbabilities)
	}
	return intervals
}

// decode fills dst with symbols.
func (d *symbolDecoder) decode(dst []int32) {
	state := d.state
	precision := d.precision % 32 // The remainder spares each shift a range check.
	bucketShift := d.bucketShift % 32
	for i := range dst {
		state.renormalize(4 << precision)
		slot := state.x & (1<<precision - 1)
		found := d.buckets[slot>>bucketShift]
		for d.intervals[found].end <= slot {
			found++
		}
		in := &d.intervals[found]
		state.x = state.x>>precision*(in.end-in.start) + slot - in.start
		dst[i] = in.symbol
	}
	d.state = state
}
