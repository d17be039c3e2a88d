//go:build !headless

package main

import (
	"bytes"
	"encoding/json"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// A stamp tells one state of a file from another. It is zero if the file is missing.
type stamp struct{ size, modified int64 }

func stampOf(name string) stamp {
	info, err := os.Stat(name)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}

// A fileWatch polls a glTF file and its side files.
type fileWatch struct{ loaded, latest map[string]stamp }

// newFileWatch must come before loading, so that a change made during that is not missed.
func newFileWatch(file string) fileWatch {
	stamps := map[string]stamp{file: stampOf(file)}
	for _, name := range sideFiles(file) {
		stamps[name] = stampOf(name)
	}
	return fileWatch{loaded: stamps, latest: maps.Clone(stamps)}
}

// due reports whether the files have changed, and then stood still since the last call. Waiting spares
// most attempts on an export that is still being written.
func (w *fileWatch) due() bool {
	still := true
	for name, before := range w.latest {
		w.latest[name] = stampOf(name)
		still = still && w.latest[name] == before
	}
	return still && !maps.Equal(w.latest, w.loaded)
}

// sideFiles returns the paths that a file's buffers and images may be read from, whether or not they
// exist. A file that is unreadable has none, and loading it will say why.
func sideFiles(file string) (names []string) {
	data, _ := os.ReadFile(file)
	const glbHeaders = 20
	if bytes.HasPrefix(data, []byte("glTF")) {
		data = data[min(glbHeaders, len(data)):]
	}
	var lists struct{ Buffers, Images []struct{ URI string } }
	_ = json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(data, []byte("\ufeff")))).Decode(&lists)
	for _, item := range append(lists.Buffers, lists.Images...) {
		unescaped, _ := url.PathUnescape(item.URI)
		for _, name := range []string{item.URI, unescaped} {
			if name != "" && !strings.HasPrefix(name, "data:") {
				names = append(names, filepath.Join(filepath.Dir(file), strings.ReplaceAll(name, `\`, "/")))
			}
		}
	}
	return names
}
