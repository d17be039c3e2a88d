package facet

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// maxChainBytes limits an AnimChain file, both as it is and with its aliases written out.
const maxChainBytes = 4 << 20

// LoadAnimChainFile loads an [AnimChain] from a YAML file on disk. An error gives the line at fault.
// The names of clips are checked later, by [AnimationLayer.PlayChain], which gives the line too.
func LoadAnimChainFile(name string) (*AnimChain, error) {
	return openChain(name, func(name string) (fs.File, error) { return os.Open(name) })
}

// LoadAnimChainFileSystem is LoadAnimChainFile for a file system, such as an embed.FS.
func LoadAnimChainFileSystem(fsys fs.FS, name string) (*AnimChain, error) {
	return openChain(name, fsys.Open)
}

// LoadAnimChainData is LoadAnimChainFile for a reader.
func LoadAnimChainData(r io.Reader) (*AnimChain, error) { return readChain("AnimChain", r) }

func openChain(name string, open func(string) (fs.File, error)) (*AnimChain, error) {
	file, err := open(name)
	if err != nil {
		return nil, fmt.Errorf("facet: %w", err)
	}
	defer file.Close() //nolint:errcheck // It is only read.
	return readChain(name, file)
}

// includeLine matches a directive to Usagi's preprocessor, which is not YAML and means nothing here.
var includeLine = regexp.MustCompile(`(?m)(^|\r)[ \t]*<%[ \t]*include\b[^\r\n]*%>`)

func readChain(name string, source io.Reader) (*AnimChain, error) {
	chain := &AnimChain{file: name}
	text, err := io.ReadAll(io.LimitReader(source, maxChainBytes+1))
	if err != nil {
		return nil, fmt.Errorf("facet: %s: %w", name, err)
	}
	if len(text) > maxChainBytes {
		return nil, chain.fault(0, "the file is over the limit of %d MiB", maxChainBytes>>20)
	}
	if bytes.IndexByte(text, 0) >= 0 {
		return nil, chain.fault(0, "the file is UTF-16, or not text; save it as UTF-8")
	}
	var document yaml.Node
	text = includeLine.ReplaceAll(bytes.TrimPrefix(text, []byte("\ufeff")), []byte("$1"))
	if err := yaml.Load(text, &document); err != nil {
		if syntax := (*yaml.LoadError)(nil); errors.As(err, &syntax) {
			return nil, chain.fault(syntax.Mark.Line, "%s%s", syntax.Message, quoteLine(text, syntax.Mark.Line))
		}
		return nil, chain.fault(0, "%v", err)
	}
	r := chainReader{charting: charting{AnimChain: chain}, budget: maxChainBytes}
	for _, top := range document.Content {
		r.mapping(top, chainKeys{"AnimChain": r.chain})
	}
	if r.err == nil {
		_, r.err = chain.compile()
	}
	if r.err != nil {
		return nil, r.err
	}
	return chain, nil
}

// quoteLine shows a line with its tabs and no-break spaces spelled out, since an editor hides them.
func quoteLine(text []byte, number int) string {
	for line := range bytes.Lines(text) {
		number--
		if number == 0 {
			return fmt.Sprintf(", in %.80q", bytes.TrimRight(line, "\r\n"))
		}
	}
	return ""
}

// A chainReader fills a chain from YAML's tree. After a fault it reads nothing more.
type chainReader struct {
	charting
	budget int // The bytes that aliases may still expand to.
	merges int // How many "<<" keys it is inside.
}

// chainKeys say how to read the value of each key that a mapping may have.
type chainKeys map[string]func(value *yaml.Node)

func (r *chainReader) chain(n *yaml.Node) {
	r.entryLine = n.Line
	r.mapping(n, chainKeys{
		"entryState": r.name(&r.EntryState, &r.entryLine),
		"conditions": chainList(r, &r.Conditions, r.condition),
		"events":     chainList(r, &r.Events, r.event),
		"states":     chainList(r, &r.States, r.animState),
	})
}

func (r *chainReader) condition(n *yaml.Node) AnimCondition {
	c, _ := r.flag(n)
	return c
}

// need reads a transition's condition, where a missing value could as well mean true as false.
func (r *chainReader) need(n *yaml.Node) AnimCondition {
	c, valued := r.flag(n)
	if !valued {
		r.fail(c.line, "condition %q needs a value of true or false", c.Name)
	}
	return c
}

func (r *chainReader) flag(n *yaml.Node) (c AnimCondition, valued bool) {
	c.line = n.Line
	r.mapping(n, chainKeys{"name": r.name(&c.Name, &c.line), "value": func(n *yaml.Node) {
		valued = n.ShortTag() != "!!null"
		chainScalar(r, &c.Value, "true or false")(n)
	}})
	return c, valued
}

func (r *chainReader) event(n *yaml.Node) AnimEvent {
	e := AnimEvent{line: n.Line}
	r.mapping(n, chainKeys{"name": r.name(&e.Name, &e.line)})
	return e
}

