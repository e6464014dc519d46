package scenefile

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// maxNumber is the engine's own limit. Checking it here ties the mistake to its very key.
const maxNumber = 1e15

// decodeDocument reads the version first: a newer file's unknown keys are no mistakes.
func decodeDocument(root *hujson.Value) (*document, error) {
	if version := root.Find("/version"); version != nil {
		if x, err := decodeNumber(version, ""); err == nil && x > fileVersion && x == math.Floor(x) {
			return nil, at(version).errorf("", "the file is of version %v, and this release reads up to version %d: it needs a newer Jostle", x, fileVersion)
		}
	}
	doc := &document{}
	return doc, keyCache{}.decode(root, reflect.ValueOf(doc).Elem(), "")
}

func at(value *hujson.Value) location { return location{value.StartOffset} }

func mismatch(value *hujson.Value, want string) error {
	got := "an object"
	switch v := value.Value.(type) {
	case hujson.Literal:
		got = excerpt(string(v))
	case *hujson.Array:
		got = "a list of " + strconv.Itoa(len(v.Elements))
	}
	return at(value).errorf("", "found %s, want %s", got, want)
}

// decode fills out, whose numbers must be in the range.
func (d keyCache) decode(value *hujson.Value, out reflect.Value, numbers numberRange) error {
	switch target := out.Addr().Interface().(type) {
	case *geom.Vec:
		return d.decodePair(value, "[x, y]", numbers, &target.X, &target.Y)
	case *geom.AABB:
		var a, b geom.Vec
		err := d.decodePair(value, "two opposite corners, [[x, y], [x, y]]", "", &a, &b)
		*target = geom.AABB{Min: a, Max: a}.Union(geom.AABB{Min: b, Max: b})
		return err
	case *[2]geom.Vec:
		return d.decodePair(value, "two points, [[x, y], [x, y]]", "", &target[0], &target[1])
	case *physics.Optional:
		x, err := decodeNumber(value, numbers)
		*target = physics.Some(x)
		return err
	case *bodyRef:
		return d.decodeRef(value, target)
	case *area:
		return d.decodeArea(value, target)
	case *quantity:
		return d.decodeQuantity(value, target, numbers)
	case choice:
		return decodeChoice(value, out, target.words())
	}

	switch out.Kind() {
	case reflect.Pointer:
		out.Set(reflect.New(out.Type().Elem()))
		return d.decode(value, out.Elem(), numbers)
	case reflect.Struct:
		return d.decodeEntry(value, out)
	case reflect.Slice:
		return d.decodeList(value, out, numbers)
	default:
		return decodeScalar(value, out, numbers)
	}
}

func decodeScalar(value *hujson.Value, out reflect.Value, numbers numberRange) error {
	literal, _ := value.Value.(hujson.Literal)
	switch kind := value.Value.Kind(); out.Kind() {
	case reflect.String:
		if kind != '"' {
			return mismatch(value, "text in double quotes")
		}
		out.SetString(literal.String())
	case reflect.Bool:
		if kind != 't' && kind != 'f' {
			return mismatch(value, "true or false")
		}
		out.SetBool(kind == 't')
	case reflect.Float64:
		x, err := decodeNumber(value, numbers)
		out.SetFloat(x)
		return err
	default:
		return decodeWhole(value, out, numbers)
	}
	return nil
}

func decodeNumber(value *hujson.Value, numbers numberRange) (float64, error) {
	literal, _ := value.Value.(hujson.Literal)
	if value.Value.Kind() != '0' {
		return 0, mismatch(value, "a number")
	}
	x, err := strconv.ParseFloat(string(literal), 64)
	switch {
	case !numbers.holds(x):
		return 0, mismatch(value, "a number that is "+numbers.String())
	case err != nil || math.Abs(x) > maxNumber:
		return 0, mismatch(value, "a number from -1e15 to 1e15")
	}
	return x, nil
}

