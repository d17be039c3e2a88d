package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"image"
	"io"
	"log/slog"
	"strings"

	"github.com/facet3d/facet"
)

func infoFlags(o *options, set *flag.FlagSet) {
	set.BoolVar(&o.json, "json", false, "print JSON instead of the tree")
}

// A summary describes the file's default scene as it is posed.
type summary struct {
	Triangles  int            `json:"triangles"`
	Bounds     *bounds        `json:"bounds"` // Nil if there are no triangles.
	Animations []animationRow `json:"animations"`
	Extensions []string       `json:"extensions"`
	Variants   []string       `json:"variants"`
	Textures   []textureRow   `json:"textures"`
	LightUnits string         `json:"light_units,omitempty"`
	Warnings   []string       `json:"warnings"`
}

// A textureRow is an image, however many textures read it.
type textureRow struct {
	Name   string `json:"name"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Bytes  int    `json:"bytes"` // As RGBA, with any mipmaps.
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
	s, warnings, err := openQuietly(o)
	if err != nil {
		return err
	}
	sum := s.summarize()
	sum.Warnings = warnings
	if o.json {
		return json.NewEncoder(stdout).Encode(sum)
	}
	var text strings.Builder
	text.WriteString(s.scene.HierarchyAsString())
	sum.write(&text)
	_, err = io.WriteString(stdout, text.String())
	return err
}

// openQuietly is open, but returns Facet's warnings instead of printing them.
func openQuietly(o *options) (s *subject, warnings []string, err error) {
	var log strings.Builder
	messageOnly := func(_ []string, a slog.Attr) slog.Attr {
		if a.Key == slog.TimeKey || a.Key == slog.LevelKey || a.Key == "file" {
			return slog.Attr{}
		}
		return a
	}
	facet.SetLogger(slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{ReplaceAttr: messageOnly})))
	defer facet.SetLogger(nil)
	s, err = open(o)
	warnings = []string{}
	for line := range strings.Lines(log.String()) {
		message, details, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(line), `msg="facet: `), `"`)
		warnings = append(warnings, message+details)
	}
	return s, warnings, err
}

func (s *subject) summarize() summary {
	sum := summary{
		Animations: []animationRow{}, Textures: textureRows(s.library.Textures), LightUnits: s.lightUnits(),
		Extensions: append([]string{}, s.library.ExtensionsUsed...), Variants: append([]string{}, s.library.Variants...),
	}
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

func textureRows(textures []*facet.Texture) []textureRow {
	rows, numbers := []textureRow{}, map[image.Image]int{}
	for _, t := range textures {
		if t == nil {
			continue
		}
		size := t.Image().Bounds().Size()
		if _, listed := numbers[t.Image()]; !listed {
			numbers[t.Image()] = len(rows)
			rows = append(rows, textureRow{t.Name, size.X, size.Y, 4 * size.X * size.Y})
		}
		if t.Mipmaps {
			rows[numbers[t.Image()]].Bytes = int(int64(size.X) * int64(size.Y) * 16 / 3)
		}
	}
	return rows
}

// lightUnits says how the file's lights were taken, if it has any.
func (s *subject) lightUnits() string {
	switch scale := s.library.LightScale; {
	case s.scene.Root.SearchTree().ByType(facet.NodeTypeLight).Empty():
		return ""
	case scale == 0:
		return "those of Tetra3D's add-on"
	case scale < 0.01:
		return "those of Blender's standard export, with 683 lumens to the watt"
	}
	return "those of Blender's unitless export, or glTF's own"
}

func (s summary) write(text *strings.Builder) {
	fmt.Fprintf(text, "\nTriangles: %d\n", s.Triangles)
	if s.Bounds != nil {
		fmt.Fprintf(text, "Bounds: %.4g to %.4g\n", s.Bounds.Min, s.Bounds.Max)
	}
	for i, a := range s.Animations {
		fmt.Fprintf(text, "Animation %d: %q, %.4g s\n", i, a.Name, a.Duration)
	}
	for _, name := range s.Variants {
		fmt.Fprintf(text, "Variant: %q\n", name)
	}
	for _, t := range s.Textures {
		fmt.Fprintf(text, "Texture: %q, %d×%d, %.3g MiB\n", t.Name, t.Width, t.Height, float64(t.Bytes)/(1<<20))
	}
	if s.LightUnits != "" {
		fmt.Fprintf(text, "Light units: %s\n", s.LightUnits)
	}
	for _, name := range s.Extensions {
		fmt.Fprintf(text, "Extension: %s\n", printable(name))
	}
	for _, warning := range s.Warnings {
		fmt.Fprintf(text, "Warning: %s\n", printable(warning))
	}
}
