package gltf

import (
	"bytes"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// A parser is a JSON decoder that refuses a null where a number belongs, which encoding/json leaves as 0. JavaScript writes one
// for NaN.
type parser struct {
	*json.Decoder
	text []byte
	step stepFunc // Is told the fraction of the text that has been read.
}

func newParser(text []byte, step stepFunc) *parser {
	return &parser{json.NewDecoder(bytes.NewReader(text)), text, step}
}

// Decode reads the next value into what a pointer points to.
func (p *parser) Decode(value any) error {
	start := p.InputOffset()
	if err := p.Decoder.Decode(value); err != nil {
		return err
	}
	text := p.text[start:p.InputOffset()]
	if !bytes.Contains(text, []byte("null")) {
		return nil
	}
	var tree any
	again := json.NewDecoder(bytes.NewReader(bytes.TrimLeft(text, " \t\r\n,:")))
	again.UseNumber()
	if err := again.Decode(&tree); err != nil {
		return err
	}
	return findNull(tree, reflect.TypeOf(value), "")
}

// findNull holds a value of some property against the type that it was read into.
func findNull(value any, t reflect.Type, property string) error {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if own, ok := reflect.New(t).Interface().(interface{ schema() reflect.Type }); ok {
		t = own.schema()
	}
	switch value := value.(type) {
	case nil:
		if t.Kind() == reflect.Int || t.Kind() == reflect.Float32 {
			return &json.UnmarshalTypeError{Value: "null", Type: t, Field: property}
		}
	case []any:
		for i := 0; t.Kind() == reflect.Slice && i < len(value); i++ {
			if err := findNull(value[i], t.Elem(), property); err != nil {
				return err
			}
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if member := typeOfMember(t, key); member != nil {
				if err := findNull(value[key], member, property+"."+key); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// typeOfMember returns the type into which an object's member is read, or nil if it is not read.
func typeOfMember(t reflect.Type, key string) reflect.Type {
	if t.Kind() == reflect.Map {
		return t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	for _, field := range reflect.VisibleFields(t) {
		if tag := field.Tag.Get("json"); field.IsExported() && (tag == key || tag == "" && strings.EqualFold(field.Name, key)) {
			return field.Type
		}
	}
	return nil
}

// Unmarshal reads an extension's JSON into what a pointer points to, by the rules of the rest of a file.
func Unmarshal(text []byte, value any) error {
	if err := newParser(text, nil).Decode(value); err != nil {
		return explain(err)
	}
	return nil
}
