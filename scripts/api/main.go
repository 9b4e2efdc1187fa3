// Api writes what other programs can use of a module, as export data for apidiff.
//
//	api MODULE-FOLDER >FILE
//
// apidiff knows another package's type by its name alone: it would miss a method
// lost from an internal type that a public function returns, and object when that
// type is renamed. So the module is written as one package, in which internal
// types are unexported. apidiff pairs those by where they appear, whatever they
// are called, and compares their fields and methods.
package main

import (
	"fmt"
	"go/token"
	"go/types"
	"io"
	"log"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: api MODULE-FOLDER >FILE")
	}
	if err := write(os.Stdout, os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func write(w io.Writer, dir string) error {
	all, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.NeedName | packages.NeedModule}, "./...")
	if err != nil {
		return err
	}
	var paths []string
	for _, p := range all {
		if p.Name != "main" && !internal(p.PkgPath) {
			paths = append(paths, p.PkgPath)
		}
	}
	if len(paths) == 0 {
		return fmt.Errorf("%s has no public package", dir)
	}
	public, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.NeedName | packages.NeedTypes}, paths...)
	if err != nil {
		return err
	}
	if packages.PrintErrors(public) > 0 {
		return fmt.Errorf("%s does not compile", dir)
	}
	m := &merger{types.NewPackage(all[0].Module.Path, "api"), map[string]*types.Named{}, map[*types.TypeParam]*types.TypeParam{}}
	for _, p := range public {
		for _, name := range p.Types.Scope().Names() {
			if token.IsExported(name) {
				m.add(p.Types.Scope().Lookup(name))
			}
		}
	}
	if _, err := fmt.Fprintln(w, m.pkg.Path()); err != nil {
		return err
	}
	// With no files in the set, no path of this machine is written.
	return gcexportdata.Write(w, token.NewFileSet(), m.pkg)
}

func internal(path string) bool { return slices.Contains(strings.Split(path, "/"), "internal") }
