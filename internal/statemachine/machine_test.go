package statemachine

import (
	"strings"
	"testing"
)

func machineOf(t *testing.T, text string) Machine {
	t.Helper()
	d, err := Read("test", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	g, err := Compile(d)
	if err != nil {
		t.Fatal(err)
	}
	return New(g)
}

func wantStep(t *testing.T, m *Machine, state string) {
	t.Helper()
	m.Step()
	if m.State().Name != state {
		t.Fatalf("in state %q, want %q", m.State().Name, state)
	}
}

func TestATransitionNeedsAllItsConditionsAndAnyOfItsEvents(t *testing.T) {
	m := machineOf(t, `
AnimChain:
  conditions: [{name: x, value: true}, {name: y, value: true}]
  events: [{name: e}, {name: f}]
  states:
    - stateName: A
      transitions:
        - targetState: B
          conditions: [{name: x, value: true}, {name: y, value: false}]
          events: [{name: e}, {name: f}]
    - stateName: B
`)
	m.SendEvent("f")
	wantStep(t, &m, "A")
	m.SetCondition("y", false)
	wantStep(t, &m, "A") // The event has lapsed.
	m.SendEvent("f")
	clone := m.Clone()
	clone.SetCondition("x", false)
	wantStep(t, &clone, "A")
	wantStep(t, &m, "B")
}

func TestATransitionConsumesItsOwnEventsOnly(t *testing.T) {
	m := machineOf(t, `
AnimChain:
  events: [{name: e}, {name: f}]
  states:
    - {stateName: A, transitions: [{targetState: B, events: [{name: e}]}]}
    - {stateName: B, transitions: [{targetState: A, events: [{name: e}]}, {targetState: C, events: [{name: f}]}]}
    - {stateName: C}
`)
	m.SendEvent("e")
	m.SendEvent("f")
	wantStep(t, &m, "B")
	wantStep(t, &m, "C")
}

func TestAfterFinishWaitsForAClipIfThereIsOne(t *testing.T) {
	m := machineOf(t, `
AnimChain:
  states:
    - {stateName: A, transitions: [{targetState: B, afterFinish: true}]}
    - {stateName: B, anim: {animName: b}, transitions: [{targetState: A, afterFinish: true}]}
`)
	wantStep(t, &m, "B")
	wantStep(t, &m, "B")
	m.ClipFinished = true
	wantStep(t, &m, "A")
}

func TestOnlyARunningMachineRefusesUnknownParameters(t *testing.T) {
	var idle Machine
	_, taken := idle.Step()
	if taken || idle.State() != nil || !idle.SetCondition("x", true) || !idle.SendEvent("e") || idle.Condition("x") {
		t.Error("the zero machine did something")
	}
	m := machineOf(t, "AnimChain: {conditions: [{name: y, value: true}], states: [{stateName: A}]}")
	if m.SetCondition("x", true) || m.SendEvent("y") || m.Condition("x") || !m.Condition("y") {
		t.Error("a running machine took an unknown parameter, or lost its own")
	}
}
