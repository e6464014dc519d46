package scenefile

import (
	"reflect"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// keySet has a bit for each key of an entry.
type keySet uint64

func (s keySet) has(i int) bool { return s>>i&1 != 0 }

// decodeEntry fills a struct from an object. It ignores no key.
func (d keyCache) decodeEntry(value *hujson.Value, out reflect.Value) error {
	object, ok := value.Value.(*hujson.Object)
	if !ok {
		return mismatch(value, "an object in curly brackets")
	}
	keys := d.keys(out.Type())
	d.setDefaults(out)
	if entry, ok := out.Addr().Interface().(interface{ setOffset(int) }); ok {
		entry.setOffset(value.StartOffset)
	}
	// The type says which keys there are, wherever it stands among them.
	if keys[0].name == "type" {
		if word := value.Find("/type"); word != nil {
			if err := d.decode(word, out.FieldByIndex(keys[0].index), ""); err != nil {
				return err
			}
		}
	}
	entryType := typeOf(out, keys)

	var given keySet
	for m := range object.Members {
		member := &object.Members[m]
		name := nameOf(member)
		i := slices.IndexFunc(keys, func(k key) bool { return k.name == name })
		switch {
		case i < 0:
			return at(&member.Name).errorf("", "unknown key %q%s", excerpt(name), suggest(name, keyNames(keys, entryType, "")))
		case entryType != "" && !keys[i].isFor(entryType):
			return at(&member.Name).errorf("", "the type %q has no key %q: choose from %s",
				entryType, name, strings.Join(keyNames(keys, entryType, ""), ", "))
		case given.has(i):
			return at(&member.Name).errorf("", "the key %q is repeated", name)
		}
		given |= 1 << i
		if err := d.decode(&member.Value, out.FieldByIndex(keys[i].index), keys[i].numbers); err != nil {
			return err
		}
	}
	return checkNeeds(at(value), keys, entryType, given)
}

func checkNeeds(entry location, keys []key, entryType string, given keySet) error {
	chosen, mustChoose := "", false
	for i := range keys {
		switch k := &keys[i]; {
		case !k.isFor(entryType):
		case k.need == "*" && !given.has(i):
			return entry.errorf("", "the key %q is missing", k.name)
		case k.need == "one" && given.has(i) && chosen != "":
			return entry.errorf(k.name, "it cannot stand with %q: give each an entry of its own", chosen)
		case k.need == "one" && given.has(i):
			chosen = k.name
		case k.need == "one":
			mustChoose = true
		}
	}
	if mustChoose && chosen == "" {
		return entry.errorf("", `the key "%s" is missing`, strings.Join(keyNames(keys, entryType, "one"), `" or "`))
	}
	return nil
}

// keyNames lists the keys of a type of entry, or of any, that have the given need, or any.
func keyNames(keys []key, entryType, need string) (names []string) {
	for i := range keys {
		if k := &keys[i]; (entryType == "" || k.isFor(entryType)) && (need == "" || k.need == need) {
			names = append(names, k.name)
		}
	}
	return names
}
