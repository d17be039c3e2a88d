package facet

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"testing"
)

// go doc hides an unexported embedded struct, and with it a Node inside that. It shows an interface's
// methods with only the comments that they have there.
func TestGoDocShowsEveryKindsNodeAndExplainsEveryInterfaceMethod(t *testing.T) {
	for _, k := range everyKind() {
		kind := reflect.TypeOf(k).Elem()
		if field, _ := kind.FieldByName("Node"); kind.Name() != "Node" && len(field.Index) != 1 {
			t.Errorf("%v does not embed Node directly", kind)
		}
	}
	files, _ := filepath.Glob("*.go")
	for _, name := range files {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.TypeSpec); ok && spec.Name.IsExported() {
				wantCommentedMethods(t, spec)
			}
		}
	}
}

func wantCommentedMethods(t *testing.T, spec *ast.TypeSpec) {
	t.Helper()
	if declared, ok := spec.Type.(*ast.InterfaceType); ok {
		for _, m := range declared.Methods.List {
			if len(m.Names) > 0 && m.Names[0].IsExported() && m.Doc == nil && m.Comment == nil {
				t.Errorf("%s.%s has no comment", spec.Name, m.Names[0])
			}
		}
	}
}
