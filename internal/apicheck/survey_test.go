package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
)

var loadOnce = sync.OnceValues(loadModule)

func loaded(t *testing.T) module {
	t.Helper()
	if testing.Short() {
		t.Skip("compiles the public packages")
	}
	m, err := loadOnce()
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// surveySource surveys a package p of the given declarations.
func surveySource(t *testing.T, declarations string) (listing, []string) {
	t.Helper()
	files := token.NewFileSet()
	head := `package p; import ("iter"; "` + recordPath + `"); var (_ iter.Seq[int]; _ record.Engine);`
	file, err := parser.ParseFile(files, "p.go", head+declarations, 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := (&types.Config{Importer: loaded(t).importer}).Check(modulePath+"/p", files, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return survey([]*types.Package{pkg})
}

func TestInternalTypesAreGated(t *testing.T) {
	m := loaded(t)
	// The test cache does not see what the go command reads. This makes any edit run the test again.
	for _, folder := range m.folders {
		if _, err := os.ReadDir(folder); err != nil {
			t.Fatal(err)
		}
	}
	promised, leaks := survey(m.public)
	for _, leak := range leaks {
		t.Error(leak)
	}
	if got, want := promised["physics.World.Step"], "pointer method func(float64) error"; got != want {
		t.Errorf("World.Step is listed as %q, want %q", got, want)
	}
}

func TestEveryKindOfLeakIsFound(t *testing.T) {
	for _, declarations := range []string{
		`func F() (_ record.Row) { return }`,
		`func F() (_ record.Engine) { return }`,
		`func F(*record.Engine) {}`,
		`func F(...record.Engine) {}`,
		`func F(func(record.Engine)) {}`,
		`func F(iter.Seq[record.Row]) {}`,
		`func F[T ~int | record.Row]() {}`,
		`var V map[int][]chan [2]struct{ R record.Row }`,
		`var V func(record.Engine)`,
		`const C record.Row = 1`,
		`type T = record.Row`,
		`type T[_ any] = record.Row`,
		`type T []record.Row`,
		`type T struct{ F record.Row }`,
		`type T struct{ *inner }; type inner struct{ F record.Row }`,
		`type T struct{ inner }; type inner int; func (*inner) M(record.Row) {}`,
		`type T interface{ M() record.Row }`,
		`type row = record.Row; func F(row) {}`,
		`type T[_ record.EngineOnly] = hidden; type hidden int; func F() *hidden { return nil }`,
	} {
		if _, leaks := surveySource(t, declarations); len(leaks) == 0 {
			t.Errorf("no leak was found in: %s", declarations)
		}
	}
}

func TestOnlyWhatAProgramCanUseIsPromised(t *testing.T) {
	promised, leaks := surveySource(t, `
		type Stage[_ record.EngineOnly] = stage
		type stage struct{ Rows []record.Row }
		func (stage) Run(record.Row) {}
		func NewStage(_ record.Engine, row record.Row) *stage { return nil }
		const Most = 3
		type Pair struct{ A, B int }
		type Table struct { Size int; rows []record.Row }
		func (Table) All(keys ...string) iter.Seq[Pair] { return nil }
		func (*Table) Clear() {}
		func (*Table) Rows(record.Engine) []record.Row { return nil }`)
	const want = `p.Most const untyped int = 3
p.Pair type struct{A, B}
p.Pair.A field int
p.Pair.B field int
p.Table type struct
p.Table.All method func([]string...) iter.Seq[p.Pair]
p.Table.Clear pointer method func()
p.Table.Size field int
`
	if promised.String() != want || len(leaks) > 0 {
		t.Errorf("promised:\n%vwant:\n%sleaks: %q", promised, want, leaks)
	}
}

func TestOnlyChangesToPromisedSymbolsAreReported(t *testing.T) {
	before := parseListing("p.T type struct\np.T.Gated method func()\np.T.Size field int\n")
	after := parseListing("p.T type struct\np.T.Size field uint\np.T.Walk method func()\n")
	const report = `Incompatible changes:
- (*T).Gated: changed from func() to func(record.Engine)
- (*T).Rows: changed from func(record.Engine) to func(record.Engine, int)
- (*stage).Run: removed
- T.Size: changed from int to uint
- T: old is comparable, new is not
Compatible changes:
- NewStage: added
- T.Walk: added
`
	got := slices.Concat(differences(before, after), promisedChanges(report, "p", before, after))
	const want = `- p.T.Gated method func()
- p.T.Size field int
+ p.T.Size field uint
+ p.T.Walk method func()
incompatible change in p: (*T).Gated: changed from func() to func(record.Engine)
incompatible change in p: T.Size: changed from int to uint
incompatible change in p: T: old is comparable, new is not
compatible change in p: T.Walk: added`
	if got := strings.Join(got, "\n"); got != want {
		t.Errorf("reported:\n%s\nwant:\n%s", got, want)
	}
}
