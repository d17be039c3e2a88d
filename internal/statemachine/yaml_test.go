package statemachine

import (
	"strings"
	"testing"
)

func TestAliasesCannotBlowAChainUp(t *testing.T) {
	many := func(alias string) string { return strings.Repeat(", *"+alias, 2000) }
	nested := "AnimChain: {states: [&s {transitions: [&t {events: [&e {name: e}" + many("e") + "]}" + many("t") + "]}" + many("s") + "]}"
	for text, want := range map[string]string{
		nested:                         "limit",
		"AnimChain: &a {<<: [*a, *a]}": "circle",
		strings.Repeat("#", 5<<20):     "limit",
		"":                             "facet: test: ",
	} {
		_, err := Read("test", strings.NewReader(text))
		if err == nil || !strings.HasPrefix(err.Error(), "facet: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q gave the error %v, want one with %q", text, err, want)
		}
	}
}

func TestOwnKeysOverrideMergedOnesAndEarlierMergesWin(t *testing.T) {
	d, err := Read("test", strings.NewReader(`
AnimChain:
  states:
    - {stateName: A, anim: &a {animName: a, playbackSpeed: 2}}
    - {stateName: B, anim: &b {playbackSpeed: 3, finishMode: stop}}
    - {stateName: C, anim: {animName: c, <<: [*a, *b]}}
`))
	if err != nil {
		t.Fatal(err)
	}
	if s := d.States[2]; s.AnimName != "c" || s.PlaybackSpeed != 2 || s.FinishMode != Stop {
		t.Errorf("the merged state is %+v", s)
	}
}
