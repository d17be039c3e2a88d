package postfx

import (
	"math"

	"github.com/facet3d/facet/internal/interpreter"
	"github.com/facet3d/facet/internal/lane"
	"github.com/facet3d/facet/internal/usershader"
)

// A userStage runs a user's effect. The interpreter takes packets of 4×2 pixels, so it does two rows at a time.
type userStage struct {
	*Processor
	machine      interpreter.Machine
	x, y         interpreter.Column
	color, texel [4]interpreter.Column
	shaded       rowPair
	packets      int
}

const packetWidth = lane.Count / 2

// A rowPair is the pixels of a column of packets.
type rowPair [2][len(interpreter.Column{}) / 2]lane.Int

func (s *userStage) load(p *Processor) {
	s.Processor = p
	s.machine.Load(p.pass.Shader.Program, s.uniform)
}

func (s *userStage) uniform(name string, bits []int32) {
	if size := s.pass.Dst.Size; name == "PictureExtent" {
		bits[0], bits[1] = int32(math.Float32bits(float32(size.X))), int32(math.Float32bits(float32(size.Y)))
	}
	s.pass.Uniforms.Read(name, bits)
}

// shadeRows fills the rows from y on.
func (s *userStage) shadeRows(rows *[2][]lane.Int, y int) {
	const vectors = len(s.x) / 2
	for first := 0; first < len(rows[0]); first += vectors {
		s.packets = 2 * min(vectors, len(rows[0])-first)
		locatePackets(&s.x, &s.y, first*lane.Count, y)
		s.machine.Run(s.packets, []*interpreter.Column{&s.x, &s.y}, []*interpreter.Column{&s.color[0], &s.color[1], &s.color[2], &s.color[3]}, s)
		storePackets(&s.shaded, &s.color)
		copy(rows[0][first:], s.shaded[0][:])
		copy(rows[1][first:], s.shaded[1][:])
	}
}

// Sample reads one of the images, which stand one below another for the program.
func (s *userStage) Sample(u, v *interpreter.Column) [4]*interpreter.Column {
	which := int(v[0][0]) / usershader.EffectImageStride
	pixels := [...][]uint8{s.picture, s.side, bytesOf(s.depth)}[which]
	r := row{picture: extentOf(s.pass.Dst), amount: s.far}
	fetch(&s.texel, u[:s.packets], v, pixels, &r, which*usershader.EffectImageStride, which == 2)
	return [...]*interpreter.Column{&s.texel[0], &s.texel[1], &s.texel[2], &s.texel[3]}
}

//lane:kernel
func locatePacketsKernel(xs, ys *interpreter.Column, left, top int) {
	for i := range xs[:] {
		xs[i] = lane.Indices().Keep(packetWidth - 1).Plus(int32(left + i*packetWidth)).Float()
		ys[i] = lane.Indices().Shr(2).Plus(int32(top)).Float()
	}
}

// fetchKernel reads an image that starts at some row. Depths go to the first channel, and are at most the row's amount.
//
//lane:kernel
func fetchKernel(channels *[4]interpreter.Column, u []lane.Float, v *interpreter.Column, pixels []uint8, settings *row, top int, depth bool) {
	r := *settings
	for i := range u {
		texels := r.picture.at(pixels, pointOf(lane.Vec2{X: u[i], Y: v[i].Sub(splat(top))}))
		if depth {
			channels[0][i] = texels.AsFloat().Min(lane.Splat(r.amount))
		} else {
			c := texels.Color()
			channels[0][i], channels[1][i], channels[2][i], channels[3][i] = c.X, c.Y, c.Z, c.W
		}
	}
}

//lane:kernel
func storePacketsKernel(dst *rowPair, color *[4]interpreter.Column) {
	for i := range dst[0][:] {
		for half := range 2 {
			k := 2*i + half
			packet := lane.Vec4{X: color[0][k], Y: color[1][k], Z: color[2][k], W: color[3][k]}.PackColor()
			packet.StoreHalves((*[packetWidth]int32)(dst[0][i][half*packetWidth:]), (*[packetWidth]int32)(dst[1][i][half*packetWidth:]))
		}
	}
}
