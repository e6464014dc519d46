package scenefile

import (
	"crypto/sha256"
	"fmt"
	"math"
	"reflect"
)

// Outlook is what a file has yet to do to its world. Two equal worlds with equal outlooks have the same future.
type Outlook struct {
	Changes []Change
	// Targets is a digest of what the names in the changes stand for: the file's contents, and which of them are switched on.
	Targets string
}

// Change is a timed change that has yet to be made.
type Change struct {
	Entry   string // As a file would have it.
	DueStep float64
}

// Outlook returns that of a run of the file, with so many dynamic bodies. It is zero once all changes are done.
func (f *File) Outlook(p Progress, bodies int) (o Outlook, _ error) {
	doc, err := f.doc.withOptions(bodies, 1)
	if err != nil {
		return o, f.fileError(err)
	}
	e := encoder{keyCache: keyCache{}}
	for i, due := range p.due[:min(len(p.due), len(doc.Changes))] {
		if !math.IsInf(due, 1) {
			e.text = e.text[:0]
			e.entry(reflect.ValueOf(doc.Changes[i]), "")
			o.Changes = append(o.Changes, Change{string(e.text), due})
		}
	}
	if o.Changes != nil {
		doc.Schema, doc.About, doc.Steps, doc.Warmup, doc.View, doc.Changes = "", "", 0, 0, nil, nil
		o.Targets = fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(encodeDocument(doc), p.toggles, p.removedExits)))
	}
	return o, nil
}
