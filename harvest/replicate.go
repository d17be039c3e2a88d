package harvest

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
)

// A history is a manager's change log, from which it makes deltas.
type history struct {
	at     revision
	recent []change // Those that lead up to at.

	broadcast   revision // What Broadcast has reached,
	broadcastAt float64  // and when.
}

// restart begins a new epoch, which no client can mistake for one that it knows.
func (h *history) restart() {
	h.at = revision{epoch: 1 + rand.Uint32N(math.MaxUint32)}
	h.recent = nil
}

func (h *history) record(c change) {
	if len(h.recent) == 2*maxChanges {
		h.recent = h.recent[:copy(h.recent, h.recent[maxChanges:])]
	}
	h.recent = append(h.recent, c)
	h.at.changes++
}

// since returns the delta from a revision to the present, or nil if that is too far back or unknown.
func (h *history) since(from revision) []byte {
	missed := h.at.changes - from.changes
	if from.epoch != h.at.epoch || missed > uint32(min(len(h.recent), maxChanges)) {
		return nil
	}
	message := binary.AppendUvarint(header(deltaMessage, from), uint64(missed))
	for _, c := range h.recent[len(h.recent)-int(missed):] {
		message = binary.AppendUvarint(message, uint64(c))
	}
	return message
}

// Snapshot returns a message with the whole state, a little over one bit a node, for a client that joins.
func (m *Manager) Snapshot() []byte {
	return m.appendStates(m.layout.append(header(snapshotMessage, m.at)))
}

// Broadcast returns the message that is due to every client, or nil. Call it after each Update. It holds
// the changes since the last one, in at most 16 bytes for one. After a quiet second it is a heartbeat, by
// which a client notices that it missed the last change.
func (m *Manager) Broadcast() []byte {
	const heartbeatInterval = 1
	if m.broadcast.epoch == 0 { // Whoever has joined so far has had a snapshot.
		m.broadcast.epoch = m.at.epoch
	}
	if m.broadcast == m.at && m.now < m.broadcastAt+heartbeatInterval {
		return nil
	}
	message := m.since(m.broadcast)
	m.broadcast = m.at
	m.broadcastAt = m.now
	if message == nil {
		return m.Snapshot()
	}
	return message
}

// Receive takes a message from a player's client, and returns what to send back to it alone, or nil.
// An error is [ErrMalformed], or says why a hit was refused, which happens to honest clients too.
func (m *Manager) Receive(id PlayerID, message []byte) (reply []byte, err error) {
	p := m.players[id]
	r := &reader{rest: message}
	switch kind, at := r.header(); {
	case len(message) > MaxClientMessageSize:
		return nil, fmt.Errorf("%w: %d bytes, but a client sends at most %d", ErrMalformed, len(message), MaxClientMessageSize)
	case kind != hitMessage && kind != catchUpMessage:
		return nil, fmt.Errorf("%w: not a client's message", ErrMalformed)
	case p == nil:
		return nil, ErrNoPlayer
	case kind == hitMessage:
		return nil, m.receiveHit(id, at, r)
	case r.finish() != nil:
		return nil, r.err
	default:
		return m.catchUp(p, at), nil
	}
}

// receiveHit drops a hit that the transport repeated, or delivered after a later one.
func (m *Manager) receiveHit(id PlayerID, stamp revision, r *reader) error {
	number := r.below(math.MaxUint64)
	tool := string(r.take(int(r.below(MaxClientMessageSize))))
	switch p := m.players[id]; {
	case r.finish() != nil:
		return r.err
	case stamp.epoch != m.at.epoch || number >= uint64(m.size):
		return ErrNoNode
	case stamp.epoch == p.hits.epoch && int32(stamp.changes-p.hits.changes) <= 0:
		return nil
	default:
		p.hits = stamp
		return m.Hit(id, m.target(int(number)), tool)
	}
}

// catchUp gives a client what it missed. Long answers are rate-limited to two a second.
func (m *Manager) catchUp(p *player, from revision) []byte {
	const minInterval, shortDelta = 0.5, 64
	if m.at.changes-from.changes > shortDelta || from.epoch != m.at.epoch || int(m.at.changes-from.changes) > len(m.recent) {
		if m.now < p.snapshotAt {
			return nil
		}
		p.snapshotAt = m.now + minInterval
	}
	if delta := m.since(from); delta != nil {
		return delta
	}
	return m.Snapshot()
}
