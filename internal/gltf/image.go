package gltf

import (
	"bytes"
	"crypto/sha256"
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
	d.doc.Images = make([]Image, len(d.file.Images))
	var pending []encodedImage
	var bytesInAll int64
	for i, used := range d.usedImages() {
		in, img := d.file.Images[i], &d.doc.Images[i]
		*img = Image{Name: in.Name, Path: in.path()}
		if !used {
			continue
		}
		encoded, err := d.findImage(i)
		switch {
		case errors.As(err, new(absentError)) && in.path() != "", errors.Is(err, errUnreadFormat):
			img.Missing = in.wrapError(i, err)
		case err != nil:
			return in.wrapError(i, err)
		default:
			pending, bytesInAll = append(pending, encoded), bytesInAll+int64(len(encoded.data))
		}
	}
	progress := progressReader{step: d.stage(meshesRead, 1), size: bytesInAll}
	for _, encoded := range pending {
		if err := d.decodeImage(encoded, &progress); err != nil {
			return d.file.Images[encoded.index].wrapError(encoded.index, err)
		}
	}
	return nil
}

// An encodedImage has been charged to the budget.
type encodedImage struct {
	index  int
	data   []byte
	format imageFormat
}

func (d *decoder) findImage(index int) (encodedImage, error) {
	data, err := d.imageBytes(d.file.Images[index])
	if err != nil {
		return encodedImage{}, err
	}
	format, err := d.measureImage(data)
	return encodedImage{index, data, format}, err
}

func (d *decoder) decodeImage(in encodedImage, progress *progressReader) (err error) {
	img := &d.doc.Images[in.index]
	if d.options.Decoded != nil {
		img.Digest = sha256.Sum256(in.data)
		img.Pixels = d.options.Decoded(img.Digest)
	}
	if img.Pixels == nil {
		progress.Reader = bytes.NewReader(in.data)
		img.Pixels, err = in.format.decode(progress)
	}
	return err
}

// A progressReader takes a step at each read, so that a large image neither stalls the progress nor delays a cancellation.
type progressReader struct {
	io.Reader
	step       stepFunc
	done, size int64
}

func (r *progressReader) Read(p []byte) (int, error) {
	if err := r.step(float32(r.done) / float32(r.size)); err != nil {
		return 0, err
	}
	n, err := r.Reader.Read(p)
	r.done += int64(n)
	return n, err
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

func (d *decoder) measureImage(data []byte) (imageFormat, error) {
	format, err := formatOf(data)
	if err != nil {
		return format, err
	}
	config, err := format.measure(bytes.NewReader(data))
	if err != nil {
		return format, err
	}
	width := int64(config.Width)
	height := int64(config.Height)
	switch {
	case width < 1 || height < 1:
		return format, fmt.Errorf("size %d × %d is empty", width, height)
	case width*height > format.pixelsPerByte*int64(len(data)):
		return format, fmt.Errorf("size %d × %d, but only %d bytes", width, height, len(data))
	case max(width, height) > MaxImageSide:
		return format, fmt.Errorf("size %d × %d, but a side can be at most %d", width, height, MaxImageSide)
	}
	if err := d.pixels.spend(width, height); err != nil {
		return format, fmt.Errorf("size %d × %d: %w", width, height, err)
	}
	// Images may overlap in a buffer, so reading one is work that the budget has not yet covered.
	return format, d.bytes.spend(int64(len(data)), 1)
}

var errUnreadFormat = errors.New("KTX2, AVIF and DDS are not read: export it with PNG, JPEG or WebP images")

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
	case bytes.HasPrefix(data, []byte("\xabKTX")), bytes.HasPrefix(data, []byte("DDS ")), bytes.HasPrefix(data[min(4, len(data)):], []byte("ftypavi")):
		return imageFormat{}, errUnreadFormat
	}
	return imageFormat{}, errors.New("not a PNG, JPEG or WebP image")
}
