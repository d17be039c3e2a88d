package harvestnet

import (
	"context"
	"encoding/binary"
	"errors"
	"time"

	"github.com/coder/websocket"
	"github.com/facet3d/facet"
	"github.com/facet3d/facet/harvest"
)

// A message is one of these bytes, and then a little-endian body.
const (
	kindHarvest byte = iota + 1 // Either way: package harvest's own bytes.
	kindMove                    // To the server: the sender's feet, as a Vector3.
	kindPlace                   // To a client: its own placement, on joining and after a refused move.
	kindPlayers                 // To a client: a placement for each player.
	kindAward                   // To a client: the wood that it has won, as a uint32.
)

const (
	maxPlayers  = 64
	queueLength = 64 // Messages that may wait for a peer: about three seconds' worth.

	pingInterval = time.Second
	patience     = 5 * time.Second // How long the server waits for a client, at any stage.
)

var (
	errMalformed = errors.New("harvestnet: malformed message")
	errTooSlow   = errors.New("harvestnet: the other end does not keep up")
	errSilent    = errors.New("harvestnet: the other end has gone silent")
)

type placement struct {
	ID   harvest.PlayerID
	Feet facet.Vector3
}

func encode[T []byte | facet.Vector3 | placement | []placement | uint32](kind byte, body T) []byte {
	message, _ := binary.Append([]byte{kind}, binary.LittleEndian, body) // These types cannot fail.
	return message
}

// decode reads a body that must be exactly as long as its type.
func decode[T *facet.Vector3 | *placement | []placement | *uint32](body []byte, into T) error {
	if n, err := binary.Decode(body, binary.LittleEndian, into); err != nil || n != len(body) {
		return errMalformed
	}
	return nil
}

// A link is a WebSocket whose sender never waits. Its context ends when it does, with the cause.
type link struct {
	conn  *websocket.Conn
	queue chan []byte
	ctx   context.Context
	end   context.CancelCauseFunc
}

// newLink takes over a connection, and accepts bodies of up to limit bytes from it.
func newLink(ctx context.Context, conn *websocket.Conn, limit int) *link {
	conn.SetReadLimit(int64(1 + limit))
	l := &link{conn: conn, queue: make(chan []byte, queueLength)}
	l.ctx, l.end = context.WithCancelCause(ctx)
	go l.write()
	return l
}

// send queues a message. A peer that has let its queue fill is dropped rather than waited for.
func (l *link) send(message []byte) {
	select {
	case l.queue <- message:
	default:
		l.end(errTooSlow)
	}
}

// sendHarvest passes on what package harvest has to say, if anything.
func (l *link) sendHarvest(body []byte) {
	if body != nil {
		l.send(encode(kindHarvest, body))
	}
}

func (l *link) write() {
	defer func() { _ = l.conn.CloseNow() }()
	for {
		select {
		case message := <-l.queue:
			if err := l.conn.Write(l.ctx, websocket.MessageBinary, message); err != nil {
				l.end(err)
			}
		case <-l.ctx.Done():
			return
		}
	}
}

// keepAlive pings the peer until the link ends, and ends it if a ping goes unanswered. The queue alone would not
// tell, since the system's buffers take minutes of messages. A peer that reads answers by itself, even if idle.
func (l *link) keepAlive() {
	for {
		select {
		case <-time.After(pingInterval):
			timeout := time.AfterFunc(patience, func() { l.end(errSilent) })
			if err := l.conn.Ping(l.ctx); err != nil {
				l.end(err)
			}
			timeout.Stop()
		case <-l.ctx.Done():
			return
		}
	}
}

// read hands over each message, none of them empty, until the link ends or handle fails.
func (l *link) read(handle func(message []byte) error) {
	for l.ctx.Err() == nil {
		format, message, err := l.conn.Read(l.ctx)
		if err == nil && (format != websocket.MessageBinary || len(message) == 0) {
			err = errMalformed
		}
		if err == nil {
			err = handle(message)
		}
		if err != nil {
			l.end(err)
		}
	}
}
