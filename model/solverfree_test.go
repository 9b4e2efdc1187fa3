package model

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Declarations are named as go/types prints them, less "unmask/model/", brackets and stars: "sokoban.Board.Rows".
var (
	// solverFree is the code that draws raw boards or trains the network.
	solverFree = []string{
		`^diffusion\.`, `^nn/nets\.`,
		`^sokoban/generate/boxoban/internal/network\.`,
		`^sokoban/generate/boxoban/training\.`,
		`^sokoban/generate/boxoban\.job\.draw$`,
	}
	// measuring scores samples between steps, and feeds nothing back.
	measuring = regexp.MustCompile(`\.task\.Evaluate$`)
	// Of Sokoban's rules they may use tiles and geometry alone: no move, and no test of what can be reached.
	boardFiles = []string{"board.go", "text.go", "symmetry.go"}
	geometry   = regexp.MustCompile(`^sokoban\.(Board\.(Cell|Cells|Centred|Crop|Neighbour|Point|Rect|Touches)|Direction|Left|Up|Right|Down)$`)
	// The search stops at the reading of a corpus, which finds each level's outline, and at
	// the type in which the verdict on a finished board is later stored.
	stops = regexp.MustCompile(`^(sokoban/corpus\.loader\.load|sokoban/generate/sample\.Sample)$`)
)

func TestRawSamplersAndTrainingCannotReachTheSolver(t *testing.T) {
	code := declarations(t)
	for _, pattern := range solverFree {
		roots := slices.DeleteFunc(matching(code, pattern), measuring.MatchString)
		if len(roots) == 0 {
			t.Errorf("nothing is named %s: if that code has moved, say where in solverFree", pattern)
		}
		for _, path := range pathsToSolver(code, roots) {
			t.Errorf("solver-free code uses %s", path)
		}
	}
	if len(pathsToSolver(code, matching(code, `^sokoban/generate/boxoban\.Generator\.Run$`))) == 0 {
		t.Error("the search is blind: it does not see that verified generation uses the solver")
	}
}

type declaration struct {
	file string
	uses []string
}

func matching(code map[string]declaration, pattern string) []string {
	re := regexp.MustCompile(pattern)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(code)), func(name string) bool { return !re.MatchString(name) })
}

func pathsToSolver(code map[string]declaration, queue []string) (found []string) {
	paths := map[string]string{}
	for _, root := range queue {
		paths[root] = root
	}
	for ; len(queue) > 0; queue = queue[1:] {
		name := queue[0]
		rule := strings.HasPrefix(name, "sokoban.") && !slices.Contains(boardFiles, code[name].file) && !geometry.MatchString(name)
		if rule || strings.HasPrefix(name, "sokoban/solver.") || strings.HasPrefix(name, "sokoban/depth.") {
			found = append(found, paths[name])
			continue
		}
		for _, next := range code[name].uses {
			if _, ours := code[next]; ours && paths[next] == "" && !stops.MatchString(next) {
				paths[next], queue = paths[name]+" → "+next, append(queue, next)
			}
		}
	}
	return found
}

var decoration = regexp.MustCompile(`unmask/model/|\[.*\]|[(*)]`)

// nameOf is empty for fields and local names.
func nameOf(o types.Object) string {
	if f, ok := o.(*types.Func); ok {
		return decoration.ReplaceAllString(f.FullName(), "")
	}
	if o == nil || o.Pkg() == nil || o.Parent() != o.Pkg().Scope() {
		return ""
	}
	return decoration.ReplaceAllString(o.Pkg().Path()+"."+o.Name(), "")
}

// declarations type-checks the packages of model, and lists what each declaration mentions.
func declarations(t *testing.T) map[string]declaration {
	list := exec.Command("go", "list", "-export", "-deps", "-json=ImportPath,Dir,GoFiles,Export", "./...")
	list.Stderr = os.Stderr
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	fset, exports, code := token.NewFileSet(), map[string]string{}, map[string]declaration{}
	config := types.Config{Importer: importer.ForCompiler(fset, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })}
	for packages := json.NewDecoder(bytes.NewReader(out)); packages.More(); {
		var p struct {
			ImportPath, Dir, Export string
			GoFiles                 []string
		}
		if err := packages.Decode(&p); err != nil {
			t.Fatal(err)
		}
		if exports[p.ImportPath] = p.Export; !strings.HasPrefix(p.ImportPath, "unmask/model/") {
			continue
		}
		files := make([]*ast.File, len(p.GoFiles))
		for i, name := range p.GoFiles {
			if files[i], err = parser.ParseFile(fset, filepath.Join(p.Dir, name), nil, 0); err != nil {
				t.Fatal(err)
			}
		}
		info := &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
		if _, err := config.Check(p.ImportPath, fset, files, info); err != nil {
			t.Fatal(err)
		}
		for i, file := range files {
			for _, d := range file.Decls {
				defined, uses := mentions(d, info)
				for _, name := range defined {
					code[name] = declaration{p.GoFiles[i], append(code[name].uses, uses...)}
				}
			}
		}
	}
	return code
}

func mentions(d ast.Decl, info *types.Info) (defined, uses []string) {
	for node := range ast.Preorder(d) {
		if id, ok := node.(*ast.Ident); ok {
			if name := nameOf(info.Defs[id]); name != "" {
				defined = append(defined, name)
			}
			uses = append(uses, nameOf(info.Uses[id]))
		}
	}
	return defined, uses
}
