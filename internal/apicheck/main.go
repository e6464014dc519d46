// Apicheck holds the public packages to the baselines in api/, or rewrites those. Run it through .ci/api.
//
// apidiff finds the changes and says which are incompatible. It knows nothing of engine-facing symbols,
// and does not tell iter.Seq[Body] from iter.Seq[Shape], so a listing of the promised symbols goes with
// its baselines: it picks the changes that matter, and is itself compared.
package main

import (
	"errors"
	"flag"
	"fmt"
	"go/types"
	"os"
	"path/filepath"
	"strings"
)

const (
	baselines   = "api"
	listingFile = baselines + "/promised.txt"
)

func main() {
	apidiff := flag.String("apidiff", "apidiff", "the `program` golang.org/x/exp/cmd/apidiff")
	write := flag.Bool("write", false, "rewrite the baselines")
	flag.Parse()
	if err := run(*apidiff, *write); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(apidiff string, write bool) error {
	source, err := loadModule()
	if err != nil {
		return err
	}
	promised, leaks := survey(source.public)
	switch {
	case len(leaks) > 0:
		return errors.New(strings.Join(leaks, "\n"))
	case write:
		return writeBaselines(apidiff, source.public, promised)
	}
	return check(apidiff, source.public, promised)
}

func baselineOf(pkg *types.Package) string {
	return filepath.Join(baselines, strings.ReplaceAll(shortPath(pkg), "/", "-")+".export")
}

func writeBaselines(apidiff string, public []*types.Package, promised listing) error {
	for _, pkg := range public {
		// Export data names the source files, which must not say where the checkout was.
		if _, err := output([]string{"GOFLAGS=-trimpath"}, apidiff, "-w", baselineOf(pkg), pkg.Path()); err != nil {
			return err
		}
	}
	return os.WriteFile(listingFile, []byte(promised.String()), 0o666)
}

func check(apidiff string, public []*types.Package, promised listing) error {
	text, err := os.ReadFile(listingFile)
	if err != nil {
		return err
	}
	before := parseListing(string(text))
	report := differences(before, promised)
	for _, pkg := range public {
		if _, err := os.Stat(baselineOf(pkg)); err != nil {
			report = append(report, fmt.Sprintf("package %s has no baseline", shortPath(pkg)))
			continue
		}
		changes, err := output(nil, apidiff, baselineOf(pkg), pkg.Path())
		if err != nil {
			return err
		}
		report = append(report, promisedChanges(changes, shortPath(pkg), before, promised)...)
	}
	if len(report) > 0 {
		return fmt.Errorf("%s\n\nThe API differs from its baselines. Undo what would break a program, "+
			"and record additions with .ci/api -write", strings.Join(report, "\n"))
	}
	return nil
}
