package meshopt

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"
)

const (
	groupSize    = 16
	maxBlockSize = 256
	channelSize  = 4 // An element is made of channels of this many bytes.
)

// A channel's mode says what its deltas are. Version 0 has only the first.
const (
	byteDifferences = 0
	wordDifferences = 1 // Of 16 bits.
	rotatedXOR      = 2 // Of 32 bits. The high four bits of the mode give the rotation.
)

// A plane holds one byte of the delta of each element of a block.
type plane [maxBlockSize]byte

// decodeAttributesV0 reads blocks of elements. A block holds each byte position in turn, as the
// differences from one element to the next. The tail ends with the element before the first.
func decodeAttributesV0(dst []byte, stride int, body *stream, tail []byte) {
	previous := tail[len(tail)-stride:]
	var planes [channelSize]plane
	for block := range slices.Chunk(dst, blockSize(stride)*stride) {
		for offset := 0; offset < stride; offset += channelSize {
			for i := range planes {
				planes[i].readGroups(len(block)/stride, [4]int{0, 2, 4, 8}, body)
			}
			applyDeltas(block[offset:], stride, previous[offset:], &planes, byteDifferences)
		}
		previous = block[len(block)-stride:]
	}
}

// decodeAttributesV1 reads blocks as version 0 does, but each starts with two control bits for each
// byte position, and the tail goes on with a mode for each channel.
func decodeAttributesV1(dst []byte, stride int, body *stream, tail []byte) {
	modes := channelModes(tail, stride)
	previous := tail[len(tail)-len(modes)-stride:]
	var planes [channelSize]plane
	for block := range slices.Chunk(dst, blockSize(stride)*stride) {
		for channel, controls := range body.take(len(modes)) {
			for i := range planes {
				planes[i].read(len(block)/stride, controls>>(2*i)&3, body)
			}
			offset := channel * channelSize
			applyDeltas(block[offset:], stride, previous[offset:], &planes, modes[channel])
		}
		previous = block[len(block)-stride:]
	}
}

// blockSize returns how many elements a full block has.
func blockSize(stride int) int { return min((8192/stride)&^(groupSize-1), maxBlockSize) }

func channelModes(tail []byte, stride int) []byte { return tail[len(tail)-stride/channelSize:] }

func checkChannelModes(tail []byte, stride int) error {
	for _, mode := range channelModes(tail, stride) {
		if mode != byteDifferences && mode != wordDifferences && mode&15 != rotatedXOR {
			return fmt.Errorf("there is no channel mode %#x", mode)
		}
	}
	return nil
}

// applyDeltas writes a channel of each element. Both dst and previous, the element before it, start at the channel.
func applyDeltas(dst []byte, stride int, previous []byte, planes *[channelSize]plane, mode byte) {
	value := binary.LittleEndian.Uint32(previous)
	for i := 0; i*stride < len(dst); i++ {
		delta := uint32(planes[0][i]) | uint32(planes[1][i])<<8 | uint32(planes[2][i])<<16 | uint32(planes[3][i])<<24
		switch mode {
		case byteDifferences:
			value = addZigzagLanes(value, delta, 8, 0x01010101)
		case wordDifferences:
			value = addZigzagLanes(value, delta, 16, 0x00010001)
		default:
			value ^= bits.RotateLeft32(delta, -int(mode>>4))
		}
		binary.LittleEndian.PutUint32(dst[i*stride:], value)
	}
}

// addZigzagLanes unzigzags each lane of delta and adds it to that of value, with no carry between
// lanes. lowBits has the lowest bit of each lane set.
func addZigzagLanes(value, delta uint32, laneWidth int, lowBits uint32) uint32 {
	highBits := lowBits << (laneWidth - 1)
	negative := (delta & lowBits) * (1<<laneWidth - 1)
	difference := (delta&^lowBits)>>1 ^ negative
	return (value&^highBits + difference&^highBits) ^ (value^difference)&highBits
}

// read reads count deltas in the form that the control bits of version 1 choose.
func (p *plane) read(count int, control byte, body *stream) {
	switch control {
	case 0:
		p.readGroups(count, [4]int{0, 1, 2, 4}, body)
	case 1:
		p.readGroups(count, [4]int{1, 2, 4, 8}, body)
	case 2:
		clear(p[:count])
	default:
		copy(p[:], body.take(count))
	}
}

// readGroups reads two bits a group, which choose the width of its deltas, and then the groups.
func (p *plane) readGroups(count int, widths [4]int, body *stream) {
	groups := (count + groupSize - 1) / groupSize
	header := body.take((groups + 3) / 4)
	for i := range groups {
		group := p[i*groupSize:][:groupSize]
		switch width := widths[header[i/4]>>(i%4*2)&3]; width {
		case 0:
			clear(group)
		case 1:
			readFlagged(group, body)
		case 8:
			copy(group, body.take(groupSize))
		default:
			readPacked(group, width, body)
		}
	}
}

// readFlagged reads a bit for each delta, lowest first. Zero is zero, and one means that a whole byte follows.
func readFlagged(group []byte, body *stream) {
	clear(group)
	for flags := binary.LittleEndian.Uint16(body.take(2)); flags != 0; flags &= flags - 1 {
		group[bits.TrailingZeros16(flags)] = body.byte()
	}
}

// readPacked reads deltas of a few bits each, highest first. All ones means that a whole byte follows.
func readPacked(group []byte, width int, body *stream) {
	packed := body.take(groupSize * width / 8)
	sentinel := byte(1)<<width - 1
	for i := range group {
		group[i] = packed[i*width/8] >> (8 - width - i*width%8) & sentinel
		if group[i] == sentinel {
			group[i] = body.byte()
		}
	}
}
