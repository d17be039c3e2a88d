// Package blender reads what Blender puts in a glTF file's extras: custom properties, and the keys of
// Tetra3D's add-on. A value that cannot be used is reported, and then counts as absent.
package blender

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/facet3d/facet/geom"
)

// IsAddOnKey reports whether an extra is one of the add-on's own.
func IsAddOnKey(name string) bool {
	return strings.HasPrefix(name, "t3d") && strings.HasSuffix(name, "__")
}

// Fields are the members of a JSON object, read by type. Null counts as absent.
type Fields struct {
	Values map[string]any
	Report func(key, want string) // Told of each value that is not what its key calls for.
}

// Has reports whether a key has a value.
func (f Fields) Has(key string) bool { return f.Values[key] != nil }

// Keys returns the keys in order.
func (f Fields) Keys() []string { return slices.Sorted(maps.Keys(f.Values)) }

// read returns a key's value as convert makes it, or else the fallback.
func read[T any](f Fields, key, want string, fallback T, convert func(any) (T, bool)) T {
	if !f.Has(key) {
		return fallback
	}
	value, ok := convert(f.Values[key])
	if !ok {
		f.Report(key, want)
		return fallback
	}
	return value
}

func as[T any](value any) (T, bool) {
	converted, ok := value.(T)
	return converted, ok
}

// listOf makes a converter of lists from one of their elements.
func listOf[T any](convert func(any) (T, bool)) func(any) ([]T, bool) {
	return func(value any) ([]T, bool) {
		items, ok := value.([]any)
		list := make([]T, len(items))
		for i := 0; ok && i < len(items); i++ {
			list[i], ok = convert(items[i])
		}
		return list, ok
	}
}

func number(value any) (float32, bool) {
	x, ok := value.(float64)
	return float32(x), ok && math.Abs(x) <= math.MaxFloat32
}

// truth takes numbers, which is how Blender writes many checkboxes, and the words that people type.
func truth(value any) (is, ok bool) {
	switch value := value.(type) {
	case float64:
		return value != 0, true
	case string:
		return isWord(value, "true"), isWord(value, "true") || isWord(value, "false")
	}
	return as[bool](value)
}

func isWord(text, word string) bool { return strings.EqualFold(strings.TrimSpace(text), word) }

// Bool returns a switch.
func (f Fields) Bool(key string, fallback bool) bool {
	return read(f, key, "true or false", fallback, truth)
}

// Text returns a string, or "".
func (f Fields) Text(key string) string { return read(f, key, "text", "", as[string]) }

// Texts returns a list of strings.
func (f Fields) Texts(key string) []string {
	return read(f, key, "a list of text", nil, listOf(as[string]))
}

// FilePath returns a path without the mark by which Blender says that it is relative.
func (f Fields) FilePath(key string) string { return strings.TrimPrefix(f.Text(key), "//") }

// Number returns a finite number.
func (f Fields) Number(key string, fallback float32) float32 {
	return read(f, key, "a number", fallback, number)
}

// Size returns a finite number that is not negative.
func (f Fields) Size(key string, fallback float32) float32 {
	return read(f, key, "a number, 0 or more", fallback, func(value any) (float32, bool) {
		x, ok := number(value)
		return x, ok && x >= 0
	})
}

// Int returns a whole number from least to most.
func (f Fields) Int(key string, fallback, least, most int) int {
	if !f.Has(key) {
		return fallback
	}
	return read(f, key, fmt.Sprintf("a whole number from %d to %d", least, most), fallback, func(value any) (int, bool) {
		x, ok := value.(float64)
		return int(x), ok && x == math.Trunc(x) && float64(least) <= x && x <= float64(most)
	})
}

// Enum returns the option that a key gives the number of.
func Enum[T any](f Fields, key string, fallback T, options ...T) T {
	if i := f.Int(key, -1, 0, len(options)-1); i >= 0 {
		return options[i]
	}
	return fallback
}

// Word returns which of the words a key holds, whatever its case, or "". A switch counts as "true" or "false".
func (f Fields) Word(key string, words ...string) string {
	if !f.Has(key) {
		return ""
	}
	return read(f, key, "one of "+strings.Join(words, ", "), "", func(value any) (string, bool) {
		text, _ := value.(string)
		if is, ok := truth(value); ok {
			text = fmt.Sprint(is)
		}
		if i := slices.IndexFunc(words, func(word string) bool { return isWord(text, word) }); i >= 0 {
			return words[i], true
		}
		return "", false
	})
}

// numbers converts a list of from least to most numbers. Those that it lacks are 1.
func numbers(least, most int) func(any) ([4]float32, bool) {
	return func(value any) ([4]float32, bool) {
		parts := [4]float32{1, 1, 1, 1}
		list, ok := listOf(number)(value)
		copy(parts[:], list)
		return parts, ok && least <= len(list) && len(list) <= most
	}
}

func vector(value any) (geom.Vector3, bool) {
	v, ok := numbers(3, 4)(value)
	return geom.Vector3{X: v[0], Y: v[1], Z: v[2]}, ok
}

// Color returns linear red, green and blue, and alpha.
func (f Fields) Color(key string, fallback [4]float32) [4]float32 {
	return read(f, key, "a colour of 3 or 4 numbers", fallback, numbers(3, 4))
}

// Vector returns three numbers in the file's order.
func (f Fields) Vector(key string, fallback geom.Vector3) geom.Vector3 {
	return read(f, key, "3 numbers", fallback, vector)
}

// YUp converts a vector from Blender's axes.
func YUp(v geom.Vector3) geom.Vector3 { return geom.Vector3{X: v.X, Y: v.Z, Z: 0 - v.Y} }

// Object returns the fields of a nested object, which has none if it is absent.
func (f Fields) Object(key string) Fields {
	return f.nested(key, read(f, key, "an object", nil, as[map[string]any]))
}

// Objects returns the fields of each object in a list.
func (f Fields) Objects(key string) (objects []Fields) {
	for _, values := range read(f, key, "a list of objects", nil, listOf(as[map[string]any])) {
		objects = append(objects, f.nested(key, values))
	}
	return objects
}

func (f Fields) nested(key string, values map[string]any) Fields {
	return Fields{values, func(inner, want string) { f.Report(key+"/"+inner, want) }}
}
