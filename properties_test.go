package facet_test

import (
	"math"
	"strings"
	"testing"

	"github.com/facet3d/facet"
)

func TestAPropertyConvertsNumbersAndNeverPanics(t *testing.T) {
	type reading struct {
		whole         int
		number        float64
		on            bool
		text          string
		vector        facet.Vector3
		color         facet.Color
		isInt, isReal bool
	}
	type level uint8
	for _, c := range []struct {
		value any
		want  reading
	}{
		{7.0, reading{whole: 7, number: 7, on: true, isInt: true, isReal: true}},
		{level(7), reading{whole: 7, number: 7, on: true, isInt: true, isReal: true}},
		{float32(-2.5), reading{whole: -2, number: -2.5, on: true, isReal: true}},
		{math.MaxInt - 1, reading{whole: math.MaxInt - 1, number: math.MaxInt, on: true, isInt: true, isReal: true}},
		{1e300, reading{whole: math.MaxInt, number: 1e300, on: true, isInt: true, isReal: true}},
		{0, reading{isInt: true, isReal: true}},
		{true, reading{whole: 1, number: 1, on: true}},
		{"7", reading{text: "7"}},
		{red, reading{color: red}},
		{up, reading{vector: up}},
		{[]any{0.0, 1.0, 0.0}, reading{vector: up, color: green}},
		{[]any{0.0, "1", 0.0}, reading{}},
		{func() {}, reading{}},
		{nil, reading{}},
	} {
		var properties facet.Properties
		p := properties.Add("p")
		p.Set(c.value)
		got := reading{p.AsInt(), p.AsFloat64(), p.AsBool(), p.AsString(), p.AsVector(), p.AsColor(), p.IsInt(), p.IsFloat64()}
		if got != c.want || p.IsString() != (got.text != "") || p.IsVector() == got.vector.IsZero() || p.IsColor() != (got.color != empty) || p.IsBool() != (c.value == true) {
			t.Errorf("%#v reads as %+v, want %+v", c.value, got, c.want)
		}
	}
}

func TestAMissingPropertyReadsAsZero(t *testing.T) {
	log, properties := captureLog(t), facet.NewNode("").Properties()
	properties.Add("b").Set(2)
	properties.Add("gone")
	properties.Add("a")
	properties.Remove("gone")
	missing := properties.Get("gone")
	missing.Set(1)
	if missing != nil || missing.AsInt() != 0 || missing.Value() != nil || !strings.Contains(log.String(), "Properties.Add") {
		t.Errorf("got %v and the log %q", missing, log)
	}
	names := ""
	for name := range properties.All() {
		names += name
	}
	if names != "ab" || !properties.Has("a", "b") || properties.Has("a", "gone") || properties.Add("b").AsInt() != 2 {
		t.Errorf("the properties are %q", names)
	}
	properties.Clear()
	if properties.Count() != 0 {
		t.Error("Clear left some")
	}
}
