package viewer

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// browser is a headless Chromium with the viewer open.
type browser struct {
	t   *testing.T
	ctx context.Context
}

func findBrowser(t *testing.T) string {
	required := os.Getenv("JOSTLE_REQUIRE_BROWSER") != ""
	if testing.Short() && !required {
		t.Skip("the browser test is not short")
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if required {
		t.Fatal("JOSTLE_REQUIRE_BROWSER is set, and there is no chromium on PATH")
	}
	t.Skip("no chromium on PATH: the page was not tested")
	return ""
}

func openBrowser(t *testing.T) browser {
	path := findBrowser(t)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), 4*deadline)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true), // WebGL with no GPU
	)...)
	t.Cleanup(cancel) // which kills the browser and waits for it
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	b := browser{t, ctx}
	b.do(chromedp.EmulateViewport(width, height))
	return b
}

// The size of the window, unless a test sets another.
const width, height = 960, 520

// visit opens a page, and waits for its first frame.
func (b browser) visit(url string) {
	b.t.Helper()
	b.do(chromedp.Navigate(url))
	b.await("document.querySelector('#legend li') || fault.textContent")
}

// await waits until a script gives something true.
func (b browser) await(script string) {
	b.t.Helper()
	eventually(b.t, script, func() bool { return evaluate[bool](b, "!!("+script+")") })
}

func (b browser) awaitText(selector, part string) {
	b.t.Helper()
	b.await(fmt.Sprintf("document.querySelector(%q)?.textContent.includes(%q)", selector, part))
}

// row returns the value beside a label in a list.
func (b browser) row(list, label string) string {
	return evaluate[string](b, fmt.Sprintf("[...document.querySelectorAll(%q + ' dt')].find(dt => dt.textContent === %q)?.nextSibling.textContent ?? ''", list, label))
}

// box returns where an element is in the window.
func (b browser) box(selector string) geom.AABB {
	r := evaluate[[4]float64](b, fmt.Sprintf("(r => [r.left, r.top, r.right, r.bottom])(document.querySelector(%q).getBoundingClientRect())", selector))
	return geom.AABB{Min: geom.V(r[0], r[1]), Max: geom.V(r[2], r[3])}
}

func (b browser) click(at geom.Vec) {
	b.t.Helper()
	b.do(chromedp.MouseEvent(chromedp.MousePressed, at.X, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(chromedp.MouseReleased, at.X, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// beforePages runs a script at the start of each page, until the test ends.
func (b browser) beforePages(script string) {
	b.t.Helper()
	added, err := chromedp.Call(b.ctx, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	must(b.t, err)
	b.t.Cleanup(func() {
		_, err := chromedp.Call(b.ctx, cdppage.RemoveScriptToEvaluateOnNewDocument, cdppage.RemoveScriptToEvaluateOnNewDocumentParams(added))
		must(b.t, err)
	})
}

func (b browser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	must(b.t, chromedp.Do(b.ctx, actions...))
}

func evaluate[T any](b browser, script string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	must(b.t, err)
	return value
}

func (b browser) text(selector string) string {
	return evaluate[string](b, fmt.Sprintf("document.querySelector(%q)?.textContent ?? ''", selector))
}

// press clicks a button, and waits until the pause button has a label.
func (b browser) press(id, label string) {
	b.t.Helper()
	evaluate[bool](b, fmt.Sprintf("document.getElementById(%q).click(), true", id))
	eventually(b.t, "the button says "+label, func() bool { return b.text("#pause") == label })
}

func (b browser) pick(choice int, name string) {
	b.t.Helper()
	evaluate[bool](b, fmt.Sprintf("scene.selectedIndex = %d, scene.dispatchEvent(new Event('change'))", choice))
	eventually(b.t, "the scene is "+name, func() bool { return strings.HasPrefix(b.text("title"), name) })
}

func (b browser) step() int {
	step, _ := strconv.Atoi(strings.ReplaceAll(b.row("#counts", "Step"), ",", "")) // 0 before the first frame
	return step
}

func (b browser) key(kind input.DispatchKeyEventType, code string) {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Key: code, Code: code})
	must(b.t, err)
}

func (b browser) drag(from, to geom.Vec) (release func()) {
	b.t.Helper()
	b.do(chromedp.MouseEvent(chromedp.MousePressed, from.X, from.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(chromedp.MouseMoved, to.X, to.Y, chromedp.ButtonLeft))
	return func() { b.do(chromedp.MouseEvent(chromedp.MouseReleased, to.X, to.Y, chromedp.ButtonLeft)) }
}

// blot is the vivid pixels of the canvas, which are those of dynamic bodies.
type blot struct {
	bounds image.Rectangle
	middle geom.Vec
	pixels int
}

// look takes a screenshot of what the page has last been sent, and finds the blot in the canvas's lower
// left share, or in all of it.
func (b browser) look(share float64) (found blot) {
	b.t.Helper()
	box := evaluate[[4]float64](b, `new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame)).then(() => {
		const r = world.getBoundingClientRect();
		return [r.left, r.bottom, r.width, r.height];
	})`)
	shot, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	must(b.t, err)
	picture, err := png.Decode(bytes.NewReader(shot))
	must(b.t, err)
	for y := int(box[1] - share*box[3]); y < int(box[1]); y++ {
		for x := int(box[0]); x < int(box[0]+share*box[2]); x++ {
			red, green, blue, _ := picture.At(x, y).RGBA()
			if high := max(red, green, blue); high > 0xa000 && high-min(red, green, blue) > 0x4800 {
				found.bounds, found.pixels = found.bounds.Union(image.Rect(x, y, x+1, y+1)), found.pixels+1
				found.middle = found.middle.Add(physics.V(float64(x)+0.5, float64(y)+0.5))
			}
		}
	}
	found.middle = found.middle.Scale(1 / float64(max(found.pixels, 1)))
	return found
}
