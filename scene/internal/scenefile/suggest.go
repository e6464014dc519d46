package scenefile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agext/levenshtein"
)

// suggest returns the end of a message about a word that is none of the known ones.
func suggest(word string, known []string) string {
	const mostListed = 40
	word = foldKey(excerpt(word))
	best, least := "", max((len(word)+1)/3, 1)+1
	for _, candidate := range known {
		other := foldKey(excerpt(candidate))
		distance := levenshtein.Distance(word, other, nil)
		if distance == 2 && sameLetters(word, other) { // Two letters have changed places.
			distance = 1
		} else if len(word) >= 3 && strings.HasPrefix(other, word) {
			distance = min(distance, 1)
		}
		if distance < least && distance < len(other) {
			best, least = candidate, distance
		}
	}
	switch {
	case best != "":
		return fmt.Sprintf(": did you mean %q?", excerpt(best))
	case len(known) == 0 || len(known) > mostListed:
		return ""
	}
	listed := make([]string, len(known))
	for i, candidate := range known {
		listed[i] = excerpt(candidate)
	}
	return ": choose from " + strings.Join(listed, ", ")
}

func sameLetters(a, b string) bool {
	return slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b))))
}
