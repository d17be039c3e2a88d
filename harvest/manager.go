package harvest

import (
	"container/heap"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/facet3d/facet"
)

// The reasons for which a manager refuses a hit.
var (
	ErrNoPlayer  = errors.New("harvest: no such player")
	ErrNoNode    = errors.New("harvest: no such node")
	ErrDestroyed = errors.New("harvest: the node is already destroyed")
	ErrTool      = errors.New("harvest: the player has no such tool, or it does not work on the node")
	ErrReach     = errors.New("harvest: the node is out of reach")
	ErrTooSoon   = errors.New("harvest: too soon after the player's last hit")
)

// A PlayerID is the game's own number for a player.
type PlayerID uint64

// A Player is an upright capsule with some tools, as the server knows them.
type Player struct {
	Feet           facet.Vector3 // In the world.
	Height, Radius float32
	Tools          []Tool
}

// capsule returns the player's shape, grown by a distance on every side.
func (p *Player) capsule(distance float32) (centre facet.Vector3, height, radius float32) {
	centre = p.Feet.Add(facet.Vector3{Y: max(p.Height/2, p.Radius)})
	return centre, p.Height + 2*distance, max(p.Radius+distance, 1e-4)
}

type player struct {
	Player
	readyAt, snapshotAt float64  // The times from which it may hit, and ask for a snapshot, again.
	hits                revision // The epoch and number of its latest hit message.
	slot                int32    // In the manager's playerIndex.
}

// A Manager has the authority over some groups: it validates hits, awards resources and brings nodes back.
type Manager struct {
	// OnEvent, unless it is nil, is called once each thing has happened. It may call the manager.
	OnEvent func(Event)

	// Random decides the amounts of drops. It has a fixed seed by default.
	Random *rand.Rand

	field
	history
	now      float64
	players  map[PlayerID]*player
	nearby   playerIndex
	damage   map[int]int // Of the standing nodes that have any.
	timers   timers
	overlaps []facet.Collision
}

// NewManager takes charge of some groups, whose layout is fixed from then on.
func NewManager(groups ...*Group) *Manager {
	m := &Manager{Random: rand.New(rand.NewPCG(1, 1)), field: newField(groups), players: map[PlayerID]*player{}, damage: map[int]int{}}
	m.restart()
	return m
}

// SetPlayer adds a player, or says where one is now and what it holds.
func (m *Manager) SetPlayer(id PlayerID, p Player) {
	if m.players[id] == nil {
		m.players[id] = &player{}
		m.nearby.add(m.players[id])
	}
	known := m.players[id]
	p.Tools = append(known.Tools[:0], p.Tools...)
	known.Player = p
	m.nearby.markDirty(known.slot)
}

// RemovePlayer forgets a player. Call it when one leaves, also if it may come back with a new [Client].
func (m *Manager) RemovePlayer(id PlayerID) {
	if p := m.players[id]; p != nil {
		m.nearby.remove(p)
		delete(m.players, id)
	}
}

// HitPoints returns what a node has left, which is 0 if it is destroyed or is not the manager's.
func (m *Manager) HitPoints(t Target) int {
	if number, ok := m.number(t); ok && t.Group.Active(t.Index) {
		return max(t.Group.Template(t.Index).HitPoints-m.damage[number], 1)
	}
	return 0
}

// Hit has a player hit a node with one of its tools, or returns why it cannot. Whoever takes the last
// hit point is awarded the drops.
func (m *Manager) Hit(id PlayerID, t Target, toolName string) error {
	p, tool, err := m.validateHit(id, t, toolName)
	if err != nil {
		return err
	}
	p.readyAt = max(p.readyAt, m.now) + float64(tool.Cooldown)
	number := t.Group.first + t.Index
	left := m.HitPoints(t)
	damage := min(tool.Damage, left)
	m.damage[number] += damage
	if damage == left {
		m.destroy(t)
	}
	m.emit(Event{Kind: EventHit, Target: t, Player: id, Amount: damage})
	if damage == left {
		m.emit(Event{Kind: EventDestroyed, Target: t, Player: id})
		m.award(id, t)
	}
	return nil
}