func (r *chainReader) animState(n *yaml.Node) AnimState {
	s := AnimState{PlaybackSpeed: 1, line: n.Line}
	anim := chainKeys{
		"animName":      r.name(&s.AnimName, &s.animLine),
		"playbackSpeed": chainScalar(r, &s.PlaybackSpeed, "a number"),
		"finishMode":    func(n *yaml.Node) { s.FinishMode = r.finishMode(n) },
	}
	r.mapping(n, chainKeys{
		"stateName":   r.name(&s.Name, &s.line),
		"bHidden":     chainScalar(r, &s.Hidden, "true or false"),
		"anim":        func(n *yaml.Node) { r.mapping(n, anim) },
		"transitions": chainList(r, &s.Transitions, r.transition),
	})
	s.Still = s.PlaybackSpeed == 0
	return s
}

func (r *chainReader) finishMode(n *yaml.Node) FinishMode {
	var name string
	r.name(&name, new(int))(n)
	mode, ok := map[string]FinishMode{"": FinishModeAuto, "loop": FinishModeLoop, "pingPong": FinishModePingPong, "stop": FinishModeStop}[name]
	if !ok {
		r.fail(n.Line, "unknown finishMode %q; want loop, pingPong or stop", name)
	}
	return mode
}

func (r *chainReader) transition(n *yaml.Node) AnimTransition {
	t := AnimTransition{line: n.Line}
	r.mapping(n, chainKeys{
		"targetState": r.name(&t.TargetState, &t.line),
		"blendInTime": chainScalar(r, &t.BlendInTime, "a number of seconds"),
		"conditions":  chainList(r, &t.Conditions, r.need),
		"events":      chainList(r, &t.Events, r.event),
		"afterFinish": chainScalar(r, &t.AfterFinish, "true or false"),
	})
	return t
}

// open follows an alias and pays for the visit. It returns nil for an empty value, or after a fault.
func (r *chainReader) open(n *yaml.Node, kind yaml.Kind, want string) *yaml.Node {
	line := n.Line
	if n.Alias != nil {
		n = n.Alias
	}
	r.budget -= 2 + len(n.Value)
	if r.budget < 0 {
		r.fail(line, "aliases expand the file past the limit of %d MiB", maxChainBytes>>20)
	}
	if r.err != nil || n.ShortTag() == "!!null" {
		return nil
	}
	if n.Kind != kind {
		r.fail(line, "want %s", want)
		return nil
	}
	return n
}

func (r *chainReader) mapping(n *yaml.Node, keys chainKeys) {
	n = r.open(n, yaml.MappingNode, "keys and values")
	if n == nil {
		return
	}
	for i := 0; i+1 < len(n.Content); i += 2 { // What is merged comes first, so that the rest overrides it.
		if n.Content[i].Value == "<<" {
			r.merge(n.Content[i+1], keys)
		}
	}
	var seen []string
	for i := 0; i+1 < len(n.Content) && r.err == nil; i += 2 {
		var name string
		key := n.Content[i]
		r.name(&name, new(int))(key)
		switch read := keys[name]; {
		case slices.Contains(seen, name):
			r.fail(key.Line, "key %q is given twice", name)
		case read != nil:
			read(n.Content[i+1])
		case name != "<<":
			r.fail(key.Line, "unknown key %q; want %s", name, strings.Join(slices.Sorted(maps.Keys(keys)), ", "))
		}
		seen = append(seen, name)
	}
}

// merge reads the value of a "<<" key: a mapping, or a list of them in which the earlier ones win.
func (r *chainReader) merge(n *yaml.Node, keys chainKeys) {
	sources := []*yaml.Node{n}
	if n.Kind == yaml.SequenceNode {
		sources = n.Content
	}
	r.merges++
	if r.merges > 100 {
		r.fail(n.Line, "merges are more than 100 deep, or go round in a circle")
	}
	for i := len(sources) - 1; i >= 0 && r.err == nil; i-- {
		r.mapping(sources[i], keys)
	}
	r.merges--
}

// name takes a scalar as it is written, so that 001 and No are names like any other.
func (r *chainReader) name(dst *string, line *int) func(*yaml.Node) {
	return func(n *yaml.Node) {
		*line = n.Line
		n = r.open(n, yaml.ScalarNode, "a name")
		if n != nil {
			*dst = n.Value
		}
	}
}

func chainScalar[T bool | float32](r *chainReader, dst *T, want string) func(*yaml.Node) {
	return func(n *yaml.Node) {
		if value := r.open(n, yaml.ScalarNode, want); value != nil && value.Decode(dst) != nil {
			r.fail(n.Line, "want %s, without quotes, not %q", want, value.Value)
		}
	}
}

func chainList[T any](r *chainReader, dst *[]T, read func(*yaml.Node) T) func(*yaml.Node) {
	return func(n *yaml.Node) {
		*dst = nil
		n = r.open(n, yaml.SequenceNode, `a list, with "- " before each item`)
		for i := 0; n != nil && i < len(n.Content) && r.err == nil; i++ {
			*dst = append(*dst, read(n.Content[i]))
		}
	}
}
