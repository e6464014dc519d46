package main

import (
	"strconv"
	"strings"
)

// Every assembly kernel takes the Env, its indices, its data and a count of groups of four.
// For rows, offset is the first row.
const assemblySignature = "(env, indices, data unsafe.Pointer, offset, groups int)"

// emitWrappers gives the assembly the signatures of the portable kernels, which finish the
// bodies left over from the last whole group.
func emitWrappers(lib *library, name, buildConstraint string) ([]byte, error) {
	var s source
	suffix := strings.ToUpper(name)
	s.line(generatedMark, "\n\n//go:build ", buildConstraint, "\n\npackage kernel\n\nimport (\n\"unsafe\"\n\n", recordImport, "\n)\n")
	s.set(lib, name, name, suffix, "grid: &assemblyGrid,\nsearches: assemblySearches")
	for _, p := range lib.programs() {
		s.line("//go:noescape\nfunc ", p.name, "Assembly", assemblySignature, "\n")
		s.line("func ", p.name, suffix, p.signature(), " {")
		call := p.name + "Assembly(unsafe.Pointer(env), "
		switch p.walk {
		case overBatches:
			_, _, size := p.batch.layout()
			s.line("if len(batches) > 0 {\n_ = data[len(batches)*", strconv.Itoa(size/8), "-1]")
			s.line(call, "unsafe.Pointer(&batches[0]), unsafe.Pointer(&data[0]), 0, len(batches))\n}")
		case overSlots:
			s.line("groups := len(slots) / record.Width\nif groups > 0 {")
			s.line(call, "unsafe.Pointer(&slots[0]), nil, 0, groups)\n}")
			s.line(p.name, "(env, slots[groups*record.Width:])")
		case overRows:
			s.line("groups := (end - first) / record.Width\nif groups > 0 {")
			s.line(call, "nil, nil, first, groups)\n}")
			s.line(p.name, "(env, first+groups*record.Width, end)")
		case overGroups:
			s.line("if first < end {")
			s.line(call, "nil, nil, first, (end-first)/record.Width)\n}")
		}
		s.line("}\n")
	}
	return s.formatted()
}
