package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/jostle/jostle/study"
)

type reportCommand struct {
	Results []string `arg:"" name:"result" sep:"none" help:"Files of what 'jostle crowd --json' printed, with one result or several in each."`
	Out     string   `required:"" placeholder:"FILE.html" help:"Where to write the report."`
	JSON    bool     `help:"Print the joined result as one JSON object."`
}

func (c *reportCommand) Run(out console) error {
	if c.Out == "" {
		return errors.New("--out is empty, want FILE.html")
	}
	files := outputs{inputs: c.Results}
	defer files.discard()
	page, err := openReport(&files, "out", c.Out)
	if err != nil {
		return err
	}
	joined, err := c.join()
	if err != nil {
		return err
	}
	if err := joined.WriteReport(page); err != nil {
		return writeError(c.Out, err)
	}
	saved := files.commit()
	return also(saved, printResult(out.results, joined, c.JSON))
}

func (c *reportCommand) join() (*study.Result, error) {
	var all []*study.Result
	var names []string // Of each result.
	for _, path := range c.Results {
		results, err := readInput(path, study.Read)
		if err != nil {
			return nil, err
		}
		for i := range results {
			if names = append(names, path); len(results) > 1 {
				names[len(names)-1] = fmt.Sprintf("result %d of %s", i+1, path)
			}
		}
		all = append(all, results...)
	}
	joined, err := study.Join(all...)
	if clash, ok := errors.AsType[*study.JoinError](err); ok {
		return nil, fmt.Errorf("cannot join %s and %s: %w", names[clash.First], names[clash.Second], clash.Cause)
	}
	return joined, err
}

// openReport starts the page that a flag asks for, or returns nil if the path is empty. It insists on the
// extension, so that a slip such as "--out *.json" destroys no result.
func openReport(files *outputs, flag, path string) (io.Writer, error) {
	page, err := files.create(flag, path)
	if ext := strings.ToLower(filepath.Ext(path)); page != nil && ext != ".html" && ext != ".htm" {
		return nil, fmt.Errorf("--%s %s: want the extension .html", flag, path)
	}
	return page, err
}
