package interpreter

import (
	"math"
	"slices"

	"github.com/facet3d/facet/internal/kagec"
	"github.com/facet3d/facet/internal/lane"
)

// A Column is one number for each pixel of a group of packets. A packet is 4×2 pixels, whose upper row is
// in the first four lanes.
type Column = [32]lane.Float

// A block is the packets that the kernel takes in one turn of its loop. It holds integers and masks as
// their bits.
type block = [blockPackets]lane.Float

const (
	blockPackets = 4
	columnBlocks = len(Column{}) / blockPackets
)

// A Texture is what a program samples.
type Texture interface {
	// Sample returns red, green, blue and alpha for the packets that are being run. It may change u and v.
	Sample(u, v *Column) [4]*Column
}

// A Machine is one goroutine's memory for running programs. Its zero value is ready for use.
type Machine struct {
	program  *Program
	uniforms []int32
	values   []int32 // Of the prologue.
	memory   []block

	u, v  Column
	texel [4]*Column
}

// Reserve makes room for a program, so that loading and running it allocate nothing.
func (m *Machine) Reserve(p *Program) {
	m.uniforms = slices.Grow(m.uniforms[:0], p.uniforms)[:p.uniforms]
	m.values = slices.Grow(m.values[:0], len(p.prologue))[:len(p.prologue)]
	m.memory = slices.Grow(m.memory[:0], p.blocks)[:p.blocks]
}

// Load chooses the program to run, and does its operations that are the same for all pixels. It asks for the
// bits of each uniform that the program reads, which are zero until then.
func (m *Machine) Load(p *Program, uniform func(name string, bits []int32)) {
	m.program = p
	m.Reserve(p)
	clear(m.uniforms)
	for _, v := range p.variables {
		uniform(v.Name, m.uniforms[v.First:][:v.Length])
	}
	for i := range p.prologue {
		if in := &p.prologue[i]; in.Op == kagec.Uniform {
			m.values[i] = m.uniforms[in.Imm]
		} else {
			m.values[i] = in.Evaluate([3]int32{m.values[in.Args[0]], m.values[in.Args[1]], m.values[in.Args[2]]})
		}
	}
	for _, b := range p.broadcasts {
		packet := lane.Splat(math.Float32frombits(uint32(m.values[b.value])))
		for i := range blockPackets {
			m.memory[b.to][i] = packet
		}
	}
}

// Run runs the program on the first packets of some columns, one for each component of its parameters and
// of its results. A column may be among both. Up to three more packets of the results may change.
func (m *Machine) Run(packets int, args, results []*Column, texture Texture) {
	p := m.program
	blocks := (packets + blockPackets - 1) / blockPackets
	for _, param := range p.params {
		m.store(param.to, args[param.index], blocks)
	}
	for i := range p.stages {
		stage := &p.stages[i]
		if len(stage.steps) > 0 {
			execute(stage.steps, m.memory, blocks)
		}
		if stage.sample {
			m.fetch(&m.u, stage.special.args[0], blocks)
			m.fetch(&m.v, stage.special.args[1], blocks)
			m.texel = texture.Sample(&m.u, &m.v)
		}
		switch s := &stage.special; kagec.Op(s.op) {
		case kagec.Texture:
			m.store(s.to, m.texel[s.imm], blocks)
		case kagec.Dfdx, kagec.Dfdy:
			m.differentiate(s, blocks)
		}
	}
	for i, result := range p.results {
		m.fetch(results[i], result, blocks)
	}
}

func (m *Machine) store(to int32, src *Column, blocks int) {
	for i := range blocks {
		m.memory[int(to)+i] = block(src[i*blockPackets:])
	}
}

func (m *Machine) fetch(dst *Column, from operand, blocks int) {
	for i := range int32(blocks) {
		*(*block)(dst[i*blockPackets:]) = m.memory[from.at+i&from.mask]
	}
}

// differentiate takes differences within each 2×2 quad, as a GPU does.
func (m *Machine) differentiate(s *step, blocks int) {
	for i := range int32(blocks) {
		src, dst := &m.memory[s.args[0].at+i], &m.memory[s.to+i]
		for k := range src {
			if p := &src[k]; kagec.Op(s.op) == kagec.Dfdx {
				a, b, c, d := p[1]-p[0], p[3]-p[2], p[5]-p[4], p[7]-p[6]
				dst[k] = lane.Float{a, a, b, b, c, c, d, d}
			} else {
				a, b, c, d := p[4]-p[0], p[5]-p[1], p[6]-p[2], p[7]-p[3]
				dst[k] = lane.Float{a, b, c, d, a, b, c, d}
			}
		}
	}
}
