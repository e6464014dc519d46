package textfile

import (
	"strings"
	"testing"
)

func TestTextReadsAlikeHoweverItWasSaved(t *testing.T) {
	for name, saved := range map[string]string{
		"plain":    "a\né",
		"marked":   "\xef\xbb\xbfa\r\né",
		"old Mac":  "a\ré",
		"DOS":      "a\r\né\x1a",
		"UTF-16LE": "\xff\xfea\x00\r\x00\n\x00\xe9\x00",
		"UTF-16BE": "\xfe\xff\x00a\x00\n\x00\xe9",
	} {
		if text, err := Read(strings.NewReader(saved), 1<<20); err != nil || text != "a\né" {
			t.Errorf("%s: %q, %v", name, text, err)
		}
	}
}

func TestARefusalNamesItsCause(t *testing.T) {
	for saved, want := range map[string]string{
		"PK\x03\x04\x14":                "workbook",
		"\x89PNG\r\n\x1a\n\x00\x00":     "not text",
		"a\x00\n\x00\xe9\x00":           "UTF-16 with no byte-order mark",
		"\x00a\x00\n\x00\xe9":           "UTF-16 with no byte-order mark",
		"\xff\xfe\x00\x00a\x00\x00\x00": "UTF-32",
		"\x00\x00\xfe\xff\x00\x00\x00a": "UTF-32",
		strings.Repeat(" ", 1<<20+1):    "limit of 1 MB",
	} {
		if _, err := Read(strings.NewReader(saved), 1<<20); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: error %v, want one about %q", saved, err, want)
		}
	}
}
