package meshopt

import "slices"

const groupSize = 16

// decodeAttributes reads blocks of elements. A block holds each byte position in turn, as the
// differences from one element to the next. The tail ends with the element before the first.
func decodeAttributes(dst []byte, stride int, body *stream, tail []byte) {
	previous := tail[len(tail)-stride:]
	blockSize := min((8192/stride)&^(groupSize-1), 256)
	var deltas [256]byte
	for block := range slices.Chunk(dst, blockSize*stride) {
		count := len(block) / stride
		for position, value := range previous {
			readGroups(deltas[:], (count+groupSize-1)/groupSize, body)
			for i, delta := range deltas[:count] {
				value += unzigzag(delta)
				block[i*stride+position] = value
			}
		}
		previous = block[len(block)-stride:]
	}
}

// readGroups reads two bits a group, which say how wide its deltas are, and then the groups.
func readGroups(deltas []byte, groups int, body *stream) {
	header := body.take((groups + 3) / 4)
	for i := range groups {
		group := deltas[i*groupSize:][:groupSize]
		switch header[i/4] >> (i % 4 * 2) & 3 {
		case 0:
			clear(group)
		case 1:
			readPacked(group, 2, body)
		case 2:
			readPacked(group, 4, body)
		default:
			copy(group, body.take(groupSize))
		}
	}
}

// readPacked reads deltas of a few bits each, highest first. All ones means that a whole byte follows.
func readPacked(group []byte, bits int, body *stream) {
	packed := body.take(groupSize * bits / 8)
	sentinel := byte(1)<<bits - 1
	for i := range group {
		group[i] = packed[i*bits/8] >> (8 - bits - i*bits%8) & sentinel
		if group[i] == sentinel {
			group[i] = body.byte()
		}
	}
}
