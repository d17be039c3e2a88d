package blender

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/facet3d/facet/geom"
)

// fields are the members of a JSON object, read by type. Null counts as absent.
type fields struct {
	values map[string]any
	report func(key, want string) // Told of each value that is not what its key calls for.
}

// has reports whether a key has a value.
func (f fields) has(key string) bool { return f.values[key] != nil }

// keys returns the keys, sorted.
func (f fields) keys() []string { return slices.Sorted(maps.Keys(f.values)) }

// read returns a key's value as convert makes it, or else the fallback.
func read[T any](f fields, key, want string, fallback T, convert func(any) (T, bool)) T {
	if !f.has(key) {
		return fallback
	}
	value, ok := convert(f.values[key])
	if !ok {
		f.report(key, want)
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

// boolean also takes numbers, which is how Blender writes many checkboxes, and the words that people type.
func boolean(value any) (is, ok bool) {
	switch value := value.(type) {
	case float64:
		return value != 0, true
	case string:
		return isWord(value, "true"), isWord(value, "true") || isWord(value, "false")
	}
	return as[bool](value)
}

func isWord(text, word string) bool { return strings.EqualFold(strings.TrimSpace(text), word) }

// boolean returns a checkbox.
func (f fields) boolean(key string, fallback bool) bool {
	return read(f, key, "true or false", fallback, boolean)
}

// text returns a string, or "".
func (f fields) text(key string) string { return read(f, key, "text", "", as[string]) }

// texts returns a list of strings.
func (f fields) texts(key string) []string {
	return read(f, key, "a list of text", nil, listOf(as[string]))
}

// filePath returns a path without the leading "//" that marks it as relative in Blender.
func (f fields) filePath(key string) string { return strings.TrimPrefix(f.text(key), "//") }

// number returns a finite number.
func (f fields) number(key string, fallback float32) float32 {
	return read(f, key, "a number", fallback, number)
}

// nonNegative returns a finite number that is not negative.
func (f fields) nonNegative(key string, fallback float32) float32 {
	return read(f, key, "a number, 0 or more", fallback, func(value any) (float32, bool) {
		x, ok := number(value)
		return x, ok && x >= 0
	})
}

// integer returns a whole number from low to high.
func (f fields) integer(key string, fallback, low, high int) int {
	if !f.has(key) {
		return fallback
	}
	return read(f, key, fmt.Sprintf("a whole number from %d to %d", low, high), fallback, func(value any) (int, bool) {
		x, ok := value.(float64)
		return int(x), ok && x == math.Trunc(x) && float64(low) <= x && x <= float64(high)
	})
}

// enum returns the option whose index a key holds.
func enum[T any](f fields, key string, fallback T, options ...T) T {
	if i := f.integer(key, -1, 0, len(options)-1); i >= 0 {
		return options[i]
	}
	return fallback
}

// word returns which of the words a key holds, whatever its case, or "". A boolean counts as "true" or "false".
func (f fields) word(key string, words ...string) string {
	if !f.has(key) {
		return ""
	}
	return read(f, key, "one of "+strings.Join(words, ", "), "", func(value any) (string, bool) {
		text, _ := value.(string)
		if is, ok := boolean(value); ok {
			text = fmt.Sprint(is)
		}
		if i := slices.IndexFunc(words, func(word string) bool { return isWord(text, word) }); i >= 0 {
			return words[i], true
		}
		return "", false
	})
}

// numbers converts a list of between low and high numbers. Those that it lacks are 1.
func numbers(low, high int) func(any) ([4]float32, bool) {
	return func(value any) ([4]float32, bool) {
		parts := [4]float32{1, 1, 1, 1}
		list, ok := listOf(number)(value)
		copy(parts[:], list)
		return parts, ok && low <= len(list) && len(list) <= high
	}
}

func vector(value any) (geom.Vector3, bool) {
	v, ok := numbers(3, 4)(value)
	return geom.Vector3{X: v[0], Y: v[1], Z: v[2]}, ok
}

// color returns linear red, green and blue, and alpha.
func (f fields) color(key string, fallback LinearColor) LinearColor {
	return read(f, key, "a colour of 3 or 4 numbers", [4]float32(fallback), numbers(3, 4))
}

// vector returns three numbers in the file's order.
func (f fields) vector(key string, fallback geom.Vector3) geom.Vector3 {
	return read(f, key, "3 numbers", fallback, vector)
}

// yUp converts a vector from Blender's Z-up axes to glTF's Y-up.
func yUp(v geom.Vector3) geom.Vector3 { return geom.Vector3{X: v.X, Y: v.Z, Z: 0 - v.Y} }

// object returns the fields of a nested object, which has none if it is absent.
func (f fields) object(key string) fields {
	return f.nested(key, read(f, key, "an object", nil, as[map[string]any]))
}

// objects returns the fields of each object in a list.
func (f fields) objects(key string) (objects []fields) {
	for _, values := range read(f, key, "a list of objects", nil, listOf(as[map[string]any])) {
		objects = append(objects, f.nested(key, values))
	}
	return objects
}

func (f fields) nested(key string, values map[string]any) fields {
	return fields{values, func(inner, want string) { f.report(key+"/"+inner, want) }}
}
