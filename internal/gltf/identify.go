package gltf

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

const exportAdvice = "export the model as glTF 2.0 (in Blender, File > Export > glTF 2.0)"

var errLFSPointer = errors.New(`it is a Git LFS pointer, not the file itself: fetch that with "git lfs pull"`)

func isLFSPointer(data []byte) bool {
	return bytes.HasPrefix(data, []byte("version https://git-lfs."))
}

// identify says what a file is, if it is one of those that people mistake for glTF.
func identify(data []byte) error {
	if isLFSPointer(data) {
		return errLFSPointer
	}
	if len(data) == 0 {
		return errors.New("the file is empty")
	}
	for _, format := range []struct {
		starts       []string
		what, advice string
	}{
		{[]string{"BLENDER"}, "a .blend file", exportAdvice},
		{[]string{"\x28\xb5\x2f\xfd", "\x1f\x8b"}, "a compressed .blend file, or some other compressed file", exportAdvice},
		{[]string{"Kaydara FBX", "; FBX"}, "an .fbx file", exportAdvice},
		{[]string{"PK\x03\x04"}, "a zip archive", "unpack it, and load the .gltf or .glb inside"},
		{[]string{"\xff\xfe", "\xfe\xff", "{\x00", "\x00{"}, "UTF-16 text", "save it as UTF-8, which glTF requires"},
	} {
		for _, start := range format.starts {
			if bytes.HasPrefix(data, []byte(start)) {
				return fmt.Errorf("it is %s: %s", format.what, format.advice)
			}
		}
	}
	return nil
}

var errVersion1 = errors.New("it is glTF 1.0, an older and different format: " + exportAdvice)

// isVersion1 looks at the version alone. The rest of glTF 1.0 does not parse, and may come first.
func isVersion1(text []byte) bool {
	var file struct {
		Asset struct{ Version json.RawMessage } // Some exporters wrote a number.
	}
	return json.Unmarshal(text, &file) == nil && strings.HasPrefix(strings.Trim(string(file.Asset.Version), `"`), "1")
}

func (d *decoder) checkVersion() error {
	asset := d.file.Asset
	switch {
	case strings.HasPrefix(asset.Version, "1"):
		return errVersion1
	case !strings.HasPrefix(asset.Version, "2."):
		return fmt.Errorf("asset: version %q, but only glTF 2 is supported", asset.Version)
	case asset.MinVersion != "" && asset.MinVersion != "2.0":
		return fmt.Errorf("asset: minVersion %q, but only glTF 2.0 is supported", asset.MinVersion)
	}
	return nil
}
