package gltf

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/facet3d/facet/internal/gltf/meshopt"
)

type bufferJSON struct {
	named
	URI        string
	ByteLength int
}

// A span is a run of bytes in a buffer.
type span struct {
	Buffer                 *int
	ByteOffset, ByteLength int
}

type bufferViewJSON struct {
	named
	span
	ByteStride int
	Extensions struct {
		Meshopt      *compressionJSON `json:"KHR_meshopt_compression"`
		OlderMeshopt *compressionJSON `json:"EXT_meshopt_compression"`
	}
}

type compressionJSON struct {
	span
	meshopt.Format
}

// view returns the bytes of a bufferView and its stride, which is zero if they are packed.
func (d *decoder) view(index *int) (data []byte, stride int, err error) {
	i, err := requiredIndex("bufferView", index, len(d.file.BufferViews))
	if err != nil {
		return nil, 0, err
	}
	view := d.file.BufferViews[i]
	if compression := cmp.Or(view.Extensions.Meshopt, view.Extensions.OlderMeshopt); compression != nil {
		data, err = d.decompress(compression)
	} else {
		data, err = d.sliceBuffer(view.span)
	}
	if err != nil {
		return nil, 0, wrapError("bufferView", i, view.Name, err)
	}
	return data, view.ByteStride, nil
}

// decompress decodes a view on first use. The view's own buffer is a fallback, which may not exist.
func (d *decoder) decompress(in *compressionJSON) ([]byte, error) {
	if data, ok := d.decompressed[in]; ok {
		return data, nil
	}
	stream, err := d.sliceBuffer(in.span)
	if err != nil {
		return nil, err
	}
	if err := d.spendBytes(max(in.Count, 0), in.ByteStride); err != nil {
		return nil, err
	}
	data, err := meshopt.Decode(stream, in.Format)
	if err != nil {
		return nil, fmt.Errorf("meshopt compression: %w", err)
	}
	d.decompressed[in] = data
	return data, nil
}

func (d *decoder) sliceBuffer(view span) ([]byte, error) {
	data, err := d.buffer(view.Buffer)
	if err != nil {
		return nil, err
	}
	offset := view.ByteOffset
	length := view.ByteLength
	if offset < 0 || length < 0 || length > len(data)-offset {
		return nil, fmt.Errorf("%d bytes at offset %d do not fit a buffer of %d", length, offset, len(data))
	}
	return data[offset : offset+length], nil
}

// buffer loads a buffer on first use. A file may list buffers for extensions that it does not require.
func (d *decoder) buffer(index *int) ([]byte, error) {
	i, err := requiredIndex("buffer", index, len(d.file.Buffers))
	if err != nil {
		return nil, err
	}
	if data, ok := d.buffers[i]; ok {
		return data, nil
	}
	data, err := d.loadBuffer(i)
	if err != nil {
		return nil, wrapError("buffer", i, d.file.Buffers[i].Name, err)
	}
	d.buffers[i] = data
	return data, nil
}

func (d *decoder) loadBuffer(index int) (data []byte, err error) {
	buffer := d.file.Buffers[index]
	switch {
	case buffer.URI != "":
		data, err = d.readURI(buffer.URI)
		if err != nil && !isDataURI(buffer.URI) {
			err = fmt.Errorf("file %q: %w", fileName(buffer.URI), err)
		}
		if err != nil {
			return nil, err
		}
	case index == 0 && d.bin != nil:
		data = d.bin
	default:
		return nil, errors.New("neither a uri nor a BIN chunk")
	}
	if buffer.ByteLength < 0 || buffer.ByteLength > len(data) {
		return nil, fmt.Errorf("byteLength %d, but it has %d bytes", buffer.ByteLength, len(data))
	}
	return data[:buffer.ByteLength], nil
}
