package bench

import "testing"

func TestSplitMixGivesTheReferenceSequence(t *testing.T) {
	random := splitMix(1234567)
	for i, want := range []uint64{6457827717110365317, 3203168211198807973, 9817491932198370423} {
		if got := random.next(); got != want {
			t.Errorf("number %d is %d, want %d", i, got, want)
		}
	}
	random = 1234567
	wantNear(t, "first number in -3..3", random.uniform(-3, 3), -3+6*6457827717110365317.0/(1<<64), 1e-15)
}
