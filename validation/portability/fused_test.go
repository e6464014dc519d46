package portability

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const (
	module = "github.com/jostle/jostle"
	root   = "../.."

	// Scalar and vector forms on amd64 (VFMADD231SD, VFNMSUB132PD) and arm64 (FMSUBD, VFMLA, FMLA).
	fusedOpcode = `\b(V?FN?M(?:ADD|SUB)\w*|V?FML[AS]\w*)\b`
)

var (
	fusedInListing = regexp.MustCompile(`\((.+:\d+)\)\t` + fusedOpcode)
	fusedInSource  = regexp.MustCompile(fusedOpcode)

	// Printing, drawing and checking do not feed back into a simulation.
	exempt = regexp.MustCompile(`^` + regexp.QuoteMeta(module) + `/(cmd|picture|viewer|validation/(portability|plot))(/|$)`)

	fusingTargets = []target{
		{"arm64", []string{"GOARCH=arm64"}},
		{"amd64v3", []string{"GOARCH=amd64", "GOAMD64=v3"}},
	}
)

type target struct {
	name string
	env  []string
}

func TestCompiledCodeIsNotFused(t *testing.T) {
	if testing.Short() {
		t.Skip("cross-compiles the module")
	}
	// The test cache does not see what a child process reads. Walking the tree here makes any
	// edit run this test again.
	assemblyFiles(t)

	listed, _ := goTool(t, nil, "list", "-f", "{{if .GoFiles}}{{.ImportPath}}{{end}}", "./...")
	packages := slices.DeleteFunc(strings.Fields(listed), exempt.MatchString)
	if !slices.Contains(packages, module+"/geom") {
		t.Fatalf("geom is not among the packages to check: %v", packages)
	}
	for _, target := range fusingTargets {
		t.Run(target.name, func(t *testing.T) {
			for _, place := range compileAndScan(t, target, packages...) {
				t.Errorf("%s: wrap the product as float64(a*b)", place)
			}
		})
	}
}

func TestCompiledScanTellsFusedFromRounded(t *testing.T) {
	if testing.Short() {
		t.Skip("cross-compiles")
	}
	const controls = "./validation/portability/testdata/"
	for _, target := range fusingTargets {
		found := compileAndScan(t, target, controls+"fused", controls+"rounded")
		if len(found) != 1 || !strings.Contains(found[0], "fused.go:4: ") {
			t.Errorf("%s: found %q, want only fused.go:4", target.name, found)
		}
	}
}

func TestAssemblyIsNotFused(t *testing.T) {
	for _, path := range assemblyFiles(t) {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, place := range scanAssembly(path, string(source)) {
			t.Error(place)
		}
	}
}

func TestAssemblyScanTellsFusedFromRounded(t *testing.T) {
	const source = `VMULPD Y0, Y1, Y2 // not VFMADD231PD
VFMADD231PD Y0, Y1, Y2
VADDPD Y0, Y1, Y2; VFNMSUB132SD X0, X1, X2
VFMLA V0.D2, V1.D2, V2.D2
MADD R0, R1, R2, R3
WORD $0x6e62dc20 // fmul v0.2d, v1.2d, v2.2d
WORD $0x4e62cc20 // fmla v0.2d, v1.2d, v2.2d`
	want := []string{"k.s:2: VFMADD231PD", "k.s:3: VFNMSUB132SD", "k.s:4: VFMLA", "k.s:7: FMLA"}
	if got := scanAssembly("k.s", source); !slices.Equal(got, want) {
		t.Errorf("found %q, want %q", got, want)
	}
}

// compileAndScan returns "file:line: opcode" for each fused instruction in the packages.
func compileAndScan(t *testing.T, target target, packages ...string) []string {
	t.Helper()
	env := append([]string{"GOOS=linux", "CGO_ENABLED=0"}, target.env...)
	_, listing := goTool(t, env, append([]string{"build", "-gcflags=-S"}, packages...)...)
	if !strings.Contains(listing, "STEXT") {
		t.Fatal("the compiler printed no listing")
	}
	var found []string
	for line := range strings.Lines(listing) {
		if !strings.Contains(line, "FM") && !strings.Contains(line, "FNM") {
			continue // Far cheaper than the pattern, on a listing of megabytes.
		}
		if match := fusedInListing.FindStringSubmatch(line); match != nil {
			found = append(found, match[1]+": "+match[2])
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// scanAssembly returns "file:line: opcode" for each fused instruction in an assembly source. An instruction
// that is written as a word has its text in the comment, which the tests of tools/kernelgen hold to the word.
func scanAssembly(path, source string) []string {
	var found []string
	for i, line := range strings.Split(source, "\n") {
		code, comment, _ := strings.Cut(line, "//")
		if strings.Contains(code, "WORD") {
			code = strings.ToUpper(comment)
		}
		if opcode := fusedInSource.FindString(code); opcode != "" {
			found = append(found, fmt.Sprintf("%s:%d: %s", path, i+1, opcode))
		}
	}
	return found
}

func assemblyFiles(t *testing.T) []string {
	t.Helper()
	var paths []string
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == ".git":
			return fs.SkipDir
		case filepath.Ext(path) == ".s":
			paths = append(paths, path)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

// goTool runs the go command at the module's root.
func goTool(t *testing.T, env []string, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errOut bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir, cmd.Env = root, append(os.Environ(), env...)
	cmd.Stdout, cmd.Stderr = &out, &errOut
	if err := cmd.Run(); err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, withoutListing(errOut.String()))
	}
	return out.String(), errOut.String()
}

// withoutListing leaves the compiler's complaints.
func withoutListing(output string) string {
	return strings.Join(slices.DeleteFunc(strings.Split(output, "\n"), func(line string) bool {
		return strings.HasPrefix(line, "\t") || strings.Contains(line, " size=")
	}), "\n")
}
