package kagec

import "slices"

// prune returns the program of those instructions that the results depend on.
func prune(code []Instruction, results []Ref) *Program {
	live := make([]bool, len(code))
	for _, result := range results {
		live[result] = true
	}
	for i, in := range slices.Backward(code) {
		for _, arg := range in.Operands() {
			live[arg] = live[arg] || live[i]
		}
	}

	p := &Program{}
	moved := make([]Ref, len(code))
	for i, in := range code {
		if !live[i] {
			continue
		}
		for j, arg := range in.Operands() {
			in.Args[j] = moved[arg]
		}
		moved[i] = Ref(len(p.Code))
		p.Code = append(p.Code, in)
	}
	for _, result := range results {
		p.Results = append(p.Results, moved[result])
	}
	return p
}
