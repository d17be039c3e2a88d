package facet

import "slices"

// A machine is a chart under way on a layer.
type machine struct {
	chart  *chart // Or nil.
	state  int
	values []bool  // By condition.
	sent   []bool  // By event.
	lapped bool    // The state's clip has completed a lap.
	hid    []*Node // What a hidden state has hidden, and leaving it will show.
}

func (m machine) clone() machine {
	m.values = slices.Clone(m.values)
	m.sent = slices.Clone(m.sent)
	m.hid = slices.Clone(m.hid)
	return m
}

// PlayChain lets a state machine choose the layer's animations, from its entry state, until Play,
// PlayAnim or Release. It looks for each state's clip among clips, and then in the library that the
// player's node came from. An error changes nothing, and neither do later changes to chain.
func (l *AnimationLayer) PlayChain(chain *AnimChain, clips ...*Animation) error {
	root := l.player.root
	if chain == nil {
		misuse("the player of node %q was given a nil AnimChain", root.name)
	}
	if root.library != nil {
		clips = slices.Concat(clips, root.library.Animations)
	}
	compiled, err := chain.compile()
	if err == nil {
		err = chain.findClips(compiled, clips)
	}
	if err != nil {
		return err
	}
	l.endChain()
	l.machine = machine{chart: compiled, sent: make([]bool, len(chain.Events))}
	for _, condition := range chain.Conditions {
		l.machine.values = append(l.machine.values, condition.Value)
	}
	l.enterState(compiled.entry, l.BlendTime)
	return nil
}

// State returns the name of the chain's state, or "" if no chain is playing.
func (l *AnimationLayer) State() string {
	if l.machine.chart == nil {
		return ""
	}
	return l.machine.chart.states[l.machine.state].name
}

// Condition returns the value of one of the chain's conditions, or false if there is no such thing.
func (l *AnimationLayer) Condition(name string) bool {
	if l.machine.chart == nil {
		return false
	}
	i, ok := l.machine.chart.conditions[name]
	return ok && l.machine.values[i]
}

// SetCondition sets one of the chain's conditions. It panics if the chain declares none of that
// name, and does nothing if no chain is playing.
func (l *AnimationLayer) SetCondition(name string, value bool) {
	if m := &l.machine; m.chart != nil {
		m.values[l.declared(m.chart.conditions, "condition", name)] = value
	}
}

// SendEvent tells the chain of an event, which lasts until a transition uses it or an Update takes no
// transition. It panics if the chain declares none of that name, and does nothing if no chain is playing.
func (l *AnimationLayer) SendEvent(name string) {
	if m := &l.machine; m.chart != nil {
		m.sent[l.declared(m.chart.events, "event", name)] = true
	}
}

func (l *AnimationLayer) declared(numbers map[string]int, kind, name string) int {
	number, ok := numbers[name]
	if !ok {
		misuse("the AnimChain of node %q has no %s %q", l.player.root.name, kind, name)
	}
	return number
}

// followChain takes one transition at most, so a cycle of them cannot hang.
func (l *AnimationLayer) followChain() {
	m := &l.machine
	if m.chart == nil || l.paused {
		return
	}
	exits := m.chart.states[m.state].exits
	for i := range exits {
		if exit := &exits[i]; m.allows(exit) {
			for _, event := range exit.events {
				m.sent[event] = false
			}
			l.enterState(exit.target, exit.blendTime)
			return
		}
	}
	clear(m.sent)
}

func (m *machine) allows(exit *chartExit) bool {
	return (m.lapped || !exit.afterFinish) &&
		!slices.ContainsFunc(exit.needs, func(n chartNeed) bool { return m.values[n.condition] != n.value }) &&
		(len(exit.events) == 0 || slices.ContainsFunc(exit.events, func(event int) bool { return m.sent[event] }))
}

func (l *AnimationLayer) enterState(number int, blendTime float32) {
	m := &l.machine
	state := &l.machine.chart.states[number]
	m.state = number
	m.lapped = state.clip == nil
	l.start(state.clip, blendTime, state.rate, state.mode)
	if !state.hidden {
		m.reveal()
		return
	}
	for n := range l.player.root.subtree {
		if !n.hidden {
			n.hidden, n.linkedTo, m.hid = true, true, append(m.hid, n)
		}
	}
}

func (m *machine) reveal() {
	for _, n := range m.hid {
		n.hidden = false
	}
	clear(m.hid)
	m.hid = m.hid[:0]
}

func (l *AnimationLayer) endChain() {
	l.machine.reveal()
	l.machine.chart = nil
}
