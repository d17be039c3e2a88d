package probes

import (
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

// A file is its signature, its version as a little-endian uint32, and a zlib stream, whose checksum covers all the rest. In
// version 1 that is a header, with its numbers little-endian, and then the probes' texels.
const (
	signature = "FacetPrb"
	version   = 1
)

type header struct {
	Grid
	Peak float32
}

// Write stores the volume.
func (v *Volume) Write(w io.Writer) error {
	if _, err := w.Write(binary.LittleEndian.AppendUint32([]byte(signature), version)); err != nil {
		return err
	}
	stream := zlib.NewWriter(w)
	if err := binary.Write(stream, binary.LittleEndian, header{v.Grid, v.Peak}); err != nil {
		return err
	}
	if _, err := stream.Write(v.Texels()); err != nil {
		return err
	}
	return stream.Close()
}

// Read reads what Write stored.
func Read(r io.Reader) (*Volume, error) {
	var start [len(signature) + 4]byte
	n, err := io.ReadFull(r, start[:])
	switch known := min(n, len(signature)); {
	case string(start[:known]) != signature[:known]:
		return nil, errors.New("not a file of light probes")
	case err != nil:
		return nil, damaged(err)
	}
	if found := binary.LittleEndian.Uint32(start[len(signature):]); found != version {
		return nil, fmt.Errorf("the light probes are of version %d, and this release reads version %d", found, version)
	}
	v, err := inflate(r)
	if err != nil {
		return nil, damaged(err)
	}
	return v, nil
}

func damaged(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the light probes are cut short")
	}
	return fmt.Errorf("the light probes are damaged or unreadable: %w", err)
}

func inflate(r io.Reader) (*Volume, error) {
	stream, err := zlib.NewReader(r)
	if err != nil {
		return nil, err
	}
	var h header
	if err := binary.Read(stream, binary.LittleEndian, &h); err != nil {
		return nil, err
	}
	if err := h.check(); err != nil {
		return nil, err
	}
	v := &Volume{h.Grid, h.Peak, make([]Probe, h.Len())}
	if _, err := io.ReadFull(stream, v.Texels()); err != nil {
		return nil, err
	}
	extra, err := io.Copy(io.Discard, io.LimitReader(stream, 1)) // Reaching the end checks the sum.
	if extra > 0 {
		return nil, errors.New("there are more than the grid has room for")
	}
	return v, err
}

func (h *header) check() error {
	x, y, z := h.Size[0], h.Size[1], h.Size[2]
	switch {
	case min(x, y, z) < 2 || float64(x)*float64(y)*float64(z) > MaxProbes:
		return fmt.Errorf("a grid of %d×%d×%d, where each side must be 2 or more, and the probes %d at most", x, y, z, MaxProbes)
	case !(h.Spacing > 0 && h.Peak > 0) || !h.Origin.Scale(h.Peak/h.Spacing+h.Spacing).IsFinite():
		return fmt.Errorf("a grid at %v with a spacing of %v and a brightness of %v", h.Origin, h.Spacing, h.Peak)
	}
	return nil
}
