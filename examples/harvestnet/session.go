package harvestnet

import (
	"context"
	"encoding/binary"

	"github.com/coder/websocket"
	"github.com/facet3d/facet"
	"github.com/facet3d/facet/harvest"
)

// A Session is a client's end of the game. It changes only during its own calls, none of which waits
// for the network, so it belongs to the game's goroutine just as the scene does.
type Session struct {
	Replica *harvest.Client
	Feet    facet.Vector3                      // The game moves them, and the server may put them back.
	Others  map[harvest.PlayerID]facet.Vector3 // The other players' feet.
	Wood    int

	link     *link
	inbox    chan []byte
	id       harvest.PlayerID
	reported facet.Vector3
}

// Dial joins the server at a ws:// URL. The context bounds the joining alone.
func Dial(ctx context.Context, url string, forest *harvest.Group) (*Session, error) {
	conn, _, err := websocket.Dial(ctx, url, nil) //nolint:bodyclose // The library closes it.
	if err != nil {
		return nil, err
	}
	s := &Session{Replica: harvest.NewClient(forest), Others: map[harvest.PlayerID]facet.Vector3{}, inbox: make(chan []byte, queueLength)}
	s.link = newLink(context.WithoutCancel(ctx), conn, max(s.Replica.MaxMessageSize(), maxPlayers*binary.Size(placement{})))
	go s.link.read(func(message []byte) error {
		select {
		case s.inbox <- message:
		case <-s.link.ctx.Done():
		}
		return nil
	})
	return s, nil
}

// Close leaves the game.
func (s *Session) Close() { s.link.end(nil) }

// Update reports where the player is, and applies what has arrived. After an error the session is over.
// The error is [harvest.ErrLayout] if the server has another forest.
func (s *Session) Update() error {
	s.report()
	for range len(s.inbox) {
		message := <-s.inbox
		if err := s.receive(message[0], message[1:]); err != nil {
			s.link.end(err)
			break
		}
	}
	return context.Cause(s.link.ctx)
}

// Chop asks the server to hit a tree. The tree falls when the server says so.
func (s *Session) Chop(tree harvest.Target) {
	s.report()
	s.link.sendHarvest(s.Replica.Hit(tree, axe))
}

func (s *Session) report() {
	if s.Feet != s.reported {
		s.link.send(encode(kindMove, s.Feet))
		s.reported = s.Feet
	}
}

func (s *Session) receive(kind byte, body []byte) error {
	switch kind {
	case kindHarvest:
		reply, err := s.Replica.Receive(body)
		s.link.sendHarvest(reply)
		return err
	case kindPlace:
		var own placement
		if decode(body, &own) != nil || !own.Feet.IsFinite() {
			return errMalformed
		}
		s.id = own.ID
		s.Feet = own.Feet
		s.reported = own.Feet
		return nil
	case kindPlayers:
		return s.placeOthers(body)
	case kindAward:
		var wood uint32
		err := decode(body, &wood)
		s.Wood += int(wood)
		return err
	}
	return errMalformed
}

func (s *Session) placeOthers(body []byte) error {
	everyone := make([]placement, len(body)/binary.Size(placement{}))
	if err := decode(body, everyone); err != nil {
		return err
	}
	clear(s.Others)
	for _, p := range everyone {
		if p.ID != s.id && p.Feet.IsFinite() {
			s.Others[p.ID] = p.Feet
		}
	}
	return nil
}
