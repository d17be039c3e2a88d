package gltf

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

const (
	glbMagic        = "glTF"
	glbHeaderSize   = 12 // Magic, version, length.
	chunkHeaderSize = 8  // Length, type.
	chunkJSON       = "JSON"
	chunkBIN        = "BIN\x00"
)

// splitContainer returns a file's JSON and, if it is a .glb that has one, its BIN chunk.
func splitContainer(data []byte) (text, bin []byte, err error) {
	if !bytes.HasPrefix(data, []byte(glbMagic)) {
		text = withoutByteOrderMark(data)
		return text, nil, identify(text)
	}
	chunks, err := glbBody(data)
	if err != nil {
		return nil, nil, err
	}
	for i := 0; len(chunks) > 0; i++ {
		if len(chunks) < chunkHeaderSize {
			return nil, nil, fmt.Errorf("GLB chunk %d: its header is cut short", i)
		}
		length := binary.LittleEndian.Uint32(chunks)
		kind := string(chunks[4:8])
		rest := chunks[chunkHeaderSize:]
		if int64(length) > int64(len(rest)) {
			return nil, nil, fmt.Errorf("GLB chunk %d: length %d, but only %d bytes remain", i, length, len(rest))
		}
		switch {
		case kind == chunkJSON && text == nil:
			text = rest[:length]
		case kind == chunkBIN && bin == nil:
			bin = rest[:length]
		}
		chunks = rest[length:]
	}
	if text == nil {
		return nil, nil, errors.New("GLB: no JSON chunk")
	}
	return withoutByteOrderMark(text), bin, nil
}

func withoutByteOrderMark(text []byte) []byte { return bytes.TrimPrefix(text, []byte("\uFEFF")) }

// glbBody checks the header of a .glb and returns the chunks that follow it.
func glbBody(data []byte) ([]byte, error) {
	if len(data) < glbHeaderSize {
		return nil, errors.New("GLB header: cut short")
	}
	version := binary.LittleEndian.Uint32(data[4:])
	length := binary.LittleEndian.Uint32(data[8:])
	if version == 1 {
		return nil, errVersion1
	}
	if version != 2 {
		return nil, fmt.Errorf("GLB header: version %d, but only glTF 2 is supported", version)
	}
	if length < glbHeaderSize || int64(length) > int64(len(data)) {
		return nil, fmt.Errorf("GLB header: length %d, but the file has %d bytes", length, len(data))
	}
	return data[glbHeaderSize:length], nil
}
