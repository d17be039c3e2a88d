package envmap

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/facet3d/facet/geom"
)

// The limits of a Radiance file.
const (
	MaxWidth, MaxHeight = 16384, 8192
	maxHeader           = 1 << 16
	maxRadiance         = 1e12 // Brighter texels are clamped, so that their sums stay finite.
)

// DecodeRadiance reads a Radiance picture, or .hdr file (Ward 1991). Like Blender, it takes the texels as they
// stand, whatever EXPOSURE the header has.
func DecodeRadiance(file io.Reader) (*Panorama, error) {
	d := radianceDecoder{Reader: bufio.NewReaderSize(file, maxHeader)}
	if err := d.readHeader(); err != nil {
		return nil, err
	}
	d.scanline = make([][4]uint8, d.size.X)
	p, err := NewPanorama(d.size, d.readRow)
	if err == nil && d.bottomUp {
		p.flip()
	}
	return p, err
}

type radianceDecoder struct {
	*bufio.Reader
	size     image.Point
	bottomUp bool
	scanline [][4]uint8
}

var errCutShort = errors.New("the file is cut short")

// checkSignature names the files that people mistake for a Radiance picture.
func (d *radianceDecoder) checkSignature() error {
	start, err := d.Peek(24)
	has := func(prefix string) bool { return bytes.HasPrefix(start, []byte(prefix)) }
	switch {
	case has("#?"):
		return nil
	case err != nil && !errors.Is(err, io.EOF):
		return err
	case has("v/1\x01"):
		return errors.New("it is an OpenEXR file: save it as Radiance HDR (in Blender, Image > Save As)")
	case has("version https://git-lfs."):
		return errors.New(`it is a Git LFS pointer, not the file itself: fetch that with "git lfs pull"`)
	}
	return errors.New("it is not a Radiance .hdr file")
}

func (d *radianceDecoder) readHeader() error {
	if err := d.checkSignature(); err != nil {
		return err
	}
	for read, ended := 0, false; read < maxHeader; {
		raw, err := d.ReadSlice('\n')
		if errors.Is(err, bufio.ErrBufferFull) {
			break
		}
		if err != nil {
			return fmt.Errorf("the header: %w", explainEOF(err))
		}
		read += len(raw)
		line := strings.TrimSpace(string(raw))
		if ended {
			return d.setResolution(line)
		}
		if format, named := strings.CutPrefix(line, "FORMAT="); named && strings.TrimSpace(format) != "32-bit_rle_rgbe" {
			return fmt.Errorf("its format is %q, but only 32-bit_rle_rgbe is supported", format)
		}
		ended = line == ""
	}
	return fmt.Errorf("the header is longer than %d bytes", maxHeader)
}

func (d *radianceDecoder) setResolution(line string) error {
	fields := strings.Fields(line)
	if len(fields) != 4 || fields[0] != "-Y" && fields[0] != "+Y" || fields[2] != "+X" {
		return fmt.Errorf(`its resolution is %q, not one such as "-Y 512 +X 1024"`, line)
	}
	height, errY := strconv.Atoi(fields[1])
	width, errX := strconv.Atoi(fields[3])
	if errX != nil || errY != nil || min(width, height) < 1 || width > MaxWidth || height > MaxHeight {
		return fmt.Errorf("its resolution is %q, but it must be from 1×1 to %d×%d", line, MaxWidth, MaxHeight)
	}
	d.size = image.Pt(width, height)
	d.bottomUp = fields[0] == "+Y"
	return nil
}

func explainEOF(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errCutShort
	}
	return err
}

func (d *radianceDecoder) readRow(y int, row []geom.Vector3) error {
	if err := d.readScanline(); err != nil {
		return fmt.Errorf("row %d of %d: %w", y+1, d.size.Y, explainEOF(err))
	}
	for x, rgbe := range d.scanline {
		unit := math.Float32frombits(uint32(max(int(rgbe[3])-9, 0)) << 23) // 2^(e − 136), or 0 where that is denormal.
		row[x] = geom.NewVector3(float32(rgbe[0]), float32(rgbe[1]), float32(rgbe[2])).Scale(min(unit, maxRadiance/256))
	}
	return nil
}

// readScanline reads a row that is flat, or that has each channel run-length encoded in turn.
func (d *radianceDecoder) readScanline() error {
	start, err := d.Peek(4)
	if err != nil {
		return err
	}
	if len(d.scanline) < 8 || start[0] != 2 || start[1] != 2 || start[2] >= 128 {
		return d.readFlat()
	}
	if length := int(start[2])<<8 | int(start[3]); length != len(d.scanline) {
		return fmt.Errorf("it is %d texels long, not %d", length, len(d.scanline))
	}
	_, err = d.Discard(4)
	for channel := 0; channel < 4 && err == nil; channel++ {
		err = d.readRuns(channel)
	}
	return err
}

func (d *radianceDecoder) readFlat() error {
	for x := range d.scanline {
		if _, err := io.ReadFull(d, d.scanline[x][:]); err != nil {
			return err
		}
		if [3]uint8(d.scanline[x][:]) == [3]uint8{1, 1, 1} {
			return errors.New("it has the run-length encoding of before 1991: save the file again")
		}
	}
	return nil
}

// readRuns reads one channel. A count above 128 repeats the next byte, and any other is followed by so many bytes.
func (d *radianceDecoder) readRuns(channel int) error {
	for rest := d.scanline; len(rest) > 0; {
		code, err := d.ReadByte()
		if err != nil {
			return err
		}
		count, repeats := int(code), code > 128
		if repeats {
			count -= 128
		}
		if count == 0 || count > len(rest) {
			return fmt.Errorf("a run of %d texels, where %d are left", count, len(rest))
		}
		var value byte
		for i := range count {
			if i == 0 || !repeats {
				value, err = d.ReadByte()
			}
			if err != nil {
				return err
			}
			rest[i][channel] = value
		}
		rest = rest[count:]
	}
	return nil
}

// flip turns the panorama upside down.
func (p *Panorama) flip() {
	for y := range p.Height / 2 {
		upper, lower := p.Texels[y*p.Width:], p.Texels[(p.Height-1-y)*p.Width:]
		for x := range p.Width {
			upper[x], lower[x] = lower[x], upper[x]
		}
	}
}
