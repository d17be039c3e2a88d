package main

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A target is an instruction set. It is mostly a table of templates, one for each operation, in which
//
//	{d}        is the result's register
//	{a} {b} {c} are operands in registers
//	[a]        is one that may be in memory or a constant too
//	<a>        is one in a register, or a constant
//	@a@        is one that must be in memory
//	{i} {j}    are the instruction's imm and extra
//	;          parts lines
//
// A template reads all its operands before it writes the result, which may be in the register of one.
type target struct {
	arch       string
	constraint string // Of the files that use it.
	width      int    // Lanes to a register.
	registers  [2]int // By class, without those that the templates keep for scratch.
	templates  map[op]string

	indexShift      int64 // The most by which an index can be shifted as it is added to a pointer.
	inlineConstants bool  // They are never worth a register.

	// special returns the template of a step that needs more than the table gives, or "".
	special func(w *assembler, s *step) string

	// operand spells a location, as the result or not.
	operand func(w *assembler, l location, result bool) string

	// prologue returns the size of the stack frame, and the template of the first lines.
	prologue func(slots int) (frameSize int, template string)
}

// A form is where an instruction can take an operand from.
type form uint8

const (
	registerOnly form = iota
	anywhere
	immediate
	memoryOnly
)

func (t *target) operandForm(in *instr, i int) form {
	template := t.templates[in.op]
	letter := string(rune('a' + i))
	switch {
	case in.op == opCopy || strings.Contains(template, "["+letter+"]"):
		return anywhere
	case strings.Contains(template, "<"+letter+">"):
		return immediate
	case strings.Contains(template, "@"+letter+"@"):
		return memoryOnly
	}
	return registerOnly
}

// An assembler writes a package's kernels for one target, in Go's assembly language.
type assembler struct {
	*target
	text      strings.Builder
	constants [][8]uint32 // The pool, for a target that has one.

	labels int
	open   []int // The label numbers of the brackets that are open.
	inElse map[int]bool
	tests  map[int]*step // By loop: its test, if that is the first thing in it.
}

var placeholder = regexp.MustCompile(`\{[a-dijL]\}|\[[a-c]\]|<[a-c]>|@[a-c]@`)

func (w *assembler) addKernel(k kernel) {
	if w.width == 4 {
		k.code = split(k.code, w.target)
	}
	steps, slots := allocate(k.code, w.target)
	frameSize, prologue := w.prologue(slots)
	fmt.Fprintf(&w.text, "\nTEXT ·%sSIMD(SB), 0, $%d-%d\n", k.name, frameSize, k.code[len(k.code)-1].extra)
	w.writeLines(prologue)
	w.labels = 0
	w.inElse = map[int]bool{}
	w.tests = map[int]*step{}
	for i := range steps {
		if steps[i].op == opLoop && steps[i+1].op == opWhile {
			w.tests[w.labels+1] = &steps[i+1]
		}
		if s := &steps[i]; s.op != opCopy || s.dst.storage != s.from[0].storage || s.dst.index != s.from[0].index {
			w.addStep(s)
		}
	}
}

func (w *assembler) addStep(s *step) {
	if s.op == opIf || s.op == opLoop {
		w.labels++
		w.open = append(w.open, w.labels)
	}
	template := w.special(w, s)
	if template == "" {
		template = w.templates[s.op]
	}
	if template == "" {
		fail("%s has no template for %s", w.arch, s.op)
	}
	w.writeLines(w.filled(template, s))
	switch s.op {
	case opElse:
		w.inElse[w.label()] = true
	case opEndIf, opEndLoop:
		w.open = w.open[:len(w.open)-1]
	}
}

// label returns the number of the innermost branch or loop, which a template has as {L}.
func (w *assembler) label() int { return w.open[len(w.open)-1] }

func (w *assembler) filled(template string, s *step) string {
	return placeholder.ReplaceAllStringFunc(template, func(p string) string { return w.expand(s, p[1]) })
}

func (w *assembler) expand(s *step, letter byte) string {
	switch letter {
	case 'd':
		return w.operand(w, s.dst, true)
	case 'i':
		return strconv.FormatInt(s.imm, 10)
	case 'j':
		return strconv.FormatInt(s.extra, 10)
	case 'L':
		return strconv.Itoa(w.label())
	}
	return w.operand(w, s.from[letter-'a'], false)
}

func (w *assembler) writeLines(lines string) {
	for line := range strings.SplitSeq(lines, ";") {
		if line = strings.TrimSpace(line); strings.HasSuffix(line, ":") {
			fmt.Fprintln(&w.text, line)
		} else if line != "" {
			fmt.Fprintln(&w.text, "\t"+line)
		}
	}
}

// jumps names the instructions that jump if a comparison fails, and if it holds.
type jumps map[comparison][2]string

// labelledBracket returns the template of a bracket on a target with jumps, or "" for any other step. A loop that starts
// with its test has a copy of that at its end, which saves a jump (loop inversion).
func (w *assembler) labelledBracket(s *step, jump jumps) string {
	switch o := s.op; {
	case o == opWhile && w.tests[w.label()] == s:
		return w.templates[o] + ";" + jump[s.condition][0] + " skip{L}; body{L}:"
	case o == opIf || o == opWhile:
		return w.templates[o] + ";" + jump[s.condition][0] + " skip{L}"
	case o == opElse:
		return "JMP end{L}; skip{L}:"
	case o == opEndIf && w.inElse[w.label()]:
		return "end{L}:"
	case o == opEndIf:
		return "skip{L}:"
	case o == opLoop:
		return "loop{L}:"
	case o == opEndLoop && w.tests[w.label()] != nil:
		test := w.tests[w.label()]
		return w.filled(w.templates[opWhile], test) + ";" + jump[test.condition][1] + " body{L}; skip{L}:"
	case o == opEndLoop:
		return "JMP loop{L}; skip{L}:"
	}
	return ""
}

// halves returns a vector constant's first 128 bits as two signed numbers.
func halves(bits [8]uint32) (low, high int64) {
	return int64(bits[0]) | int64(bits[1])<<32, int64(bits[2]) | int64(bits[3])<<32
}
