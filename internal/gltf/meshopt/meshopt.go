// Package meshopt decodes the streams of the glTF extension EXT_meshopt_compression.
package meshopt

import (
	"errors"
	"fmt"
)

// A Format describes a stream, in the extension's terms.
type Format struct {
	Mode       string // ATTRIBUTES, TRIANGLES or INDICES.
	Filter     string // NONE or empty, OCTAHEDRAL, QUATERNION or EXPONENTIAL.
	Count      int    // Of elements.
	ByteStride int    // The size of a decoded element.
}

var (
	errShort = errors.New("the stream is cut short")
	errLong  = errors.New("the stream is longer than its elements need")
)

// Decode returns the elements of a stream. It allocates no more than 64 bytes for each one of src.
func Decode(src []byte, f Format) ([]byte, error) {
	c, err := f.codec()
	if err != nil {
		return nil, err
	}
	filter, err := f.filter()
	if err != nil {
		return nil, err
	}
	const bestRatio = 64 // Two bits stand for 16 bytes that do not change.
	switch {
	case f.Count < 1:
		return nil, fmt.Errorf("count %d is not positive", f.Count)
	case len(src) < 1+c.tailSize || int64(f.Count) > bestRatio*int64(len(src))/int64(f.ByteStride):
		return nil, errShort
	case src[0] != c.header:
		return nil, fmt.Errorf("a stream of %s starts with %#x, not %#x", f.Mode, src[0], c.header)
	}
	dst := make([]byte, f.Count*f.ByteStride)
	end := len(src) - c.tailSize
	body := &stream{rest: src[1:end]}
	c.decode(dst, f.ByteStride, body, src[end:])
	switch {
	case body.overrun:
		return nil, errShort
	case len(body.rest) > 0:
		return nil, errLong
	}
	filter(dst, f.ByteStride)
	return dst, nil
}

// A codec is a mode. Its stream is a header byte, a body and a tail.
type codec struct {
	header   byte
	tailSize int
	decode   func(dst []byte, stride int, body *stream, tail []byte)
}

func (f Format) codec() (codec, error) {
	indexStride := f.ByteStride == 2 || f.ByteStride == 4
	switch {
	case f.Mode == "ATTRIBUTES" && f.ByteStride > 0 && f.ByteStride <= 256 && f.ByteStride%4 == 0:
		return codec{0xa0, max(f.ByteStride, 32), decodeAttributes}, nil
	case f.Mode == "TRIANGLES" && indexStride && f.Count%3 == 0:
		return codec{0xe1, 16, decodeTriangles}, nil
	case f.Mode == "INDICES" && indexStride:
		return codec{0xd1, 4, decodeIndices}, nil
	}
	return codec{}, fmt.Errorf("there is no mode %q for %d elements of %d bytes", f.Mode, f.Count, f.ByteStride)
}

func (f Format) filter() (func(data []byte, stride int), error) {
	switch {
	case f.Filter == "" || f.Filter == "NONE":
		return func([]byte, int) {}, nil
	case f.Mode != "ATTRIBUTES":
	case f.Filter == "OCTAHEDRAL" && f.ByteStride <= 8:
		return octahedral, nil
	case f.Filter == "QUATERNION" && f.ByteStride == 8:
		return quaternion, nil
	case f.Filter == "EXPONENTIAL":
		return exponential, nil
	}
	return nil, fmt.Errorf("there is no filter %q for %s of %d bytes", f.Filter, f.Mode, f.ByteStride)
}

// A stream reads as zeros past its end and remembers that, so that decoders need not check each read.
type stream struct {
	rest    []byte
	overrun bool
}

func (s *stream) take(n int) []byte {
	if n > len(s.rest) {
		s.rest, s.overrun = nil, true
		return make([]byte, n)
	}
	taken := s.rest[:n]
	s.rest = s.rest[n:]
	return taken
}

func (s *stream) byte() byte { return s.take(1)[0] }

// varint reads an unsigned LEB128 number of up to five bytes.
func (s *stream) varint() (v uint32) {
	for shift := 0; shift < 35; shift += 7 {
		b := s.byte()
		v |= uint32(b&0x7f) << shift
		if b < 0x80 {
			break
		}
	}
	return v
}

// unzigzag maps 0, 1, 2, 3 to 0, −1, 1, −2, in two's complement.
func unzigzag[T byte | uint32](v T) T { return v>>1 ^ -(v & 1) }
