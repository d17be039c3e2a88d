package facet

import (
	"cmp"
	"fmt"
	"math"
	"strings"
)

// An AnimChain describes a state machine that chooses animations. Load one with [LoadAnimChainFile]
// or write it as a literal, and run it with [AnimationLayer.PlayChain], on any number of players.
type AnimChain struct {
	EntryState string          // If empty, the first of States.
	Conditions []AnimCondition // Those that the game can set, with their first values.
	Events     []AnimEvent     // Those that the game can send.
	States     []AnimState

	file      string // These two, and the lines below, are for errors.
	entryLine int
}

// An AnimCondition is a named flag and a value: the one that it starts with, or that a transition needs.
type AnimCondition struct {
	Name  string
	Value bool

	line int
}

// An AnimEvent is something that happens at one moment.
type AnimEvent struct {
	Name string

	line int
}

// An AnimState is one state of an [AnimChain].
type AnimState struct {
	Name          string
	Hidden        bool       // The player's node and its descendants are hidden meanwhile.
	AnimName      string     // The clip's name, with or without a folder before it. If empty, the layer shows nothing.
	PlaybackSpeed float32    // Multiplies the layer's PlaySpeed for this clip. Zero means 1.
	Still         bool       // The clip stays at its start, as playbackSpeed: 0 asks in a file.
	FinishMode    FinishMode // If Auto, the layer's.
	Transitions   []AnimTransition

	line, animLine int
}

// An AnimTransition is a way out of a state. Each Update takes the first whose needs are all met.
type AnimTransition struct {
	TargetState string
	BlendInTime float32         // The length of the fade, in seconds.
	Conditions  []AnimCondition // Each must have its value.
	Events      []AnimEvent     // If there are any, one must have been sent.
	AfterFinish bool            // The state's clip must have completed a lap.

	line int
}

// A chart is an AnimChain that has been checked, with numbers for names. It never changes.
type chart struct {
	entry              int
	states             []chartState
	conditions, events map[string]int
}

type chartState struct {
	name   string
	hidden bool
	clip   *Animation // Or nil.
	rate   float64
	mode   FinishMode
	exits  []chartExit
}

type chartExit struct {
	target      int
	blendTime   float32
	needs       []chartNeed
	events      []int
	afterFinish bool
}

type chartNeed struct {
	condition int
	value     bool
}

// A charting turns a chain into a chart, and keeps the first fault that it meets.
type charting struct {
	*AnimChain
	chart
	numbers map[string]int // Of states.
	err     error
}

func (c *AnimChain) fault(line int, format string, args ...any) error {
	place := cmp.Or(c.file, "AnimChain")
	if line > 0 {
		place += fmt.Sprintf(": line %d", line)
	}
	return fmt.Errorf("facet: %s: %s", place, fmt.Sprintf(format, args...))
}

func (c *charting) fail(line int, format string, args ...any) {
	if c.err == nil {
		c.err = c.fault(line, format, args...)
	}
}

// compile checks everything but the clips, which it leaves out.
func (c *AnimChain) compile() (*chart, error) {
	g := charting{AnimChain: c, chart: chart{conditions: map[string]int{}, events: map[string]int{}}, numbers: map[string]int{}}
	for _, condition := range c.Conditions {
		g.declare(g.conditions, "condition", condition.Name, condition.line)
	}
	for _, event := range c.Events {
		g.declare(g.events, "event", event.Name, event.line)
	}
	for _, state := range c.States {
		g.declare(g.numbers, "state", state.Name, state.line)
	}
	if len(c.States) == 0 {
		g.fail(c.entryLine, "there are no states")
	}
	if c.EntryState != "" {
		g.entry = g.number(g.numbers, "state", c.EntryState, c.entryLine)
	}
	for _, state := range c.States {
		g.states = append(g.states, g.state(state))
	}
	return &g.chart, g.err
}

func (c *charting) declare(numbers map[string]int, kind, name string, line int) {
	if _, taken := numbers[name]; taken {
		c.fail(line, "%s %q is declared twice", kind, name)
	} else if name == "" {
		c.fail(line, "this %s has no name", kind)
	}
	numbers[name] = len(numbers)
}

func (c *charting) number(numbers map[string]int, kind, name string, line int) int {
	number, ok := numbers[name]
	if !ok {
		c.fail(line, "unknown %s %q", kind, name)
	}
	return number
}

func (c *charting) state(s AnimState) chartState {
	state := chartState{name: s.Name, hidden: s.Hidden, rate: finiteOrZero(cmp.Or(s.PlaybackSpeed, 1)), mode: s.FinishMode}
	if state.rate == 0 {
		c.fail(s.line, "the playbackSpeed of state %q is not finite", s.Name)
	}
	if s.Still {
		state.rate = 0
	}
	for _, t := range s.Transitions {
		state.exits = append(state.exits, c.exit(t))
	}
	return state
}

func (c *charting) exit(t AnimTransition) chartExit {
	exit := chartExit{target: c.number(c.numbers, "state", t.TargetState, t.line), blendTime: t.BlendInTime, afterFinish: t.AfterFinish}
	if !(t.BlendInTime >= 0 && t.BlendInTime <= math.MaxFloat32) {
		c.fail(t.line, "the blendInTime to state %q is %v; it must be 0 or more seconds", t.TargetState, t.BlendInTime)
	}
	for _, need := range t.Conditions {
		exit.needs = append(exit.needs, chartNeed{c.number(c.conditions, "condition", need.Name, need.line), need.Value})
	}
	for _, event := range t.Events {
		exit.events = append(exit.events, c.number(c.events, "event", event.Name, event.line))
	}
	return exit
}

// findClips gives a chart's states their clips. Of two with one name, the earlier counts.
func (c *AnimChain) findClips(compiled *chart, clips []*Animation) error {
	byName := map[string]*Animation{}
	for _, a := range clips {
		if a != nil && byName[a.Name] == nil {
			byName[a.Name] = a
		}
	}
	for i, s := range c.States {
		if s.AnimName == "" {
			continue
		}
		clip := cmp.Or(byName[s.AnimName], byName[s.AnimName[strings.LastIndexAny(s.AnimName, `/\`)+1:]])
		if clip == nil {
			return c.fault(s.animLine, "unknown clip %q in state %q", s.AnimName, s.Name)
		}
		compiled.states[i].clip = clip
	}
	return nil
}
