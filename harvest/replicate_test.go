package harvest_test

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/facet3d/facet"
	"github.com/facet3d/facet/harvest"
)

func stateOf(groups []*harvest.Group) (text string) {
	for _, g := range groups {
		text += g.State().String() + " "
	}
	return text
}

// A link loses, repeats and reorders messages while it is stormy.
type link struct {
	*rand.Rand
	stormy *bool
	queue  [][]byte
}

func (l *link) send(message []byte) {
	deliveries := 1
	if *l.stormy {
		deliveries = []int{0, 0, 1, 1, 1, 2}[l.IntN(6)]
	}
	for ; message != nil && deliveries > 0; deliveries-- {
		l.queue = append(l.queue, message)
	}
}

func (l *link) deliver(receive func([]byte)) {
	for len(l.queue) > 0 && (!*l.stormy || l.IntN(4) > 0) {
		i := l.IntN(len(l.queue))
		message := l.queue[i]
		l.queue = slices.Delete(l.queue, i, i+1)
		receive(message)
	}
}

func TestClientsEndEqualToTheServerWhateverTheTransportDoes(t *testing.T) {
	for seed := range uint64(30) {
		r, stormy, served := rand.New(rand.NewPCG(seed, 1)), true, grove(12)
		m, awards, owed := harvest.NewManager(served...), 0, map[int]bool{}
		m.OnEvent = func(e harvest.Event) {
			if e.Kind == harvest.EventRespawned {
				delete(owed, e.Index)
			} else if e.Resource == "wood" && owed[e.Index] {
				t.Fatalf("seed %d: tree %d is awarded twice", seed, e.Index)
			} else if e.Resource == "wood" {
				owed[e.Index] = true
				awards++
			}
		}
		type peer struct {
			*harvest.Client
			groups   []*harvest.Group
			up, down link
		}
		var peers []*peer
		for range 3 {
			groups := grove(12)
			peers = append(peers, &peer{harvest.NewClient(groups...), groups, link{r, &stormy, nil}, link{r, &stormy, nil}})
			peers[len(peers)-1].down.send(m.Snapshot())
		}
		for tick := range 600 {
			if tick == 250 && seed%3 == 0 && m.Restore(m.Save()) != nil {
				t.Fatal("it cannot restore its own save")
			}
			stormy = tick < 500
			if tick == 500 {
				served[0].RespawnTime = 0
			}
			m.Update(0.4)
			news, index := m.Broadcast(), tick/8%12
			for id, p := range peers {
				m.SetPlayer(harvest.PlayerID(id), beside(harvest.Target{Group: served[0], Index: index}, 0.5))
				p.down.send(news)
				if stormy {
					p.up.send(p.Hit(harvest.Target{Group: p.groups[0], Index: index}, "axe"))
				}
				p.up.deliver(func(message []byte) {
					reply, err := m.Receive(harvest.PlayerID(id), message)
					p.down.send(reply)
					if errors.Is(err, harvest.ErrMalformed) {
						t.Fatal(err)
					}
				})
				p.down.deliver(func(message []byte) {
					reply, err := p.Receive(message)
					p.up.send(reply)
					if err != nil {
						t.Fatal(err)
					}
				})
			}
			if tick == 504 { // While there are still trees down.
				for i, p := range peers {
					if stateOf(p.groups) != stateOf(served) || stateOf(served) == stateOf(grove(12)) {
						t.Fatalf("seed %d: client %d has %s, and the server %s", seed, i, stateOf(p.groups), stateOf(served))
					}
				}
			}
		}
		if awards < 10 || stateOf(peers[0].groups) != stateOf(served) {
			t.Errorf("seed %d: %d awards, and %s for %s", seed, awards, stateOf(peers[0].groups), stateOf(served))
		}
	}
}

// joined returns a manager and a synced client, with their groups.
func joined(t testing.TB, count int) (*harvest.Manager, []*harvest.Group, *harvest.Client, []*harvest.Group) {
	served, mirrored := grove(count), grove(count)
	m, c := harvest.NewManager(served...), harvest.NewClient(mirrored...)
	if _, err := c.Receive(m.Snapshot()); err != nil {
		t.Fatal(err)
	}
	return m, served, c, mirrored
}

func TestOneChangeTakesAtMost16BytesAndARepeatedHitCountsOnce(t *testing.T) {
	m, served, c, mirrored := joined(t, 20_000)
	var events []harvest.Event
	c.OnEvent = func(e harvest.Event) { events = append(events, e) }
	tree, replica := harvest.Target{Group: served[0], Index: 19_999}, harvest.Target{Group: mirrored[0], Index: 19_999}
	m.SetPlayer(1, beside(tree, 0.5))
	hit := c.Hit(replica, "axe")
	for _, message := range [][]byte{hit, hit, hit} {
		m.Update(1)
		if func() error { _, err := m.Receive(1, message); return err }() != nil || m.HitPoints(tree) != 1 {
			t.Fatalf("%d hit points are left", m.HitPoints(tree))
		}
	}
	chop(t, m, served[0], 19_999, 1)
	delta := m.Broadcast()
	if _, err := c.Receive(delta); err != nil || len(delta) > 16 || m.Broadcast() != nil || !slices.Equal(events, []harvest.Event{{Kind: harvest.EventDestroyed, Target: replica}}) {
		t.Errorf("%d bytes gave %v and %v", len(delta), err, events)
	}
}

