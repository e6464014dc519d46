package floorplan

import (
	_ "embed"
	"fmt"
	"strconv"
	"strings"
)

//go:embed srids.txt
var sridTable string

// unitOfSRID returns what the coordinates of a reference system count.
func unitOfSRID(srid int) (unit, error) {
	switch kind := kindOfSRID(srid); kind {
	case "":
		return "", fmt.Errorf("the unit of SRID %d is not known: reproject the plan to UTM or, if it is in metres, leave the SRID out", srid)
	case "stretched":
		return "", fmt.Errorf("SRID %d is a projection that does not keep lengths: reproject the plan to UTM or to SRID 4326", srid)
	default:
		return unit(kind), nil
	}
}

func kindOfSRID(srid int) string {
	for line := range strings.Lines(sridTable) {
		kind, spans, _ := strings.Cut(line, " ")
		if kind == "#" {
			continue
		}
		for span := range strings.FieldsSeq(spans) {
			first, last, _ := strings.Cut(span, "-")
			low, _ := strconv.Atoi(first)
			high, _ := strconv.Atoi(last) // 0 for a single code.
			if low <= srid && srid <= max(low, high) {
				return kind
			}
		}
	}
	return ""
}