func (m *Manager) validateHit(id PlayerID, t Target, toolName string) (*player, *Tool, error) {
	const jitter = 0.25 // A hit may come this fraction of a cooldown early. The next is then due that much later.
	p := m.players[id]
	if p == nil {
		return nil, nil, ErrNoPlayer
	}
	if _, ok := m.number(t); !ok {
		return nil, nil, ErrNoNode
	}
	b, instance := t.Group.locate(t.Index)
	switch i := slices.IndexFunc(p.Tools, func(tool Tool) bool { return tool.Name == toolName }); {
	case !t.Group.Active(t.Index):
		return nil, nil, ErrDestroyed
	case i < 0 || p.Tools[i].Damage <= 0 || !b.template.acceptsTool(toolName):
		return nil, nil, ErrTool
	case !(m.now >= p.readyAt-jitter*float64(p.Tools[i].Cooldown)):
		return nil, nil, ErrTooSoon
	case !b.within(instance, &p.Player, p.Tools[i].Reach, &m.overlaps):
		return nil, nil, ErrReach
	default:
		return p, &p.Tools[i], nil
	}
}

func (m *Manager) destroy(t Target) {
	number := t.Group.first + t.Index
	delete(m.damage, number)
	t.Group.setActive(t.Index, false)
	m.record(change(number) << 1)
	if wait := t.Group.RespawnTime; wait > 0 && wait <= math.MaxFloat32 {
		heap.Push(&m.timers, timer{m.now + float64(wait), number})
	}
}

func (m *Manager) award(id PlayerID, t Target) {
	for _, drop := range t.Group.Template(t.Index).Drops {
		if amount := drop.Min + int(m.Random.UintN(uint(max(drop.Max-drop.Min, 0))+1)); amount > 0 {
			m.emit(Event{Kind: EventAwarded, Target: t, Player: id, Resource: drop.Resource, Amount: amount})
		}
	}
}

func (m *Manager) emit(e Event) {
	if m.OnEvent != nil {
		m.OnEvent(e)
	}
}

// Update advances by dt seconds, and brings back the nodes that are due. One that would come back inside
// a player waits until the spot is clear. It costs only those that are due, and the players near them.
func (m *Manager) Update(dt float32) {
	const retry = 0.25
	if !(0 <= dt && dt <= math.MaxFloat32) {
		misuse("an update of %v seconds", dt)
	}
	for m.now += float64(dt); len(m.timers) > 0 && m.timers[0].due <= m.now; {
		t := m.target(m.timers[0].node)
		if m.occupied(t) {
			m.timers[0].due = max(m.now+retry, math.Nextafter(m.now, math.Inf(1)))
			heap.Fix(&m.timers, 0)
			continue
		}
		m.record(change(heap.Pop(&m.timers).(timer).node)<<1 | 1)
		t.Group.setActive(t.Index, true)
		m.emit(Event{Kind: EventRespawned, Target: t})
	}
}

func (m *Manager) occupied(t Target) bool {
	b, instance := t.Group.locate(t.Index)
	for p := range m.nearby.overlapping(b.bounds(instance)) {
		if b.within(instance, &p.Player, 0, &m.overlaps) {
			return true
		}
	}
	return false
}

// A timer is when a destroyed node comes back.
type timer struct {
	due  float64
	node int
}

// timers is a min-heap by due time.
type timers []timer

func (t timers) Len() int      { return len(t) }
func (t timers) Swap(i, j int) { t[i], t[j] = t[j], t[i] }
func (t *timers) Push(x any)   { *t = append(*t, x.(timer)) }

func (t timers) Less(i, j int) bool {
	return t[i].due < t[j].due || t[i].due == t[j].due && t[i].node < t[j].node
}

func (t *timers) Pop() (last any) {
	last = (*t)[len(*t)-1]
	*t = (*t)[:len(*t)-1]
	return last
}
