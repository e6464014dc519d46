package kernel_test

import (
	"os"
	"os/exec"
	"testing"

	"github.com/jostle/jostle/internal/kernel"
)

// The setting is read as a program starts, so the test runs itself again.
func TestGODEBUGTurnsAVX2Off(t *testing.T) {
	const setting = "cpu.avx2=off"
	if os.Getenv("GODEBUG") == setting {
		if name := kernel.Fastest().Name; name != "generic" {
			t.Fatalf("the kernels are %s", name)
		}
		return
	}
	again := exec.CommandContext(t.Context(), os.Args[0], "-test.run", "^"+t.Name()+"$")
	again.Env = append(os.Environ(), "GODEBUG="+setting)
	if output, err := again.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}
