//go:build !headless

package kage

import (
	"bytes"
	"strings"
	"testing"
)

func TestSpecializingKeepsOnlyTheBranchesThatCanRun(t *testing.T) {
	c := choices{map[string]int{"Mode": 1, "One": 1, "Two": 2}, map[string]bool{"On": true, "Off": false}}
	for body, want := range map[string]string{
		"if On { a() }; if Off { b() }; if !Off { c() }":     "{ a() } { c() }",
		"if Mode == Two { a() } else if Mode != Two { b() }": "{ b() }",
		"if Mode == One { return 1 }; return 2":              "{ return 1 }",
		"if x && Off { a() }; if (x || On) && On { b() }":    "{ b() }",
		"if x && On { a() }; if Off || x { b() }":            "if x && On { a() } if Off || x { b() }",
		"if Mode == x { if Off { a() } } else if Off { }":    "if Mode == x { }",
		"for i := range 4 { if Off { a() }; b(i) }":          "for i := range 4 { b(i) }",
		"_, x := a(); if Off { b(x) }":                       "_, x := a() _ = x",
	} {
		var text bytes.Buffer
		c.write(&text, []byte("func f() {\n"+body+"\n}"), "f")
		if got := strings.Join(strings.Fields(text.String()), " "); got != "func f() { "+want+" }" {
			t.Errorf("%s became %s, want %s", body, got, want)
		}
	}
}

func TestSpecializingDropsWhatNothingReaches(t *testing.T) {
	const source = `const K = 1
		var Used float
		var Dead float
		func helper() { _ = Used }
		func dead() { _ = Dead }
		func forUsers() {}
		func Fragment() { helper(); if Off { dead() } }`
	var text bytes.Buffer
	choices{flags: map[string]bool{"Off": false}}.write(&text, []byte(source), "func own() { forUsers() }")
	const want = "const K = 1 var Used float func helper() { _ = Used } func forUsers() { } func Fragment() { helper() }"
	if got := strings.Join(strings.Fields(text.String()), " "); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
