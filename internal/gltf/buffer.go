package gltf

import (
	"errors"
	"fmt"
)

type bufferJSON struct {
	named
	URI        string
	ByteLength int
}

type bufferViewJSON struct {
	named
	Buffer                             *int
	ByteOffset, ByteLength, ByteStride int
}

// view returns the bytes of a bufferView and its stride, which is zero if they are packed.
func (d *decoder) view(index *int) (data []byte, stride int, err error) {
	i, err := requiredIndex("bufferView", index, len(d.file.BufferViews))
	if err != nil {
		return nil, 0, err
	}
	view := d.file.BufferViews[i]
	if data, err = d.sliceBuffer(view); err != nil {
		return nil, 0, blame("bufferView", i, view.Name, err)
	}
	return data, view.ByteStride, nil
}

func (d *decoder) sliceBuffer(view bufferViewJSON) ([]byte, error) {
	data, err := d.buffer(view.Buffer)
	if err != nil {
		return nil, err
	}
	offset, length := view.ByteOffset, view.ByteLength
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
		return nil, blame("buffer", i, d.file.Buffers[i].Name, err)
	}
	d.buffers[i] = data
	return data, nil
}

func (d *decoder) loadBuffer(index int) (data []byte, err error) {
	buffer := d.file.Buffers[index]
	switch {
	case buffer.URI != "":
		if data, err = d.readURI(buffer.URI); err != nil {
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
