package source

import (
	"maps"

	"github.com/jostle/jostle/level/internal/draft"
)

// Merge returns a new set of properties, in which the later sets overrule the earlier. It is nil if there are none.
func (b *Budgets) Merge(sets ...draft.Properties) (draft.Properties, error) {
	var count int
	for _, set := range sets {
		count += len(set)
	}
	if err := b.Properties.Spend(int64(count)); err != nil || count == 0 {
		return nil, err
	}
	merged := make(draft.Properties, count)
	for _, set := range sets {
		maps.Copy(merged, set)
	}
	return merged, nil
}
