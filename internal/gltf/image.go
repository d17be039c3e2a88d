package gltf

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"

	"golang.org/x/image/webp"
)

type imageJSON struct {
	named
	URI        string
	BufferView *int // Some exporters give a URI as well. The view wins, unless it is a stub.
}

// path returns the name of the side file that holds the image, if there is one.
func (in imageJSON) path() string {
	if in.BufferView != nil || isDataURI(in.URI) {
		return ""
	}
	return fileName(in.URI)
}

func (in imageJSON) wrapError(index int, err error) error {
	if in.path() != "" {
		err = fmt.Errorf("file %q: %w", in.path(), err)
	}
	return wrapError("image", index, in.Name, err)
}

// readImages measures every image before it decodes one, so that too many are refused at once.
func (d *decoder) readImages() error {
	d.dropStubs()
	used := d.usedImages()
	decoders := make([]imageDecoder, len(d.file.Images))
	d.doc.Images = make([]Image, len(d.file.Images))
	for i, in := range d.file.Images {
		d.doc.Images[i] = Image{Name: in.Name, Path: in.path()}
		if !used[i] {
			continue
		}
		data, err := d.imageBytes(in)
		if errors.As(err, new(absentError)) && in.path() != "" {
			d.doc.Images[i].Missing = in.wrapError(i, err)
			continue
		}
		if err == nil {
			decoders[i], err = d.measureImage(data)
		}
		if err != nil {
			return in.wrapError(i, err)
		}
	}
	for i, decode := range decoders {
		if decode == nil {
			continue
		}
		var err error
		if d.doc.Images[i].Pixels, err = decode(); err != nil {
			return d.file.Images[i].wrapError(i, err)
		}
	}
	return nil
}

func (d *decoder) dropStubs() {
	if d.options.EmbedsStubs == nil || !d.options.EmbedsStubs(d.doc.Scenes[0].Extras) {
		return
	}
	for i, in := range d.file.Images {
		if in.URI != "" {
			d.file.Images[i].BufferView = nil
		}
	}
}

func (d *decoder) usedImages() []bool {
	used := make([]bool, len(d.file.Images))
	for _, material := range d.doc.Materials {
		for _, use := range append(material.Maps[:], material.BaseTexture) {
			if use.Texture != None && d.doc.Textures[use.Texture].Image != None {
				used[d.doc.Textures[use.Texture].Image] = true
			}
		}
	}
	return used
}

func (d *decoder) imageBytes(in imageJSON) ([]byte, error) {
	switch {
	case in.BufferView != nil:
		data, _, err := d.view(in.BufferView)
		return data, err
	case in.URI != "":
		return d.readURI(in.URI)
	}
	return nil, errors.New("neither a uri nor a bufferView")
}

// An imageDecoder decodes an image that has been charged to the budget.
type imageDecoder func() (image.Image, error)

func (d *decoder) measureImage(data []byte) (imageDecoder, error) {
	format, err := formatOf(data)
	if err != nil {
		return nil, err
	}
	config, err := format.measure(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	width := int64(config.Width)
	height := int64(config.Height)
	switch {
	case width < 1 || height < 1:
		return nil, fmt.Errorf("size %d × %d is empty", width, height)
	case width*height > format.pixelsPerByte*int64(len(data)):
		return nil, fmt.Errorf("size %d × %d, but only %d bytes", width, height, len(data))
	case max(width, height) > MaxImageSide:
		return nil, fmt.Errorf("size %d × %d, but a side can be at most %d", width, height, MaxImageSide)
	}
	if err := d.pixels.spend(width, height); err != nil {
		return nil, fmt.Errorf("size %d × %d: %w", width, height, err)
	}
	// Images may overlap in a buffer, so reading one is work that the budget has not yet covered.
	if err := d.bytes.spend(int64(len(data)), 1); err != nil {
		return nil, err
	}
	return func() (image.Image, error) { return format.decode(bytes.NewReader(data)) }, nil
}

type imageFormat struct {
	measure       func(io.Reader) (image.Config, error)
	decode        func(io.Reader) (image.Image, error)
	pixelsPerByte int64 // At best.
}

// formatOf goes by content, since mimeType may be missing or wrong. It avoids image.Decode so that
// what loads does not depend on the formats that the program happens to register.
func formatOf(data []byte) (imageFormat, error) {
	const deflated = 8 * 1032 // Eight pixels a byte, deflated by 1032 to 1. JPEG does worse.
	switch {
	case bytes.HasPrefix(data, []byte("\x89PNG")):
		return imageFormat{png.DecodeConfig, png.Decode, deflated}, nil
	case bytes.HasPrefix(data, []byte("\xff\xd8")):
		return imageFormat{jpeg.DecodeConfig, jpeg.Decode, deflated}, nil
	case bytes.HasPrefix(data, []byte("RIFF")): // A pixel of a plain colour takes no bits at all.
		return imageFormat{webp.DecodeConfig, decodeWebP, MaxImageSide * MaxImageSide}, nil
	}
	return imageFormat{}, errors.New("not a PNG, JPEG or WebP image")
}
