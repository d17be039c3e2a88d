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

// withSlashes fixes a path that was written on Windows.
func withSlashes(name string) string { return strings.ReplaceAll(name, `\`, "/") }

// fileName returns the path that a URI stands for.
func fileName(uri string) string { return withSlashes(unescape(uri)) }

// An absentError says why a side file is unavailable.
type absentError struct{ error }

func (e absentError) Unwrap() error { return e.error }

// readURI returns the contents of a data URI or a side file.
func (d *decoder) readURI(uri string) ([]byte, error) {
	if isDataURI(uri) {
		return decodeDataURI(uri)
	}
	data, err := d.readSideFile(fileName(uri))
	if errors.Is(err, fs.ErrNotExist) { // A name that was never escaped may only look as if it was.
		if data, err := d.readSideFile(withSlashes(uri)); err == nil {
			return data, nil
		}
	}
	return data, err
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
	location, err := d.matchCase(path.Join(d.options.Dir, name))
	if err != nil {
		return nil, absent(err)
	}
	if data, ok := d.sideFiles[location]; ok {
		return data, nil
	}
	size, err := d.findSideFile(name, location)
	if err != nil {
		return nil, absent(err)
	}
	d.growFor(size)
	if err := d.bytes.spend(size, 1); err != nil {
		return nil, err
	}
	data, err := fs.ReadFile(d.options.FS, location)
	if err != nil {
		return nil, absent(err)
	}
	if isLFSPointer(data) {
		return nil, absent(errLFSPointer)
	}
	d.sideFiles[location] = data
	return data, nil
}

// matchCase returns the file that a path stands for where letter case does not count, as on the Windows or macOS that it was
// written on. One that exists as it is, or not at all, stays.
func (d *decoder) matchCase(location string) (string, error) {
	if d.options.FS == nil || !fs.ValidPath(location) || d.exists(location) {
		return location, nil
	}
	found := "."
	for name := range strings.SplitSeq(location, "/") {
		if !d.exists(path.Join(found, name)) {
			matches := d.folder(found)[foldCase(name)]
			if len(matches) == 0 {
				return location, nil
			}
			if len(matches) > 1 {
				return "", fmt.Errorf("its name differs only in letter case from each of %q", matches)
			}
			name = matches[0]
		}
		found = path.Join(found, name)
	}
	return found, nil
}

func (d *decoder) exists(location string) bool {
	_, err := fs.Stat(d.options.FS, location)
	return !errors.Is(err, fs.ErrNotExist)
}

func foldCase(name string) string { return strings.ToLower(strings.ToUpper(name)) }

// folder lists one on first use. One that cannot be listed is empty.
func (d *decoder) folder(location string) map[string][]string {
	if d.folders[location] == nil {
		names := map[string][]string{}
		entries, _ := fs.ReadDir(d.options.FS, location)
		for _, entry := range entries {
			names[foldCase(entry.Name())] = append(names[foldCase(entry.Name())], entry.Name())
		}
		d.folders[location] = names
	}
	return d.folders[location]
}

func (d *decoder) findSideFile(name, location string) (size int64, err error) {
	switch {
	case strings.Contains(name, "://"):
		return 0, errors.New("only data URIs and relative paths are supported")
	case d.options.FS == nil:
		return 0, errors.New("it lies beside the model, so load the model from a path or an fs.FS")
	case !fs.ValidPath(location):
		return 0, errors.New("it lies outside the file system that the model is loaded from")
	}
	info, err := fs.Stat(d.options.FS, location)
	if err != nil {
		return 0, err
	}
	if !info.Mode().IsRegular() { // Reading a pipe or a device might never end.
		return 0, errors.New("not a regular file")
	}
	return info.Size(), nil
}

// absent drops the path from an error, where it would stand unquoted, control characters and all.
func absent(err error) error {
	if withPath := new(fs.PathError); errors.As(err, &withPath) {
		err = withPath.Err
	}
	return absentError{err}
}
