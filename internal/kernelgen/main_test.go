package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// What the kernels compute is tested beside their descriptions. These tests are of the passes, and of the messages.

// compiled returns the instructions of a kernel with some body, or the failure's message.
func compiled(t *testing.T, body string) (code []*instr, message string) {
	t.Helper()
	folder := t.TempDir()
	if err := os.CopyFS(filepath.Join(folder, "internal/lane"), os.DirFS("../lane")); err != nil {
		t.Fatal(err)
	}
	text := "package sample\nimport \"" + lanePath + "\"\nvar global int\ntype wide struct{ n int; x float32 }\n" +
		kernelDirective + "\nfunc sampleKernel(v []lane.Float, k *float32, w *wide, n int) {\n" + body + "\n}"
	if err := os.WriteFile(filepath.Join(folder, "sample.go"), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	s := newSource(folder)
	pkg, err := s.Import(modulePath)
	if err != nil {
		t.Fatal(err)
	}
	defer func() {
		if f, ok := recover().(*failure); ok {
			message = strings.Join(f.lines, " at ")
		}
	}()
	return s.compile(s.kernels[pkg][0], avx2).code, ""
}

func TestPassesPutEachOperationWhereItRunsLeast(t *testing.T) {
	for name, c := range map[string]struct {
		body string
		want []op
	}{
		"folding":         {"v[0] = v[0].Mul(lane.Splat(4).Sqrt().Scale(0.5)).Sqrt()", []op{"Float.Sqrt"}},
		"value numbering": {"v[0] = v[1].Sqrt().Div(v[1].Sqrt())", []op{"Float.Sqrt", "Float.Div"}},
		"a store between": {"v[0] = v[0].Sqrt(); v[0] = v[0].Sqrt()", []op{"Float.Sqrt", "Float.Sqrt"}},
		"hoisting":        {"x := lane.Splat(*k); for i := range v { v[i] = v[i].Div(x.Sqrt()) }", []op{"Float.Sqrt", opLoop, "Float.Div"}},
		"sinking":         {"x := v[1].Sqrt(); if n > 0 { v[0] = x }", []op{opIf, "Float.Sqrt"}},
		"unrolling":       {"for i := range 3 { if i != 1 { v[i] = v[i].Sqrt() } }", []op{"Float.Sqrt", "Float.Sqrt"}},
	} {
		code, message := compiled(t, c.body)
		var got []op
		for _, in := range code {
			if strings.HasPrefix(string(in.op), "Float.") || in.op == opLoop || in.op == opIf {
				got = append(got, in.op)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v %s", name, got, c.want, message)
		}
	}
}

func TestADescriptionOutsideTheSubsetIsRefusedWithItsLine(t *testing.T) {
	for body, want := range map[string]string{
		"if n > 0 { return }":                     "a return must not depend on data",
		"for range v { break }":                   "cannot have this statement",
		"v[n/3] = v[0]":                           "power of two",
		"v[global] = v[0]":                        "package variable global",
		"v[0] = lane.Splat(w.x)":                  "not the same on every processor",
		"x := v[0]; p := &x; v[1] = *p":           "a local has no address",
		"x := 0; func() { x = 1 }(); v[x] = v[1]": "a closure cannot assign",
	} {
		if _, message := compiled(t, body); !strings.Contains(message, want) || !strings.Contains(message, "sample.go:7") {
			t.Errorf("%s: got %q, want %q on line 7", body, message, want)
		}
	}
}
