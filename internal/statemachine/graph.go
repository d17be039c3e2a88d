package statemachine

import (
	"cmp"
	"math"
)

// A Graph is a valid Definition, with indices in place of names. It is immutable.
type Graph struct {
	entry              int
	states             []CompiledState
	conditions, events map[string]int
	initial            []bool // By condition.
}

// A CompiledState is a compiled state.
type CompiledState struct {
	Index      int // Among the definition's states.
	Name       string
	Hidden     bool
	Rate       float64 // The clip's speed: 0 if it is still.
	FinishMode FinishMode

	hasClip bool
	edges   []edge // In order of priority.
}

// An edge is a compiled transition.
type edge struct {
	target      int
	blendTime   float32
	guards      []guard
	events      []int
	afterFinish bool
}

// A guard is the value that a transition requires of a condition.
type guard struct {
	condition int
	value     bool
}

type compiler struct {
	firstError
	graph  *Graph
	states map[string]int
}

// Compile validates a definition, all but the names of its clips, and returns its graph.
func Compile(d *Definition) (*Graph, error) {
	c := compiler{
		firstError: firstError{Definition: d},
		graph:      &Graph{conditions: map[string]int{}, events: map[string]int{}},
		states:     map[string]int{},
	}
	g := c.graph
	for _, condition := range d.Conditions {
		c.declare(g.conditions, "condition", condition.Name, condition.Line)
		g.initial = append(g.initial, condition.Value)
	}
	for _, event := range d.Events {
		c.declare(g.events, "event", event.Name, event.Line)
	}
	for _, state := range d.States {
		c.declare(c.states, "state", state.Name, state.Line)
	}
	if len(d.States) == 0 {
		c.fail(d.EntryLine, "there are no states")
	}
	if d.EntryState != "" {
		g.entry = c.resolve(c.states, "state", d.EntryState, d.EntryLine)
	}
	for i, state := range d.States {
		g.states = append(g.states, c.state(i, state))
	}
	if c.err != nil {
		return nil, c.err
	}
	return g, nil
}

// declare gives a name the next index in a symbol table.
func (c *compiler) declare(symbols map[string]int, kind, name string, line int) {
	if _, taken := symbols[name]; taken {
		c.fail(line, "%s %q is declared twice", kind, name)
	} else if name == "" {
		c.fail(line, "this %s has no name", kind)
	}
	symbols[name] = len(symbols)
}

func (c *compiler) resolve(symbols map[string]int, kind, name string, line int) int {
	index, ok := symbols[name]
	if !ok {
		c.fail(line, "unknown %s %q", kind, name)
	}
	return index
}

func (c *compiler) state(index int, s State) CompiledState {
	v := CompiledState{Index: index, Name: s.Name, Hidden: s.Hidden, FinishMode: s.FinishMode, hasClip: s.AnimName != ""}
	speed := float64(cmp.Or(s.PlaybackSpeed, 1))
	if math.IsNaN(speed) || math.IsInf(speed, 0) {
		c.fail(s.Line, "the playbackSpeed of state %q is not finite", s.Name)
	}
	if !s.Still {
		v.Rate = speed
	}
	for _, t := range s.Transitions {
		v.edges = append(v.edges, c.edge(t))
	}
	return v
}

func (c *compiler) edge(t Transition) edge {
	e := edge{target: c.resolve(c.states, "state", t.TargetState, t.Line), blendTime: t.BlendInTime, afterFinish: t.AfterFinish}
	if !(t.BlendInTime >= 0 && t.BlendInTime <= math.MaxFloat32) {
		c.fail(t.Line, "the blendInTime to state %q is %v; it must be 0 or more seconds", t.TargetState, t.BlendInTime)
	}
	for _, required := range t.Conditions {
		e.guards = append(e.guards, guard{c.resolve(c.graph.conditions, "condition", required.Name, required.Line), required.Value})
	}
	for _, event := range t.Events {
		e.events = append(e.events, c.resolve(c.graph.events, "event", event.Name, event.Line))
	}
	return e
}
