// Package godebug reads the settings of GODEBUG that the runtime heeds, so that the engine does not overrule them.
package godebug

import (
	"os"
	"slices"
	"strings"
)

// IsSet reports whether the last valid setting of any of the names has the value set, and not the value unset.
func IsSet(set, unset string, names ...string) (isSet bool) {
	for setting := range strings.SplitSeq(os.Getenv("GODEBUG"), ",") {
		if name, value, _ := strings.Cut(setting, "="); slices.Contains(names, name) && (value == set || value == unset) {
			isSet = value == set
		}
	}
	return isSet
}
