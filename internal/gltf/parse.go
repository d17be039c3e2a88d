package gltf

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

// A fileJSON is the file's top-level object. Like the other structs whose names end in JSON, it
// follows glTF's schema, with a pointer wherever a missing property differs from a zero one.
type fileJSON struct {
	Asset                              struct{ Version, MinVersion string }
	ExtensionsUsed, ExtensionsRequired []string
	Extensions                         Extensions
	Scene                              *int

	Accessors   []accessorJSON
	Animations  []animationJSON
	Buffers     []bufferJSON
	BufferViews []bufferViewJSON
	Skins       []skinJSON
	Cameras     []cameraJSON
	Images      []imageJSON
	Instancing  []*instancingJSON // Gathered from the nodes.
	Lights      []lightJSON
	Materials   []materialJSON
	Meshes      []meshJSON
	Nodes       []Node // Converted while parsing. Their references are not yet checked.
	Samplers    []samplerJSON
	Scenes      []sceneJSON
	Textures    []textureJSON
	Variants    []named
}

// parse reads a file's JSON, which may hold as many nodes as the budget's limit.
func parse(text []byte, nodes *budget, step stepFunc) (*fileJSON, error) {
	file, err := parseFile(newParser(text, step), nodes)
	if errors.Is(err, errNumber) {
		file, err = parseFile(newParser(withPlainIntegers(text), step), nodes)
	}
	if err != nil && isVersion1(text) {
		return nil, errVersion1
	}
	return file, err
}

// parseFile reads an item at a time, so that even a value of the wrong type is blamed on its item.
func parseFile(in *parser, nodes *budget) (*fileJSON, error) {
	if token, err := in.Token(); err != nil || token != json.Delim('{') {
		return nil, errors.New("not a glTF file: it starts with neither a GLB header nor a JSON object")
	}
	file := &fileJSON{}
	if err := parseMembers(in, func(key string) error { return file.parseMember(in, key, nodes) }); err != nil {
		return nil, err
	}
	return file, nil
}

func (f *fileJSON) parseMember(in *parser, key string, nodes *budget) error {
	switch key {
	case "asset":
		return parseValue(in, key, &f.Asset)
	case "extensionsUsed":
		return parseValue(in, key, &f.ExtensionsUsed)
	case "extensionsRequired":
		return parseValue(in, key, &f.ExtensionsRequired)
	case "scene":
		return parseValue(in, key, &f.Scene)
	case "accessors":
		return parseList(in, "accessor", &f.Accessors)
	case "animations":
		return parseList(in, "animation", &f.Animations)
	case "buffers":
		return parseList(in, "buffer", &f.Buffers)
	case "bufferViews":
		return parseList(in, "bufferView", &f.BufferViews)
	case "skins":
		return parseList(in, "skin", &f.Skins)
	case "cameras":
		return parseList(in, "camera", &f.Cameras)
	case "images":
		return parseList(in, "image", &f.Images)
	case "materials":
		return parseList(in, "material", &f.Materials)
	case "meshes":
		return parseList(in, "mesh", &f.Meshes)
	case "nodes":
		return f.parseNodes(in, nodes)
	case "samplers":
		return parseList(in, "sampler", &f.Samplers)
	case "scenes":
		return parseList(in, "scene", &f.Scenes)
	case "textures":
		return parseList(in, "texture", &f.Textures)
	case "extensions":
		if err := parseValue(in, key, &f.Extensions); err != nil {
			return err
		}
		return cmp.Or(
			parseListIn(f.Extensions, "KHR_lights_punctual", "light", &f.Lights),
			parseListIn(f.Extensions, "KHR_materials_variants", "variant", &f.Variants),
		)
	default:
		return skipValue(in, key)
	}
}

func parseValue[T any](in *parser, key string, value *T) error {
	if err := in.Decode(value); err != nil {
		return fmt.Errorf("%q: %w", key, explain(err))
	}
	return nil
}

func skipValue(in *parser, key string) error { return parseValue(in, key, new(json.RawMessage)) }

func parseList[T item](in *parser, kind string, list *[]T) error {
	return parseElements(in, kind, func(i int) error {
		var element T
		if err := in.Decode(&element); err != nil {
			return wrapError(kind, i, element.name(), explain(err))
		}
		*list = append(*list, element)
		return nil
	})
}

// parseElements calls element for each entry of the array that comes next. Null counts as empty.
func parseElements(in *parser, kind string, element func(i int) error) error {
	if present, err := enter(in, '[', kind+" list"); !present {
		return err
	}
	for i := 0; in.More(); i++ {
		if err := cmp.Or(element(i), in.step(float32(in.InputOffset())/float32(len(in.text)))); err != nil {
			return err
		}
	}
	_, err := in.Token()
	return explain(err)
}

// parseListIn reads the list of some kind of item that an extension holds, if there is one.
func parseListIn[T item](extensions Extensions, name, kind string, list *[]T) error {
	if extensions[name] == nil {
		return nil
	}
	*list = nil
	in := newParser(extensions[name], func(float32) error { return nil })
	if present, err := enter(in, '{', name); !present {
		return err
	}
	return parseMembers(in, func(key string) error {
		if key != kind+"s" {
			return skipValue(in, key)
		}
		return parseList(in, kind, list)
	})
}

// parseMembers calls member for each key of the object that has just been entered.
func parseMembers(in *parser, member func(key string) error) error {
	for {
		token, err := in.Token()
		key, isKey := token.(string)
		if !isKey {
			return explain(err)
		}
		if err := member(key); err != nil {
			return err
		}
	}
}

// enter reads the bracket that opens an array or an object, or else a null.
func enter(in *parser, bracket json.Delim, what string) (present bool, err error) {
	token, err := in.Token()
	if err != nil {
		return false, fmt.Errorf("%s: %w", what, explain(err))
	}
	if token != nil && token != bracket {
		return false, fmt.Errorf("%s: does not start with %q", what, bracket)
	}
	return token != nil, nil
}

// explain rephrases an error from encoding/json in the file's terms instead of Go's.
func explain(err error) error {
	var mismatch *json.UnmarshalTypeError
	switch {
	case err == nil:
		return nil
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the JSON is cut short")
	case !errors.As(err, &mismatch):
		return fmt.Errorf("bad JSON: %w", err)
	}
	err = fmt.Errorf("unexpected %s", mismatch.Value)
	if number, ok := strings.CutPrefix(mismatch.Value, "number "); ok {
		err = fmt.Errorf("%w %s", errNumber, number)
	}
	// The path has Go's names up to Go 1.26, and from 1.27 the file's own keys and indices, which may be anything.
	for _, name := range slices.Backward(strings.Split(mismatch.Field, ".")) {
		if propertyName.MatchString(name) {
			return fmt.Errorf("%s%s: %w", strings.ToLower(name[:1]), name[1:], err)
		}
	}
	return err
}

var propertyName = regexp.MustCompile(`^[A-Za-z][a-z]\w*$`)
