package textfile

import (
	"strings"
	"testing"
)

// wantError fails unless err holds want.
func wantError(t *testing.T, input string, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%q: error %v, want one about %q", input, err, want)
	}
}

func TestTextReadsAlikeHoweverItWasSaved(t *testing.T) {
	for name, saved := range map[string]string{
		"plain":             "a\né",
		"marked":            "\xef\xbb\xbfa\r\né",
		"old Mac":           "a\ré",
		"DOS":               "a\r\n\xe9\x1a",
		"UTF-16LE":          "\xff\xfea\x00\r\x00\n\x00\xe9\x00",
		"UTF-16BE":          "\xfe\xff\x00a\x00\n\x00\xe9",
		"UTF-16LE, no mark": "a\x00\n\x00\xe9\x00",
		"UTF-16BE, no mark": "\x00a\x00\n\x00\xe9",
		"UTF-32LE":          "\xff\xfe\x00\x00a\x00\x00\x00\n\x00\x00\x00\xe9\x00\x00\x00",
	} {
		if text, err := Read(strings.NewReader(saved), 1<<20); err != nil || text != "a\né" {
			t.Errorf("%s: %q, %v", name, text, err)
		}
	}
}

func TestFilesThatAreNotText(t *testing.T) {
	for saved, want := range map[string]string{"PK\x03\x04\x14": "workbook", "\x89PNG\r\n\x1a\n\x00\x00": "not text"} {
		_, err := Read(strings.NewReader(saved), 1<<20)
		wantError(t, saved, err, want)
	}
}
