//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"
)

// signalAfter runs a command line in a process of its own, and sends it signals once it has printed so many lines.
// It returns the process's messages. A shell sets up the process first, with its own commands.
func signalAfter(t *testing.T, setUp, line string, lines int, signals ...syscall.Signal) string {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	var stderr strings.Builder
	process := exec.CommandContext(t.Context(), "sh", append([]string{"-c", setUp + `exec "$0" "$@"`, self}, strings.Fields(line)...)...)
	process.Env, process.Stderr = append(os.Environ(), "JOSTLE_TEST_AS_COMMAND=1"), &stderr
	stdout, err := process.StdoutPipe()
	if err == nil {
		err = process.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	printed := bufio.NewScanner(stdout)
	for ; lines > 0 && printed.Scan(); lines-- {
	}
	for _, sent := range signals {
		if err := process.Process.Signal(sent); err != nil {
			t.Fatal(err)
		}
	}
	_, _ = io.Copy(io.Discard, stdout)
	_ = process.Wait() // The messages say how it ended.
	return stderr.String()
}

func TestEverySignalToEndActsAsCtrlC(t *testing.T) {
	// A signal that is caught here is not ignored in a child, even if the tests run under nohup.
	caught := make(chan os.Signal, 1)
	signal.Notify(caught, syscall.SIGHUP)
	defer signal.Stop(caught)

	inFolderWith(t, nil)
	const endless = "run boxes --steps 1000000000 --every 1 --out a.csv"
	for _, sent := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		if message := signalAfter(t, "", endless, 1, sent, sent); message != "jostle: interrupted\n" {
			t.Errorf("%v: the message is %q", sent, message)
		}
		if left, _ := os.ReadDir("."); len(left) > 0 {
			t.Fatalf("%v left %v", sent, left)
		}
	}
	if message := signalAfter(t, "", endless+" --checkpoint saved", 1, syscall.SIGHUP, syscall.SIGHUP); !strings.Contains(message, "is saved") {
		t.Errorf("the message is %q", message)
	}
	succeed(t, "run saved --steps 1 --out a.csv")
	// The pipe is full long before the last line, so the signal comes during the run.
	if message := signalAfter(t, "trap '' HUP; ", "run boxes --steps 5000 --every 1", 1, syscall.SIGHUP); message != "" {
		t.Errorf("under nohup the message is %q", message)
	}
}

func TestAKilledRunEndsWithTheSameBitsAndFiles(t *testing.T) {
	inFolderWith(t, map[string]string{"rain.json": rainFile})
	const flags = " --every 1 --checkpoint parts.saved --checkpoint-every 0s --out parts.txt"
	signalAfter(t, "", "run rain.json --steps 1500"+flags, 20, syscall.SIGKILL)
	for range 3 {
		signalAfter(t, "", "run parts.saved"+flags, 15, syscall.SIGKILL)
	}
	succeed(t, "run parts.saved --checkpoint parts.saved --out parts.txt")
	succeed(t, "run rain.json --steps 1500 --checkpoint whole.saved --out whole.txt")
	succeed(t, "diff whole.saved parts.saved")
	if contentOf(t, "whole.txt") != contentOf(t, "parts.txt") {
		t.Error("the trajectory differs from that of one run")
	}
}
