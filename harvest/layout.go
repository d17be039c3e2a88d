package harvest

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"
)

// A layout is a fingerprint of which nodes some groups have, and where. Saves hold it, so how it is
// made is part of their format.
//
// Processors round differently, so one seed need not give the same bits on all of them. The transforms are
// therefore compared by weighted sums, which may differ by a little, and not by a hash.
type layout struct {
	structure uint64    // An FNV-1a hash of the names, and of the template of every node.
	sums      []float64 // One for each block of nodes.
	tolerance []float64 // How far rounding can move each sum.
}

const blockSize = 1024

func layoutOf(groups []*Group) (l layout) {
	hash := fnv.New64a()
	var text []byte
	for _, g := range groups {
		text = fmt.Appendf(text[:0], "%d:%s %d;", len(g.Root.Name()), g.Root.Name(), len(g.batches))
		for _, b := range g.batches {
			text = fmt.Appendf(text, "%d:%s %d;", len(b.name), b.name, len(b.members))
			for i, member := range b.members {
				text = binary.LittleEndian.AppendUint32(text, member)
				l.add(i, b.standing.InstanceTransform(i))
			}
		}
		hash.Write(text)
	}
	for i, squares := range l.tolerance {
		l.tolerance[i] = 5e-7*math.Sqrt(squares) + 1e-5
	}
	l.structure = hash.Sum64()
	return l
}

func (l *layout) add(instance int, transform [4][4]float32) {
	if instance%blockSize == 0 {
		l.sums = append(l.sums, 0)
		l.tolerance = append(l.tolerance, 0)
	}
	for k := range 12 {
		// The weights lie between 1 and 2, and differ, so that a swap of two nodes shows.
		mixed := uint32(12*instance+k) * 2654435761
		term := float64(transform[k/3][k%3]) * (1 + float64((mixed^mixed>>15)*2246822519)/(1<<32))
		if term*0 == 0 {
			l.sums[len(l.sums)-1] += term
			l.tolerance[len(l.sums)-1] += term * term
		}
	}
}

func (l *layout) size() int { return 8 + 8*len(l.sums) }

func (l *layout) append(dst []byte) []byte {
	dst = binary.LittleEndian.AppendUint64(dst, l.structure)
	for _, sum := range l.sums {
		dst = binary.LittleEndian.AppendUint64(dst, math.Float64bits(sum))
	}
	return dst
}

// check reads another layout, and fails the reader unless that is this one.
func (l *layout) check(r *reader) {
	if r.uint64() != l.structure {
		r.fail(fmt.Errorf("%w: the groups, their templates or their numbers of nodes differ", ErrLayout))
	}
	for i, sum := range l.sums {
		if !(math.Abs(math.Float64frombits(r.uint64())-sum) <= l.tolerance[i]) {
			r.fail(fmt.Errorf("%w: some nodes are in other places", ErrLayout))
			return
		}
	}
}
