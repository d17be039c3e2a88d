package harvest

import (
	"encoding/binary"
	"fmt"
)

// A Client keeps its groups as a manager's are. Messages may be lost, repeated or reordered on the way.
type Client struct {
	// OnEvent, unless it is nil, is called for each node that is destroyed or respawned, but not for those
	// of the first snapshot.
	OnEvent func(Event)

	field
	at   revision
	hits uint32
}

// NewClient takes charge of some groups, which must have been built as the manager's were, and be in
// the same order. Their layout is fixed from then on.
func NewClient(groups ...*Group) *Client { return &Client{field: newField(groups)} }

// Synced reports whether the client has had a snapshot.
func (c *Client) Synced() bool { return c.at.epoch != 0 }

// MaxMessageSize returns the most bytes that a manager with this layout sends in one message.
func (c *Client) MaxMessageSize() int {
	const header, largestChange = 16, 6
	return header + max(c.layout.size()+c.size/8+len(c.groups), maxChanges*largestChange)
}

// Hit returns the message that asks the manager for a hit. It is nil until the client is synced, and for
// a node that is not the client's. It panics if the tool's name is over 255 bytes.
func (c *Client) Hit(t Target, toolName string) []byte {
	if len(toolName) > 255 {
		misuse("a tool's name of %d bytes", len(toolName))
	}
	number, ok := c.number(t)
	if !ok || !c.Synced() {
		return nil
	}
	c.hits++
	message := binary.AppendUvarint(header(hitMessage, revision{c.at.epoch, c.hits}), uint64(number))
	return append(binary.AppendUvarint(message, uint64(len(toolName))), toolName...)
}

// Receive takes a message from the manager. If that shows that the client has missed something, it
// returns a message to send back. An error is [ErrLayout] or [ErrMalformed].
func (c *Client) Receive(message []byte) (reply []byte, err error) {
	r := &reader{rest: message}
	switch kind, at := r.header(); {
	case kind == snapshotMessage && at.epoch != 0:
		return nil, c.receiveSnapshot(at, r)
	case kind == deltaMessage && at.epoch != 0:
		return c.receiveDelta(at, r)
	default:
		return nil, fmt.Errorf("%w: not a manager's message", ErrMalformed)
	}
}

func (c *Client) receiveSnapshot(at revision, r *reader) error {
	c.layout.check(r)
	states := c.readStates(r)
	if err := r.finish(); err != nil || at.epoch == c.at.epoch && int32(at.changes-c.at.changes) <= 0 {
		return err
	}
	first := !c.Synced()
	c.at = at
	changed := c.applyStates(states)
	if !first {
		for _, t := range changed {
			c.emit(t)
		}
	}
	return nil
}

func (c *Client) receiveDelta(from revision, r *reader) (reply []byte, err error) {
	limit := uint64(2 * c.size)
	if from.epoch != c.at.epoch { // It may be for another layout, which the snapshot will tell.
		limit = 1 << 40
	}
	changes := make([]change, r.below(maxChanges+1))
	for i := range changes {
		changes[i] = change(r.below(limit))
	}
	if err := r.finish(); err != nil {
		return nil, err
	}
	known := int32(c.at.changes - from.changes)
	if from.epoch != c.at.epoch || known < 0 {
		return header(catchUpMessage, c.at), nil
	}
	for _, update := range changes[min(int(known), len(changes)):] {
		c.at.changes++
		if t := c.target(update.node()); t.Group.Active(t.Index) != update.active() {
			t.Group.setActive(t.Index, update.active())
			c.emit(t)
		}
	}
	return nil, nil
}

func (c *Client) emit(t Target) {
	e := Event{Kind: EventDestroyed, Target: t}
	if t.Group.Active(t.Index) {
		e.Kind = EventRespawned
	}
	if c.OnEvent != nil {
		c.OnEvent(e)
	}
}
