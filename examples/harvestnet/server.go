package harvestnet

import (
	"context"
	"errors"
	"log"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/facet3d/facet"
	"github.com/facet3d/facet/harvest"
)

// DefaultAddress is on loopback, so only this machine can join.
const DefaultAddress = "127.0.0.1:8642"

const (
	tickTime = time.Second / 20
	topSpeed = WalkSpeed * 1.2 // Clocks differ, and so does the way over a stump.
)

// A server is the authority. Nothing waits for the network while it holds the lock.
type server struct {
	mu      sync.Mutex
	manager *harvest.Manager
	players map[harvest.PlayerID]*player
	lastID  harvest.PlayerID
}

type player struct {
	*link
	placement
	allowance float32 // How far it may yet move. A second's worth can be saved up, for moves that come late.
}

// Serve runs the game for whoever connects, until the context ends or the listener fails.
func Serve(ctx context.Context, listener net.Listener, forest *harvest.Group) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &server{manager: harvest.NewManager(forest), players: map[harvest.PlayerID]*player{}}
	s.manager.OnEvent = s.award
	web := &http.Server{Handler: s, ReadTimeout: patience, WriteTimeout: patience, IdleTimeout: patience} // Until the upgrade.
	web.BaseContext = func(net.Listener) context.Context { return ctx }
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	ticks := time.Tick(tickTime)
	last := time.Now()
	for {
		select {
		case now := <-ticks:
			s.tick(float32(now.Sub(last).Seconds()))
			last = now
		case err := <-failed:
			return err
		case <-ctx.Done():
			return web.Close()
		}
	}
}

// ServeHTTP lasts for one player's session.
func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, nil) // This turns away web pages of other origins.
	if err != nil {
		return // Accept has answered.
	}
	p := &player{link: newLink(r.Context(), conn, harvest.MaxClientMessageSize), allowance: topSpeed}
	if !s.join(p) {
		_ = conn.Close(websocket.StatusTryAgainLater, "the server is full")
		return
	}
	defer s.leave(p)
	go p.keepAlive()
	p.read(func(message []byte) error { return s.receive(p, message[0], message[1:]) })
}

func (s *server) join(p *player) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.players) == maxPlayers {
		return false
	}
	s.lastID++
	p.ID = s.lastID
	s.players[p.ID] = p
	s.setPosition(p, facet.Vector3{})
	p.send(encode(kindPlace, p.placement))
	p.sendHarvest(s.manager.Snapshot())
	return true
}

func (s *server) leave(p *player) {
	log.Printf("player %d left: %q", p.ID, context.Cause(p.ctx))
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.players, p.ID)
	s.manager.RemovePlayer(p.ID)
}

func (s *server) setPosition(p *player, feet facet.Vector3) {
	p.Feet = feet
	s.manager.SetPlayer(p.ID, harvest.Player{
		Feet: feet, Height: PlayerHeight, Radius: PlayerRadius,
		Tools: []harvest.Tool{{Name: axe, Damage: 1, Reach: Reach, Cooldown: Cooldown}},
	})
}

// receive acts on a message. An error ends the player's session.
func (s *server) receive(p *player, kind byte, body []byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch kind {
	case kindMove:
		return s.move(p, body)
	case kindHarvest:
		reply, err := s.manager.Receive(p.ID, body)
		if errors.Is(err, harvest.ErrMalformed) {
			return err
		}
		p.sendHarvest(reply) // Other errors are refused hits, which lag causes to honest players too.
		return nil
	}
	return errMalformed
}

// move accepts a position that the player could have walked to, and otherwise puts the player back.
func (s *server) move(p *player, body []byte) error {
	var feet facet.Vector3
	if decode(body, &feet) != nil || !feet.IsFinite() {
		return errMalformed
	}
	if distance := feet.Distance(p.Feet); distance <= p.allowance {
		p.allowance -= distance
		s.setPosition(p, feet)
	} else {
		p.send(encode(kindPlace, p.placement))
	}
	return nil
}

// award is called by the manager, under the lock.
func (s *server) award(e harvest.Event) {
	if e.Kind == harvest.EventAwarded {
		s.players[e.Player].send(encode(kindAward, uint32(e.Amount)))
	}
}

func (s *server) tick(dt float32) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.manager.Update(dt)
	placements := make([]placement, 0, len(s.players))
	for _, p := range s.players {
		p.allowance = min(p.allowance+topSpeed*dt, topSpeed)
		placements = append(placements, p.placement)
	}
	changes := s.manager.Broadcast()
	everyone := encode(kindPlayers, placements)
	for _, p := range s.players {
		p.sendHarvest(changes)
		p.send(everyone)
	}
}
