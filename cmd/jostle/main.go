// Jostle runs and times the scenes of the Jostle physics engine. See "jostle --help".
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
	"golang.org/x/term"
)

// Exit statuses.
const (
	exitFailure = 1
	exitUsage   = 2
)

// signalEcho is how long signals count as one. A terminal that closes sends two, and so does timeout(1).
const signalEcho = 500 * time.Millisecond

type commandLine struct {
	Version kong.VersionFlag `help:"Print the version and exit."`

	Scenes scenesCommand `cmd:"" help:"List the built-in scenes."`
	Run    runCommand    `cmd:"" help:"Run a scene, and print or save what happens."`
	Save   saveCommand   `cmd:"" help:"Write a scene as a scene file, to edit or to keep."`
	Bench  benchCommand  `cmd:"" help:"Time a scene, beside the naive all-pairs loop."`
	View   viewCommand   `cmd:"" help:"Watch and poke a scene in a browser."`
	Diff   diffCommand   `cmd:"" help:"Say how two checkpoints or snapshots differ."`
	Crowd  crowdCommand  `cmd:"" help:"Evacuate a floor plan or a scene file, and report how long it takes."`
	Report reportCommand `cmd:"" help:"Join the results of separate crowd jobs into one report."`
}

// console is where a command reports.
type console struct {
	results  io.Writer
	progress io.Writer // Discards, unless someone is watching.
}

// status says what the command is busy with. It is a courtesy, so a failure to write is ignored.
func (c console) status(format string, args ...any) {
	_, _ = fmt.Fprintf(c.progress, format+"\n", args...)
}

func main() {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	// The first signal lets a command save its checkpoint and remove its unfinished files; a later one ends it at once.
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, func() { time.AfterFunc(signalEcho, stop) })
	os.Exit(execute(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

// execute runs one command line and returns the exit status.
func execute(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	fail := func(status int, message string) int {
		_, _ = fmt.Fprintln(stderr, "jostle:", message) // There is nowhere else to report to.
		return status
	}
	out := console{results: stdout, progress: io.Discard}
	if file, ok := stderr.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		out.progress = stderr
	}

	answered := false // By --help or --version.
	parser, err := kong.New(&commandLine{},
		kong.Name("jostle"),
		kong.Description("A 2D rigid-body engine for scenes of 10 to 1,000,000 bodies."),
		kong.Vars{"version": version()},
		kong.Writers(stdout, stderr),
		kong.Exit(func(int) { answered = true }),
		kong.WithHyphenPrefixedParameters(true),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(out),
	)
	if err != nil {
		return fail(exitFailure, err.Error())
	}
	command, err := parser.Parse(args)
	if answered {
		return 0
	}
	if err != nil {
		return fail(exitUsage, err.Error()+" (see jostle --help)")
	}
	if err := command.Run(); errors.Is(err, context.Canceled) {
		return fail(exitFailure, "interrupted")
	} else if errors.Is(err, errDifferent) {
		return exitFailure
	} else if err != nil {
		return fail(exitFailure, err.Error())
	}
	return 0
}

func version() string {
	module := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		module = info.Main.Version
	}
	return fmt.Sprintf("jostle %s %s %s/%s", module, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
