package gltf

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
)

type imageJSON struct {
	named
	URI        string
	BufferView *int // Some exporters give a URI as well. The view wins.
}

// path returns the name of the side file that holds the image, if there is one.
func (in imageJSON) path() string {
	if in.BufferView != nil || isDataURI(in.URI) {
		return ""
	}
	return unescape(in.URI)
}

func (d *decoder) readImages() (err error) {
	used := d.usedImages()
	d.doc.Images = make([]Image, len(d.file.Images))
	for i, in := range d.file.Images {
		d.doc.Images[i] = Image{Name: in.Name, Path: in.path()}
		if !used[i] {
			continue
		}
		if d.doc.Images[i].Pixels, err = d.pixels(in); err != nil {
			return blame("image", i, in.Name, err)
		}
	}
	return nil
}

func (d *decoder) usedImages() []bool {
	used := make([]bool, len(d.file.Images))
	for _, material := range d.doc.Materials {
		if t := material.BaseTexture.Texture; t != None && d.doc.Textures[t].Image != None {
			used[d.doc.Textures[t].Image] = true
		}
	}
	return used
}

func (d *decoder) pixels(in imageJSON) (image.Image, error) {
	data, err := d.imageBytes(in)
	if err != nil {
		return nil, err
	}
	pixels, err := d.decodeImage(data)
	if err != nil && in.path() != "" {
		return nil, fmt.Errorf("file %q: %w", in.path(), err)
	}
	return pixels, err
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

// decodeImage goes by content, since mimeType may be missing or wrong. It avoids image.Decode so
// that what loads does not depend on the formats that the program happens to register.
func (d *decoder) decodeImage(data []byte) (image.Image, error) {
	decodeConfig, decode := png.DecodeConfig, png.Decode
	switch {
	case bytes.HasPrefix(data, []byte("\x89PNG")):
	case bytes.HasPrefix(data, []byte("\xff\xd8")):
		decodeConfig, decode = jpeg.DecodeConfig, jpeg.Decode
	default:
		return nil, errors.New("neither PNG nor JPEG")
	}
	config, err := decodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if err := d.spendPixels(config.Width, config.Height, len(data)); err != nil {
		return nil, err
	}
	return decode(bytes.NewReader(data))
}
