// Prints what go/types binds each call to, in the module of the working directory.
package main

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

var (
	files    = token.NewFileSet()
	standard = importer.ForCompiler(files, "source", nil)
	imported = map[string]*types.Package{}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A module imports its own packages and the standard library. Other modules are left unread.
type module struct{ path string }

func (m module) Import(path string) (*types.Package, error) {
	if folder, isOwn := strings.CutPrefix(path+"/", m.path+"/"); isOwn {
		folder = filepath.Clean(folder)
		if imported[folder] == nil {
			imported[folder], _ = m.check(folder, must(build.ImportDir(folder, 0)).GoFiles, nil)
		}
		return imported[folder], nil
	}
	if host, _, _ := strings.Cut(path, "/"); strings.Contains(host, ".") {
		return nil, fs.ErrNotExist
	}
	return standard.Import(path)
}

func (m module) check(folder string, names []string, info *types.Info) (*types.Package, []*ast.File) {
	var trees []*ast.File
	for _, name := range names {
		trees = append(trees, must(parser.ParseFile(files, filepath.Join(folder, name), nil, 0)))
	}
	// What the unread modules cause is expected, and leaves some calls unbound.
	config := types.Config{Importer: m, Error: func(error) {}}
	checked, _ := config.Check(filepath.Join(m.path, folder), files, trees, info)
	return checked, trees
}

// report prints the row of one callee, or of the type of a composite literal.
func report(callee ast.Expr, info *types.Info) {
	switch callee := ast.Unparen(callee).(type) {
	case *ast.Ident:
		row(callee, verdict(info.Uses[callee]))
	case *ast.SelectorExpr:
		left, _ := callee.X.(*ast.Ident)
		if _, isPackage := info.Uses[left].(*types.PkgName); isPackage && info.Uses[callee.Sel] == nil {
			row(callee.Sel, "library")
		} else {
			report(callee.Sel, info)
		}
	case *ast.IndexExpr:
		report(callee.X, info)
	case *ast.IndexListExpr:
		report(callee.X, info)
	}
}

func verdict(target types.Object) string {
	switch target.(type) {
	case nil:
		return "unbound"
	case *types.Var:
		return "value"
	}
	at := files.Position(target.Pos())
	if !filepath.IsLocal(at.Filename) {
		return "library"
	}
	return fmt.Sprintf("declared\t%s:%d:%s", at.Filename, at.Line, target.Name())
}

func row(name *ast.Ident, verdict string) {
	at := files.Position(name.Pos())
	fmt.Printf("%s\t%d\t%s\t%s\n", at.Filename, at.Line, name.Name, verdict)
}

func (m module) reportPackage(folder string, names []string) {
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	_, trees := m.check(folder, names, info)
	for _, tree := range trees {
		for node := range ast.Preorder(tree) {
			switch node := node.(type) {
			case *ast.CallExpr:
				report(node.Fun, info)
			case *ast.CompositeLit:
				report(node.Type, info)
			}
		}
	}
}

func main() {
	build.Default.CgoEnabled = false
	fmt.Println("go/types", strings.TrimPrefix(runtime.Version(), "go"))
	declared := regexp.MustCompile(`(?m)^module (\S+)`).FindSubmatch(must(os.ReadFile("go.mod")))
	m := module{string(declared[1])}
	must(0, filepath.WalkDir(".", func(folder string, entry fs.DirEntry, err error) error {
		if found, notGo := build.ImportDir(folder, 0); entry.IsDir() && notGo == nil {
			m.reportPackage(folder, slices.Concat(found.GoFiles, found.TestGoFiles))
			m.reportPackage(folder, found.XTestGoFiles)
		}
		return err
	}))
}
