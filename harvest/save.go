package harvest

import (
	"bytes"
	"cmp"
	"container/heap"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"maps"
	"math"
	"slices"
)

// docs/harvest.md describes the format. Every later release must open every version.
const (
	saveMagic   = "FacetHarvest"
	saveVersion = 1
)

// Save returns which nodes stand, their damage, and how long the others have left to wait. What players
// hold is the game's to save.
func (m *Manager) Save() []byte {
	data := m.appendStates(m.layout.append(binary.LittleEndian.AppendUint32([]byte(saveMagic), saveVersion)))
	data = binary.AppendUvarint(data, uint64(len(m.damage)))
	for _, node := range slices.Sorted(maps.Keys(m.damage)) {
		data = binary.AppendUvarint(binary.AppendUvarint(data, uint64(node)), uint64(m.damage[node]))
	}
	data = binary.AppendUvarint(data, uint64(len(m.timers)))
	for _, t := range slices.SortedFunc(slices.Values(m.timers), func(a, b timer) int { return cmp.Compare(a.node, b.node) }) {
		data = binary.LittleEndian.AppendUint32(binary.AppendUvarint(data, uint64(t.node)), math.Float32bits(float32(max(t.due-m.now, 0))))
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// Restore puts the groups as they were saved, without events. Clients follow from the next Broadcast.
// An error is [ErrMalformed] or [ErrLayout], and then nothing has changed.
func (m *Manager) Restore(save []byte) error {
	r := openSave(save)
	m.layout.check(r)
	states := m.readStates(r)
	damage := map[int]int{}
	waits := timers{}
	m.readNodes(r, states, true, func(node int) { damage[node] = int(r.below(math.MaxInt)) })
	m.readNodes(r, states, false, func(node int) {
		left := float64(math.Float32frombits(r.uint32()))
		waits = append(waits, timer{m.now + left, node})
		if !(0 <= left && left <= math.MaxFloat32) {
			r.fail(fmt.Errorf("%w: a wait of %v seconds", ErrMalformed, left))
		}
	})
	if err := r.finish(); err != nil {
		return err
	}
	m.applyStates(states)
	m.damage = damage
	m.timers = waits
	heap.Init(&m.timers)
	m.broadcast.epoch = m.at.epoch // So that it differs from the new one.
	m.restart()
	return nil
}

// openSave checks a save's magic, checksum and version, and returns a reader of its payload.
func openSave(save []byte) *reader {
	end := max(len(save)-crc32.Size, 0)
	r := &reader{rest: save[:end]}
	if !bytes.Equal(r.take(len(saveMagic)), []byte(saveMagic)) {
		return &reader{err: fmt.Errorf("%w: not a harvest save", ErrMalformed)}
	}
	switch version := r.uint32(); {
	case r.err != nil:
	case crc32.ChecksumIEEE(save[:end]) != binary.LittleEndian.Uint32(save[end:]):
		r.fail(fmt.Errorf("%w: the save is cut short or damaged", ErrMalformed))
	case version != saveVersion:
		r.fail(fmt.Errorf("%w: the save has version %d, and this release reads up to %d", ErrMalformed, version, saveVersion))
	}
	return r
}

// readNodes reads a list of nodes in ascending order, which must all be active or all not, and lets each
// read the rest of its entry.
func (m *Manager) readNodes(r *reader, states []*State, active bool, each func(node int)) {
	last := -1
	for count := r.below(uint64(m.size) + 1); count > 0; count-- {
		node := int(r.below(uint64(m.size)))
		if r.err != nil {
			return
		}
		if k := m.groupOf(node); node <= last || states[k].Active(node-m.groups[k].first) != active {
			r.fail(fmt.Errorf("%w: node %d is out of place in a list", ErrMalformed, node))
		}
		each(node)
		last = node
	}
}
