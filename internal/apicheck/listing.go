package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// listing describes each symbol that an outside program can use, by a name such as "physics.World.Step".
type listing map[string]string

func (l listing) names() []string { return slices.Sorted(maps.Keys(l)) }

func (l listing) String() string {
	var text strings.Builder
	for _, name := range l.names() {
		fmt.Fprintf(&text, "%s %s\n", name, l[name])
	}
	return text.String()
}

func parseListing(text string) listing {
	l := make(listing)
	for line := range strings.Lines(text) {
		name, description, _ := strings.Cut(strings.TrimSpace(line), " ")
		l[name] = description
	}
	return l
}

// differences returns the lines that went, after a "-", and those that came, after a "+".
func differences(before, after listing) (lines []string) {
	either := maps.Clone(before)
	maps.Copy(either, after)
	for _, name := range either.names() {
		was, is := before[name], after[name]
		if was != is && was != "" {
			lines = append(lines, "- "+name+" "+was)
		}
		if was != is && is != "" {
			lines = append(lines, "+ "+name+" "+is)
		}
	}
	return lines
}

// promisedChanges returns those changes in apidiff's report on a package that touch a symbol of
// either listing. The report has headings, and lines such as "- (*World).Step: removed".
func promisedChanges(report, pkg string, before, after listing) (changes []string) {
	withoutPointer := strings.NewReplacer("(*", "", ")", "")
	var heading string
	for line := range strings.Lines(report) {
		change, isChange := strings.CutPrefix(strings.TrimSpace(line), "- ")
		if !isChange {
			heading = strings.ToLower(strings.TrimSuffix(change, " changes:"))
			continue
		}
		subject := strings.TrimRight(strings.Fields(change)[0], ":,")
		if name := pkg + "." + withoutPointer.Replace(subject); before[name] != "" || after[name] != "" {
			changes = append(changes, fmt.Sprintf("%s change in %s: %s", heading, pkg, change))
		}
	}
	return changes
}
