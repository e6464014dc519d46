package main

import (
	"encoding/json"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
)

const modulePath = "github.com/jostle/jostle"

// module is the module as the compiler sees it.
type module struct {
	importer types.Importer
	public   []*types.Package // those that an outside program can import
	folders  []string         // of those
}

func loadModule() (module, error) {
	all, err := goList(modulePath + "/...")
	if err != nil {
		return module{}, err
	}
	var m module
	var paths []string
	for _, pkg := range all {
		if pkg.Name != "main" && len(pkg.GoFiles) > 0 && !isInternal(pkg.ImportPath) {
			paths, m.folders = append(paths, pkg.ImportPath), append(m.folders, pkg.Dir)
		}
	}
	compiled, err := goList(append([]string{"-export", "-deps"}, paths...)...)
	if err != nil {
		return module{}, err
	}
	exports := make(map[string]string)
	for _, pkg := range compiled {
		exports[pkg.ImportPath] = pkg.Export
	}
	m.importer = importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(exports[path])
	})
	for _, path := range paths {
		pkg, err := m.importer.Import(path)
		if err != nil {
			return module{}, err
		}
		m.public = append(m.public, pkg)
	}
	return m, nil
}

func isInternal(path string) bool { return slices.Contains(strings.Split(path, "/"), "internal") }

func shortPath(pkg *types.Package) string { return strings.TrimPrefix(pkg.Path(), modulePath+"/") }

type listedPackage struct {
	ImportPath, Name, Dir, Export string
	GoFiles                       []string
}

func goList(args ...string) ([]listedPackage, error) {
	text, err := output(nil, "go", append([]string{"list", "-json=ImportPath,Name,Dir,Export,GoFiles"}, args...)...)
	if err != nil {
		return nil, err
	}
	var packages []listedPackage
	for decoder := json.NewDecoder(strings.NewReader(text)); decoder.More(); {
		var pkg listedPackage
		if err := decoder.Decode(&pkg); err != nil {
			return nil, err
		}
		packages = append(packages, pkg)
	}
	return packages, nil
}

// output runs a program, with more variables in its environment, and returns what it prints.
func output(env []string, program string, args ...string) (string, error) {
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	text, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", cmd, err)
	}
	return string(text), nil
}