func TestAClientThatFallsFarBehindGetsASnapshot(t *testing.T) {
	m, served, c, mirrored := joined(t, 9000)
	served[0].RespawnTime = 0
	for i := range 9000 {
		chop(t, m, served[0], i, 2+i%3/2)
		m.Broadcast()
	}
	m.Update(1)
	request, _ := c.Receive(m.Broadcast())
	answer, _ := m.Receive(1, request)
	if again, _ := m.Receive(1, request); again != nil || len(answer) > c.MaxMessageSize() {
		t.Error("the answer is too long, or came twice")
	}
	if _, err := c.Receive(answer); err != nil || stateOf(mirrored) != stateOf(served) {
		t.Errorf("it did not catch up: %v", err)
	}
}

func TestAnotherLayoutIsToldSoButRoundingIsNot(t *testing.T) {
	build := func(name string, count int, nudge float32) *harvest.Group {
		g, tree := harvest.NewGroup(name), &harvest.Template{Node: facet.NewNode("")}
		for i := range count {
			g.Add(tree, facet.NewMatrix4Translate(math.Nextafter32(float32(i), float32(i)+nudge*float32(i*7%3-1)), 0, 0))
		}
		return g
	}
	m := harvest.NewManager(build("a", 2000, 0))
	moved := build("a", 1999, 0)
	moved.Add(moved.Template(0), facet.NewMatrix4Translate(1999, 0, 0.1))
	for g, want := range map[*harvest.Group]error{build("a", 2000, 1): nil, build("b", 2000, 0): harvest.ErrLayout, build("a", 2001, 0): harvest.ErrLayout, moved: harvest.ErrLayout} {
		c := harvest.NewClient(g)
		if _, err := c.Receive(m.Snapshot()); !errors.Is(err, want) || c.Synced() != (want == nil) {
			t.Errorf("%d nodes: got %v, want %v", g.Len(), err, want)
		}
	}
}

func TestTruncatedOrLengthenedMessagesAreErrorsAndChangeNothing(t *testing.T) {
	m, served, c, mirrored := joined(t, 7)
	chop(t, m, served[0], 0, 2)
	chop(t, m, served[0], 1, 1)
	m.Update(1)
	before := m.Save()
	spoil := func(message []byte) [][]byte {
		spoilt := [][]byte{append(bytes.Clone(message), 0), append(bytes.Clone(message), make([]byte, 1<<20)...)}
		for n := range message {
			spoilt = append(spoilt, message[:n])
		}
		return spoilt
	}
	for _, message := range slices.Concat(spoil(m.Snapshot()), spoil(m.Broadcast())) {
		if _, err := c.Receive(message); !errors.Is(err, harvest.ErrMalformed) || !mirrored[0].Active(0) {
			t.Errorf("the client takes %d bytes: %v", len(message), err)
		}
	}
	for _, message := range spoil(c.Hit(harvest.Target{Group: mirrored[0], Index: 1}, "axe")) {
		if _, err := m.Receive(1, message); !errors.Is(err, harvest.ErrMalformed) || !bytes.Equal(m.Save(), before) {
			t.Errorf("the manager takes %d bytes: %v", len(message), err)
		}
	}
}

// FuzzMessages puts the epoch of the moment into each message, or none would get past that.
func FuzzMessages(f *testing.F) {
	m, served, c, mirrored := joined(f, 7)
	chop(f, m, served[0], 0, 2)
	for _, seed := range [][]byte{m.Snapshot(), m.Broadcast(), c.Hit(harvest.Target{Group: mirrored[0], Index: 1}, "axe"), {4, 0, 0, 0, 0, 0, 0, 0, 0}} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, message []byte) {
		m, served, c, mirrored := joined(t, 7)
		chop(t, m, served[0], 1, 1)
		m.Update(1)
		if len(message) > 5 && message[1]%4 > 0 {
			message = slices.Concat(message[:1], m.Snapshot()[1:5], message[5:])
		}
		save, state := m.Save(), stateOf(mirrored)
		if _, err := m.Receive(1, message); err != nil && !bytes.Equal(m.Save(), save) {
			t.Errorf("the manager changed, with %v", err)
		}
		if _, err := c.Receive(message); err != nil && stateOf(mirrored) != state {
			t.Errorf("the client changed, with %v", err)
		}
	})
}

func FuzzParseState(f *testing.F) {
	f.Add("/wE", 9)
	f.Fuzz(func(t *testing.T, text string, n int) {
		if s, err := harvest.ParseState(text, n); err == nil && (s.Len() != n || !bytes.Contains([]byte(text), []byte(s.String()))) {
			t.Errorf("%q reads as %q", text, s)
		}
	})
}
