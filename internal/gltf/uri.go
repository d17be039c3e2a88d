package gltf

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"strings"
)

func isDataURI(uri string) bool { return strings.HasPrefix(uri, "data:") }

// unescape undoes percent-escaping. Some exporters do not escape, so text that cannot be unescaped
// stands as written.
func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

// readURI returns the contents of a data URI or a side file.
func (d *decoder) readURI(uri string) ([]byte, error) {
	if isDataURI(uri) {
		data, err := decodeDataURI(uri)
		d.earn(data)
		return data, err
	}
	name := unescape(uri)
	data, err := d.readSideFile(name)
	if err != nil {
		return nil, fmt.Errorf("file %q: %w", name, err)
	}
	return data, nil
}

func decodeDataURI(uri string) ([]byte, error) {
	header, payload, found := strings.Cut(uri, ",")
	if !found {
		return nil, errors.New("data URI: no comma")
	}
	payload = unescape(payload)
	if !strings.HasSuffix(header, ";base64") {
		return []byte(payload), nil
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(payload, "="))
	if err != nil {
		return nil, fmt.Errorf("data URI: %w", err)
	}
	return data, nil
}

func (d *decoder) readSideFile(name string) ([]byte, error) {
	location := path.Join(d.options.Dir, name)
	if data, ok := d.sideFiles[location]; ok {
		return data, nil
	}
	switch {
	case strings.Contains(name, "://"):
		return nil, errors.New("only data URIs and relative paths are supported")
	case d.options.FS == nil:
		return nil, errors.New("it lies beside the model, so load the model from a path or an fs.FS")
	case !fs.ValidPath(location):
		return nil, errors.New("it lies outside the file system that the model is loaded from")
	}
	// Reading a pipe or a device might never end.
	if info, err := fs.Stat(d.options.FS, location); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("not a regular file")
	}
	data, err := fs.ReadFile(d.options.FS, location)
	if err != nil {
		return nil, err
	}
	d.earn(data)
	d.sideFiles[location] = data
	return data, nil
}
