package harvestnet

import (
	"context"
	"errors"
	"io"
	"math"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/facet3d/facet"
	"github.com/facet3d/facet/harvest"
)

// A jammer is a loopback listener whose first connection can be jammed: writes to it then block until
// it closes, as they do once a client that has stopped reading has filled the system's buffers.
type jammer struct {
	net.Listener
	first  sync.Once
	jammed atomic.Bool
}

type jammable struct {
	net.Conn
	jammed *atomic.Bool
	closed context.Context
	close  context.CancelFunc
}

func (j *jammer) Accept() (net.Conn, error) {
	conn, err := j.Listener.Accept()
	j.first.Do(func() {
		closed, cancel := context.WithCancel(context.Background())
		conn = &jammable{conn, &j.jammed, closed, cancel}
	})
	return conn, err
}

func (c *jammable) Write(p []byte) (int, error) {
	if c.jammed.Load() {
		<-c.closed.Done()
	}
	return c.Conn.Write(p)
}

func (c *jammable) Close() error {
	c.close()
	return c.Conn.Close()
}

func startServer(t *testing.T) *jammer {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	j, done := &jammer{Listener: listener}, make(chan error)
	go func() { done <- Serve(t.Context(), j, NewForest(1)) }()
	t.Cleanup(func() {
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	return j
}

type client struct {
	*Session
	forest *harvest.Group
}

func dial(t *testing.T, server net.Listener, seed uint64) client {
	forest := NewForest(seed)
	session, err := Dial(t.Context(), "ws://"+server.Addr().String(), forest)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(session.Close)
	return client{session, forest}
}

func join(t *testing.T, server net.Listener) client {
	c := dial(t, server, 1)
	await(t, "the snapshot", c.Replica.Synced, c)
	return c
}

// await updates clients until something holds.
func await(t *testing.T, what string, holds func() bool, clients ...client) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		for _, c := range clients {
			if err := c.Update(); err != nil {
				t.Fatalf("waiting for %s: %v", what, err)
			}
		}
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// nearTree is at a corner of the clearing, so half way to it is within one second's walk.
const nearTree = rows/2*rows + rows/2

// chop steps up to the near tree and swings, and reports whether it is down.
func (c client) chop() bool {
	trunk := c.forest.Transform(nearTree).Translation()
	c.Feet = trunk.Sub(trunk.Unit())
	c.Chop(harvest.Target{Group: c.forest, Index: nearTree})
	return !c.forest.Active(nearTree)
}

func TestTwoClientsFellOneTreeForOneAward(t *testing.T) {
	server := startServer(t)
	a, b := join(t, server), join(t, server)
	await(t, "the tree to fall", func() bool { byA, byB := a.chop(), b.chop(); return byA && byB }, a, b)
	if wood := a.Wood + b.Wood; wood < 2 || wood > 4 || a.Wood != 0 && b.Wood != 0 {
		t.Errorf("the players have %d and %d wood, want 2 to 4 for one of them", a.Wood, b.Wood)
	}
	await(t, "each to see the other", func() bool { return a.Others[b.id] == b.Feet && b.Others[a.id] == a.Feet }, a, b)
	if late := join(t, server); late.forest.Active(nearTree) || !late.forest.Active(0) {
		t.Error("a late player sees another forest")
	}
}

func TestASlowClientIsDroppedWhileTheRestPlay(t *testing.T) {
	server := startServer(t)
	join(t, server)
	server.jammed.Store(true)
	c := join(t, server)
	await(t, "the slow player to show", func() bool { return len(c.Others) == 1 }, c)
	await(t, "the tree to fall", c.chop, c)
	await(t, "the slow player to go", func() bool { return len(c.Others) == 0 }, c)
}

func TestABadMessageDropsOnlyItsSender(t *testing.T) {
	server := startServer(t)
	good := join(t, server)
	for name, message := range map[string][]byte{
		"empty":       {},
		"unknown":     {99},
		"own award":   encode(kindAward, uint32(100)),
		"cut move":    {kindMove, 1, 2},
		"long move":   append(encode(kindMove, facet.Vector3{}), 0),
		"NaN move":    encode(kindMove, facet.Vector3{X: float32(math.NaN())}),
		"bad harvest": {kindHarvest, 255, 255},
		"oversized":   encode(kindHarvest, make([]byte, 1<<20)),
	} {
		bad := join(t, server)
		bad.link.send(message)
		await(t, "a drop for "+name, func() bool { return bad.Update() != nil }, good)
	}
	await(t, "the tree to fall", good.chop, good)
}

func TestAClientThatMovesTooFastIsPutBack(t *testing.T) {
	c := join(t, startServer(t))
	c.Feet.X = 2 * topSpeed
	await(t, "a leap to be undone", func() bool { return c.Feet.X == 0 }, c)
	for range 20 { // Each stride alone would be believed.
		c.Feet.X += topSpeed / 2
		c.report()
	}
	await(t, "a sprint to be undone", func() bool { return c.Feet.X < 5*topSpeed }, c)
}

func TestAClientWithAnotherForestIsToldSo(t *testing.T) {
	c := dial(t, startServer(t), 2)
	await(t, "an error", func() bool { return c.Update() != nil })
	if err := c.Update(); !errors.Is(err, harvest.ErrLayout) {
		t.Errorf("got %v, want ErrLayout", err)
	}
}

func TestAnOversizedMessageIsRefusedBySize(t *testing.T) {
	c := join(t, startServer(t))
	c.link.sendHarvest(make([]byte, 2*harvest.MaxClientMessageSize))
	await(t, "a drop", func() bool { return c.Update() != nil })
	if err := c.Update(); websocket.CloseStatus(err) != websocket.StatusMessageTooBig {
		t.Errorf("got %v, want StatusMessageTooBig", err)
	}
}

func TestASilentClientLosesItsPlaceAndAnIdleOneKeepsIt(t *testing.T) {
	server := startServer(t)
	idle := join(t, server)
	silent, _, err := websocket.Dial(t.Context(), "ws://"+server.Addr().String(), nil) //nolint:bodyclose // The library closes it.
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = silent.CloseNow() }()
	await(t, "the silent player to show", func() bool { return len(idle.Others) == 1 }, idle)
	await(t, "the silent player to go", func() bool { return len(idle.Others) == 0 }, idle)
	await(t, "the tree to fall", idle.chop, idle)
}

func TestAClientThatStopsInItsHandshakeIsHungUpOn(t *testing.T) {
	server := startServer(t)
	conns := map[string]net.Conn{}
	for _, sent := range []string{"", "GET / HTTP/1.1\r\n", "POST / HTTP/1.1\r\nHost: forest\r\nContent-Length: 9\r\n\r\n"} {
		conn, err := net.Dial("tcp", server.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = conn.Close() })
		if _, err := io.WriteString(conn, sent); err != nil {
			t.Fatal(err)
		}
		conns[sent] = conn
	}
	for sent, conn := range conns {
		_ = conn.SetReadDeadline(time.Now().Add(4 * patience))
		if _, err := io.ReadAll(conn); errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("the server still waits after %q", sent)
		}
	}
}
