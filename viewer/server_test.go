package viewer

import (
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/http/pprof"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/coder/websocket"
)

func TestRequestsAreServedOrRefused(t *testing.T) {
	_, url := serve(t, Playlist{Choices: []Choice{drifter()}, HostName: "given.test", Profiles: http.HandlerFunc(pprof.Index)})
	for _, c := range []struct {
		path, header, value string
		status              int
		has                 string
	}{
		{"/", "", "", 200, "<canvas"},
		{"/main.js", "Origin", url, 200, "import"},
		{"/debug/pprof/", "", "", 200, "goroutine"},
		{"/debug/pprof/goroutine?debug=1", "", "", 200, "viewer.(*player).run"},
		{"/server.go", "", "", 404, ""},
		{"/%2e%2e/server.go", "", "", 404, ""},
		{"/snapshot?step=7", "", "", 404, "timeline"},
		{"/snapshot", "", "", 400, "step"},
		{"/snapshot?step=0", "Sec-Fetch-Site", "cross-site", 403, "Origin"},
		{"/snapshot?step=0", "Host", "other.test", 403, "Host"},
		{"/", "Host", "localhost:9", 200, ""},
		{"/", "Host", "[::1]:9", 200, ""},
		{"/", "Host", "GIVEN.test", 200, ""},
		{"/", "Host", "other.test", 403, "Host"},
		{"/", "Host", "localhost.other.test", 403, "Host"},
		{"/", "Host", "192.0.2.1", 403, "Host"},
		{"/debug/pprof/", "Host", "other.test", 403, "Host"},
		{"/", "Origin", "http://other.test", 403, "Origin"},
		{"/", "Origin", "http://127.0.0.1:9", 403, "Origin"},
		{"/", "Origin", "null", 403, "Origin"},
		{"/", "Sec-Fetch-Site", "cross-site", 200, ""},
		{"/debug/pprof/", "Sec-Fetch-Site", "cross-site", 403, "Origin"},
	} {
		// Only the headers vary: every request goes to the test's own server.
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url+c.path, nil)
		must(t, err)
		if c.header == "Host" {
			request.Host = c.value
		} else if c.header != "" {
			request.Header.Set(c.header, c.value)
		}
		response, err := http.DefaultClient.Do(request)
		must(t, err)
		body, err := io.ReadAll(response.Body)
		must(t, err)
		must(t, response.Body.Close())
		if response.StatusCode != c.status || !strings.Contains(string(body), c.has) {
			t.Errorf("%+v: got %s, %.80q", c, response.Status, body)
		}
	}

	_, response, err := websocket.Dial(t.Context(), url+"/stream", &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {"http://other.test"}}})
	if err == nil || response.StatusCode != http.StatusForbidden {
		t.Errorf("a stream for a foreign Origin: %v, want it forbidden", err)
	}
}

func TestThePageIsSelfContainedAndWritesNoMarkup(t *testing.T) {
	viewer, url := serve(t, Playlist{Choices: []Choice{drifter()}})
	response := httptest.NewRecorder()
	viewer.ServeHTTP(response, httptest.NewRequest(http.MethodGet, url+"/", nil))
	if policy := response.Header().Get("Content-Security-Policy"); !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is %q", policy)
	}
	banned := regexp.MustCompile(`(inner|outer|insertAdjacent)HTML|document\.write|https?://`)
	files, err := fs.Glob(pageFiles, "page/*.*s*")
	must(t, err)
	for _, name := range append(files, "page/index.html") {
		text, err := pageFiles.ReadFile(name)
		must(t, err)
		if found := banned.Find(text); found != nil && name != "page/icon.svg" { // which names its namespace
			t.Errorf("%s has %s", name, found)
		}
	}
}

func TestMalformedMessagesAreRefused(t *testing.T) {
	_, url := serve(t, Playlist{Choices: []Choice{drifter()}})
	bystander := connect(t, url)
	refused := func(kind websocket.MessageType, message string, want websocket.StatusCode) {
		b := connect(t, url)
		must(t, b.conn.Write(b.ctx, kind, []byte(message)))
		if _, _, err := b.conn.Read(b.ctx); websocket.CloseStatus(err) != want {
			t.Errorf("%.40q: %v, want %v", message, err, want)
		}
	}
	for _, message := range []string{
		``, `pause`, `null`, `[]`, `{}`, `{"do":"dance"}`, `{"do":"leave"}`, `{"do":"pause"}}`, `{"do":"pause","file":"a"}`,
		`{"do":"pick","scene":1}`, `{"do":"pick","scene":-1}`, `{"do":"pick","scene":"scene.json"}`,
		`{"do":"keys","keys":32}`, `{"do":"drag","x":1e300}`, `{"do":"drag","y":1e999}`, `{"do":"grab","reach":-1}`,
		`{"do":"select","thing":"shape 1/1"}`, `{"do":"seek","step":0.5}`,
	} {
		refused(websocket.MessageText, message, websocket.StatusPolicyViolation)
	}
	refused(websocket.MessageBinary, `{"do":"pause"}`, websocket.StatusPolicyViolation)
	refused(websocket.MessageText, strings.Repeat(" ", 2*maxCommandBytes), websocket.StatusMessageTooBig)
	if f := bystander.next(); f.Paused {
		t.Error("a refused message paused the world")
	}
}

func TestCloseDropsBrowsers(t *testing.T) {
	viewer, url := serve(t, Playlist{Choices: []Choice{drifter()}})
	b := connect(t, url)
	b.next()
	viewer.Close()
	if _, _, err := b.conn.Read(b.ctx); err == nil || b.ctx.Err() != nil {
		t.Errorf("after Close, reading gave %v", err)
	}
}

func TestTheHandlerWorksUnderAnyPrefix(t *testing.T) {
	viewer, err := Play(Playlist{Choices: []Choice{drifter()}, Profiles: http.HandlerFunc(pprof.Index)})
	must(t, err)
	routes := http.NewServeMux()
	routes.Handle("/whole/path/", viewer)
	routes.Handle("/bare/", http.StripPrefix("/bare/", viewer))
	routes.Handle("/stripped/", http.StripPrefix("/stripped", viewer))
	server := httptest.NewServer(routes)
	defer server.Close()
	defer viewer.Close()
	for _, prefix := range []string{"/whole/path", "/bare", "/stripped"} {
		url := server.URL + prefix
		connect(t, url).next()
		for path, want := range map[string]string{"": "<canvas", "/main.js": "import", "/snapshot?step=0": "JOSTLE", "/debug/pprof/goroutine?debug=1": "player"} {
			if got := string(download(t, url+path)); !strings.Contains(got, want) {
				t.Errorf("%s gave %.60q", prefix+path, got)
			}
		}
	}
}

// Package net/http/pprof would publish the profiles on the default server of every program that uses the viewer.
func TestImportingTheViewerPublishesNoProfiles(t *testing.T) {
	packages, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	if must(t, err); strings.Contains(string(packages), "net/http/pprof") || strings.Contains(string(packages), "expvar") {
		t.Errorf("the viewer imports:\n%s", packages)
	}
}