// decodeWhole also takes 4.0 and 1e5, as JSON Schema does.
func decodeWhole(value *hujson.Value, out reflect.Value, numbers numberRange) error {
	literal, _ := value.Value.(hujson.Literal)
	if exact, err := strconv.ParseUint(string(literal), 10, 64); err == nil && out.CanUint() && numbers.holds(float64(exact)) {
		out.SetUint(exact)
		return nil
	}
	x, err := decodeNumber(value, numbers)
	switch {
	case err != nil:
		return err
	case x != math.Floor(x):
		return mismatch(value, "a whole number")
	case out.CanUint() && x < 0:
		return mismatch(value, "a number that is 0 or more")
	case out.CanUint():
		out.SetUint(uint64(x))
	case out.Kind() != reflect.Int64 && x != float64(int32(int64(x))): // An int is the same on every machine.
		return mismatch(value, "a number from -2147483648 to 2147483647")
	default:
		out.SetInt(int64(x))
	}
	return nil
}

func decodeChoice(value *hujson.Value, out reflect.Value, words []string) error {
	literal, _ := value.Value.(hujson.Literal)
	if value.Value.Kind() != '"' {
		return mismatch(value, `one of "`+strings.Join(words, `", "`)+`"`)
	}
	word := literal.String()
	switch index := slices.Index(words, word); {
	case index < 0:
		return at(value).errorf("", "unknown value %q%s", excerpt(word), suggest(word, words))
	case out.CanUint():
		out.SetUint(uint64(index))
	default:
		out.SetString(word)
	}
	return nil
}

// decodePair fills what two pointers point to.
func (d keyCache) decodePair(value *hujson.Value, want string, numbers numberRange, first, second any) error {
	list, ok := value.Value.(*hujson.Array)
	if !ok || len(list.Elements) != 2 {
		return mismatch(value, want)
	}
	if err := d.decode(&list.Elements[0], reflect.ValueOf(first).Elem(), numbers); err != nil {
		return err
	}
	return d.decode(&list.Elements[1], reflect.ValueOf(second).Elem(), numbers)
}

func (d keyCache) decodeList(value *hujson.Value, out reflect.Value, numbers numberRange) error {
	list, ok := value.Value.(*hujson.Array)
	if !ok {
		return mismatch(value, "a list in square brackets")
	}
	// It grows as it goes, so that a long list of mistakes costs nothing.
	out.Set(reflect.MakeSlice(out.Type(), 0, min(len(list.Elements), 16)))
	for i := range list.Elements {
		out.Grow(1)
		out.SetLen(i + 1)
		if err := d.decode(&list.Elements[i], out.Index(i), numbers); err != nil {
			return err
		}
	}
	return nil
}

func (d keyCache) decodeRef(value *hujson.Value, ref *bodyRef) error {
	switch literal, _ := value.Value.(hujson.Literal); {
	case value.Value.Kind() == '0':
		var index int
		err := decodeWhole(value, reflect.ValueOf(&index).Elem(), "0..1e9")
		ref.ordinal = index + 1
		return err
	case value.Value.Kind() != '"' || literal.String() == "":
		return mismatch(value, `a body's name, or its index in "bodies"`)
	default:
		ref.name = literal.String()
		return nil
	}
}

func (d keyCache) decodeArea(value *hujson.Value, a *area) error {
	a.location = at(value)
	if list, ok := value.Value.(*hujson.Array); ok && len(list.Elements) >= 2 {
		return d.decodeList(value, reflect.ValueOf(&a.points).Elem(), "")
	}
	if literal, _ := value.Value.(hujson.Literal); value.Value.Kind() == '"' && literal.String() != "" {
		a.text = literal.String()
		return nil
	}
	if value.Value.Kind() == '{' {
		geoJSON := value.Clone()
		geoJSON.Minimize()
		a.text = geoJSON.String()
		return nil
	}
	return mismatch(value, "WKT in double quotes, two opposite corners, the points of an outline, or GeoJSON")
}

func (d keyCache) decodeQuantity(value *hujson.Value, q *quantity, numbers numberRange) (err error) {
	switch value.Value.Kind() {
	case '0':
		q.fixed, err = decodeNumber(value, numbers)
		return err
	case '{':
		q.drawn = &distributionEntry{}
		if err := d.decodeEntry(value, reflect.ValueOf(q.drawn).Elem()); err != nil {
			return err
		}
		return q.drawn.check()
	}
	return mismatch(value, `a number, or a distribution such as {"type": "uniform", "min": 1, "max": 2}`)
}
