package envmap

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/facet3d/facet/geom"
)

const (
	header = "#?RADIANCE\n# A comment.\nFORMAT=32-bit_rle_rgbe\n\n"

	// Each of these rows is 8 texels long. The first has runs of red and exponent, and a literal green.
	encodedRow = "\x02\x02\x00\x08" + "\x88\x80" + "\x08\x00\x10\x20\x30\x40\x50\x60\x70" + "\x85\x00\x83\x00" + "\x88\x81"
	flatTexel  = "\x00\x00\x80\x83"
)

var twoRows = encodedRow + strings.Repeat(flatTexel, 8)

func TestRadianceFilesAsTheyAreSaved(t *testing.T) {
	var upper []geom.Vector3
	for x := range 8 {
		upper = append(upper, geom.NewVector3(1, float32(x)/8, 0))
	}
	lower := slices.Repeat([]geom.Vector3{{Z: 4}}, 8)
	for name, c := range map[string]struct {
		file string
		want []geom.Vector3
	}{
		"top down":       {header + "-Y 2 +X 8\n" + twoRows, slices.Concat(upper, lower)},
		"bottom up":      {header + "+Y 2 +X 8\n" + twoRows, slices.Concat(lower, upper)},
		"CRLF":           {"#?RGBE\r\nEXPOSURE=2\r\n\r\n-Y  2 +X 8 \r\n" + twoRows, slices.Concat(upper, lower)},
		"a long line":    {"#?RADIANCE\n" + strings.Repeat("pfilt ", 999) + "\n\n-Y 1 +X 8\n" + encodedRow, upper},
		"trailing bytes": {header + "-Y 1 +X 8\n" + twoRows, upper},
	} {
		if p, err := DecodeRadiance(strings.NewReader(c.file)); err != nil || !slices.Equal(p.Texels, c.want) {
			t.Errorf("%s: got %v and %v", name, p, err)
		}
	}
}

func TestABadRadianceFileIsRefusedWithItsCause(t *testing.T) {
	for file, want := range map[string]string{
		"":                                      "not a Radiance",
		"\x89PNG":                               "not a Radiance",
		"v/1\x01":                               "OpenEXR",
		"version https://git-lfs.github.com/v1": "git lfs pull",
		"#?RADIANCE\nFORMAT=32-bit_rle_xyze\n":  "xyze",
		header + "+X 8 -Y 2\n":                  "not one such as",
		header + "-Y 0 +X 8\n":                  "from 1×1 to 16384×8192",
		header + "-Y 8 +X 16385\n":              "from 1×1 to 16384×8192",
		header + "-Y 8192 +X 16384\n":           "row 1 of 8192: the file is cut short",
		header + "-Y 1 +X 9\n" + encodedRow:     "8 texels long, not 9",
		header + "-Y 1 +X 8\n\x02\x02\x00\x08\x89\x00":  "a run of 9",
		header + "-Y 1 +X 8\n\x01\x01\x01\x08":          "before 1991",
		"#?RADIANCE\n" + strings.Repeat("#\n", 1<<15+1): "header is longer",
		"#?RADIANCE\n" + strings.Repeat("#", 1<<17):     "header is longer",
	} {
		if _, err := DecodeRadiance(strings.NewReader(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q gave %v, want an error about %q", file, err, want)
		}
	}
}

func TestADamagedRadianceFileGivesAnErrorOrFiniteLight(t *testing.T) {
	whole := []byte(header + "-Y 2 +X 8\n" + twoRows)
	for length := range whole {
		if _, err := DecodeRadiance(bytes.NewReader(whole[:length])); err == nil {
			t.Errorf("its first %d bytes were accepted", length)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		file := bytes.Clone(whole)
		file[random.IntN(len(file))] = uint8(random.Uint32())
		p, err := DecodeRadiance(bytes.NewReader(file))
		if err == nil && slices.ContainsFunc(p.Texels, func(c geom.Vector3) bool { return !(maxChannel(c) <= maxRadiance) }) {
			t.Fatalf("%q gave %v", file, p.Texels)
		}
	}
}
