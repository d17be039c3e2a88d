package gltf

import "fmt"

// An item is an entry of one of the file's lists.
type item interface{ name() string }

// named makes an item of the struct that embeds it.
type named struct{ Name string }

func (n named) name() string { return n.Name }

// wrapError prefixes an error with the item that it is about.
func wrapError(kind string, index int, name string, err error) error {
	if name == "" {
		return fmt.Errorf("%s %d: %w", kind, index, err)
	}
	return fmt.Errorf("%s %d %q: %w", kind, index, name, err)
}

// convertAll converts each item of a list, and names the first that fails.
func convertAll[In item, Out any](kind string, items []In, convert func(In) (Out, error)) ([]Out, error) {
	converted := make([]Out, len(items))
	for i, in := range items {
		var err error
		if converted[i], err = convert(in); err != nil {
			return nil, wrapError(kind, i, in.name(), err)
		}
	}
	return converted, nil
}

// checkIndex checks a reference into a list of the given length.
func checkIndex(kind string, index, length int) error {
	if index < 0 || index >= length {
		return fmt.Errorf("%s %d does not exist: the file has %d", kind, index, length)
	}
	return nil
}

// optionalIndex checks a reference that may be left out, in which case it returns None.
func optionalIndex(kind string, index *int, length int) (int, error) {
	if index == nil {
		return None, nil
	}
	return *index, checkIndex(kind, *index, length)
}

// requiredIndex checks a reference that must be there.
func requiredIndex(kind string, index *int, length int) (int, error) {
	if index == nil {
		return None, fmt.Errorf("no %s", kind)
	}
	return *index, checkIndex(kind, *index, length)
}

// valueOr returns an optional property, or its default.
func valueOr[T any](value *T, fallback T) T {
	if value == nil {
		return fallback
	}
	return *value
}

// fill replaces the default in dst with the numbers of an optional property. They are parsed as a
// slice because encoding/json would pad or truncate them to fit an array.
func fill(dst []float32, property string, numbers []float32) error {
	if len(numbers) != 0 && len(numbers) != len(dst) {
		return fmt.Errorf("%s has %d numbers, not %d", property, len(numbers), len(dst))
	}
	copy(dst, numbers)
	return nil
}
