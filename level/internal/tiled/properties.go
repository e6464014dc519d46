package tiled

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/jostle/jostle/level/internal/draft"
)

type propertyDef struct {
	Name  string `xml:"name,attr"`
	Type  string `xml:"type,attr"`
	Value any    `xml:"-"`
	bare  bool   // Value is from the old JSON, whose lists hold plain values

	Attribute string        `xml:"value,attr" json:"-"`
	Lines     string        `xml:",chardata" json:"-"`
	Members   propertyList  `xml:"properties>property" json:"-"`
	Items     []propertyDef `xml:"item" json:"-"`
}

// values gives properties the same types from either format.
func (l propertyList) values() (draft.Properties, error) {
	values := make(draft.Properties, len(l))
	for i := range l {
		value, err := l[i].value()
		if err != nil {
			return nil, fmt.Errorf("property %q: %w", l[i].Name, err)
		}
		values[l[i].Name] = value
	}
	return values, nil
}

func (p *propertyDef) value() (any, error) {
	if p.Value != nil && p.bare {
		return p.Value, nil
	} else if p.Value != nil {
		return bareItems(p.Value), nil
	}
	text := cmp.Or(p.Attribute, p.Lines)
	switch p.Type {
	case "int", "float", "object":
		number, err := strconv.ParseFloat(cmp.Or(strings.TrimSpace(text), "0"), 64)
		if err != nil {
			return nil, fmt.Errorf("it is %.40q, want a number", text)
		}
		return number, nil
	case "bool":
		on, err := strconv.ParseBool(cmp.Or(strings.TrimSpace(text), "false"))
		if err != nil {
			return nil, fmt.Errorf("it is %.40q, want true or false", text)
		}
		return on, nil
	case "class":
		return p.Members.values()
	case "list":
		items := make([]any, len(p.Items))
		for i := range items {
			var err error
			if items[i], err = p.Items[i].value(); err != nil {
				return nil, err
			}
		}
		return items, nil
	}
	return text, nil
}

// bareItems replaces each item of a JSON list, which is an object with a type and a value, by its value.
// Lists may be in other lists, and in the members of a class.
func bareItems(value any) any {
	switch v := value.(type) {
	case map[string]any:
		for _, member := range v {
			bareItems(member)
		}
	case []any:
		for i, item := range v {
			if typed, ok := item.(map[string]any); ok {
				v[i] = bareItems(typed["value"])
			}
		}
	}
	return value
}
