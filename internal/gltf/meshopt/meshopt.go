// Package meshopt decodes the streams of the glTF extensions KHR_meshopt_compression and
// EXT_meshopt_compression. The first adds version 1 of the ATTRIBUTES mode and the COLOR filter.
package meshopt

import (
	"errors"
	"fmt"
	"math"
)

// A Format describes a stream, in the extension's terms.
type Format struct {
	Mode       string // ATTRIBUTES, TRIANGLES or INDICES.
	Filter     string // NONE or empty, OCTAHEDRAL, QUATERNION, EXPONENTIAL or COLOR.
	Count      int    // Of elements.
	ByteStride int    // The size of a decoded element.
}

var (
	errShort = errors.New("the stream is cut short")
	errLong  = errors.New("the stream is longer than its elements need")
)

// Decode returns the elements of a stream. It allocates no more than 1,024 bytes for each one of src, and
// no more than 64 unless the stream is ATTRIBUTES of version 1.
func Decode(src []byte, f Format) ([]byte, error) {
	c, err := f.codec(src)
	if err != nil {
		return nil, err
	}
	filter, err := f.filter()
	if err != nil {
		return nil, err
	}
	switch {
	case f.Count < 1:
		return nil, fmt.Errorf("count %d is not positive", f.Count)
	case len(src) < 1+c.tailSize || int64(f.Count) > c.bestRatio*int64(len(src))/int64(f.ByteStride):
		return nil, errShort
	case f.Count > math.MaxInt/f.ByteStride:
		return nil, fmt.Errorf("%d elements of %d bytes do not fit in memory", f.Count, f.ByteStride)
	case src[0] != c.header:
		return nil, fmt.Errorf("a stream of %s starts with %#x, not %#x", f.Mode, src[0], c.header)
	}
	end := len(src) - c.tailSize
	if c.header == attributesV1 {
		if err := checkChannelModes(src[end:], f.ByteStride); err != nil {
			return nil, err
		}
	}
	dst := make([]byte, f.Count*f.ByteStride)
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

// A codec is a version of a mode. Its stream is a header byte, a body and a tail.
type codec struct {
	header    byte
	tailSize  int
	bestRatio int64 // The most bytes that one of the stream can stand for.
	decode    func(dst []byte, stride int, body *stream, tail []byte)
}

// The header bytes of the two versions of ATTRIBUTES.
const (
	attributesV0 = 0xa0
	attributesV1 = 0xa1
)

// codec returns the codec of the format's mode, in the version that src starts with.
func (f Format) codec(src []byte) (codec, error) {
	attributes := f.Mode == "ATTRIBUTES" && f.ByteStride > 0 && f.ByteStride <= 256 && f.ByteStride%channelSize == 0
	indexStride := f.ByteStride == 2 || f.ByteStride == 4
	switch {
	case attributes && len(src) > 0 && src[0] == attributesV1:
		// Two bits stand for a byte that does not change in a whole block.
		return codec{attributesV1, max(f.ByteStride+f.ByteStride/channelSize, 24), 4 * maxBlockSize, decodeAttributesV1}, nil
	case attributes:
		// Two bits stand for a byte that does not change in a group.
		return codec{attributesV0, max(f.ByteStride, 32), 4 * groupSize, decodeAttributesV0}, nil
	case f.Mode == "TRIANGLES" && indexStride && f.Count%3 == 0:
		return codec{0xe1, 16, 3 * 4, decodeTriangles}, nil
	case f.Mode == "INDICES" && indexStride:
		return codec{0xd1, 4, 4, decodeIndices}, nil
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
	case f.Filter == "COLOR" && f.ByteStride <= 8:
		return color, nil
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
