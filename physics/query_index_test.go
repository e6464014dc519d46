package physics

import "testing"

func TestQueryGridIsBuiltOnlyWhenNeeded(t *testing.T) {
	w, err := NewWorld(Config{Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	add := func(x float64) Body {
		b, err := w.Add(BodyDef{Position: V(x, 0)}, Circle(0.25))
		if err != nil {
			t.Fatal(err)
		}
		return b
	}
	before := 0
	builds := func(when string, most int) {
		t.Helper()
		now, _ := w.queries.Work()
		if now-before > most {
			t.Errorf("%d shapes indexed %s, want at most %d", now-before, when, most)
		}
		before = now
	}
	for i := range 2000 {
		add(float64(i))
	}
	if err := w.Step(1.0 / 60); err != nil {
		t.Fatal(err)
	}
	builds("with no query", 0)

	for i := range 1000 {
		x := -1 - float64(i)
		b := add(x)
		if hit, _ := w.CastRay(V(x, 1), V(x, -1), Filter{}); hit.Body != b {
			t.Fatalf("the ray hit %v, want %v", hit.Body, b)
		}
	}
	builds("in 1,000 changes with a query after each", 5*3000)

	for i := range 2000 {
		add(3000 + float64(i))
	}
	builds("in a bulk add", 0)
	if _, loose := w.queries.Work(); loose > 300 {
		t.Errorf("a bulk add listed %d shapes one by one", loose)
	}
}
