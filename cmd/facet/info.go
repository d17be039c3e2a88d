package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"strings"
)

func infoFlags(o *options, set *flag.FlagSet) {
	set.BoolVar(&o.json, "json", false, "print JSON instead of the tree")
}

// A summary describes the file's default scene as it is posed.
type summary struct {
	Triangles  int            `json:"triangles"`
	Bounds     *bounds        `json:"bounds"` // Nil if there are no triangles.
	Animations []animationRow `json:"animations"`
}

type bounds struct {
	Min [3]float32 `json:"min"`
	Max [3]float32 `json:"max"`
}

type animationRow struct {
	Name     string  `json:"name"`
	Duration float32 `json:"duration"`
}

func info(o *options, stdout io.Writer) error {
	s, err := open(o)
	if err != nil {
		return err
	}
	if o.json {
		return json.NewEncoder(stdout).Encode(s.summarize())
	}
	var text strings.Builder
	text.WriteString(s.scene.HierarchyAsString())
	s.summarize().write(&text)
	_, err = io.WriteString(stdout, text.String())
	return err
}

func (s *subject) summarize() summary {
	sum := summary{Animations: []animationRow{}}
	for model, instances := range models(s.scene.Root) {
		sum.Triangles += instances * model.Mesh().TriangleCount()
	}
	if box := s.bounds(); !box.IsEmpty() {
		sum.Bounds = &bounds{[3]float32{box.Min.X, box.Min.Y, box.Min.Z}, [3]float32{box.Max.X, box.Max.Y, box.Max.Z}}
	}
	for _, a := range s.library.Animations {
		sum.Animations = append(sum.Animations, animationRow{a.Name, a.Length})
	}
	return sum
}

func (s summary) write(text *strings.Builder) {
	fmt.Fprintf(text, "\nTriangles: %d\n", s.Triangles)
	if s.Bounds != nil {
		fmt.Fprintf(text, "Bounds: %.4g to %.4g\n", s.Bounds.Min, s.Bounds.Max)
	}
	for i, a := range s.Animations {
		fmt.Fprintf(text, "Animation %d: %q, %.4g s\n", i, a.Name, a.Duration)
	}
}
