package gltf

import "fmt"

// Checking a count against its bytes is not enough: an accessor with no bufferView has no bytes,
// and any number of accessors or images may name the same ones. So a file has a budget as well.
const (
	// freeNumbers is how many 32-bit numbers any file may decode to: 128 MiB of them.
	freeNumbers = 1 << 25

	// numbersPerByte is how many more each byte of binary data pays for. It is twice the most
	// that a byte read once can give: an 8-bit index, and the three corners that it adds to a strip.
	numbersPerByte = 8

	// maxPixels limits a file's images together, to 64 of 4096 × 4096.
	maxPixels = 1 << 30

	// maxPixelsPerByte is the best that PNG can do, which beats JPEG: eight pixels a byte, deflated
	// by 1032 to 1.
	maxPixelsPerByte = 8 * 1032
)

func (d *decoder) earn(data []byte) { d.numbersLeft += numbersPerByte * int64(len(data)) }

// spendNumbers must succeed before count elements of width numbers each are allocated.
func (d *decoder) spendNumbers(count, width int) error {
	if int64(count) > d.numbersLeft/int64(width) {
		return fmt.Errorf("%d elements are too many for a file of this size", count)
	}
	d.numbersLeft -= int64(count) * int64(width)
	return nil
}

// spendPixels must succeed before an image is decoded from the given number of bytes.
func (d *decoder) spendPixels(width, height, encodedSize int) error {
	pixels := int64(width) * int64(height)
	switch {
	case width < 1 || height < 1:
		return fmt.Errorf("size %d × %d is empty", width, height)
	case pixels > maxPixelsPerByte*int64(encodedSize):
		return fmt.Errorf("size %d × %d, but only %d bytes", width, height, encodedSize)
	case pixels > d.pixelsLeft:
		return fmt.Errorf("size %d × %d takes the file's images past %d pixels", width, height, maxPixels)
	}
	d.pixelsLeft -= pixels
	return nil
}
