package viewer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const mostMatches = 20

// search is a tab's request to find bodies and joints.
type search struct {
	text    string
	pending bool
	found   *matches
}

type matches struct {
	Text  string `json:"text"`
	Rows  []row  `json:"rows"`
	Count int    `json:"count"`
}

func (s *search) resolve(shown func() *sight) {
	if s.pending {
		s.pending, s.found = false, shown().find(s.text)
	}
}

// formerSelection is what a tab had selected when the viewer turned to another exhibit.
type formerSelection struct {
	thing
	name      string
	sameScene bool // It was started or loaded again.
}

// in returns what stands for the selection in the new exhibit, or nothing. In the same scene that is the thing with the same
// handle, unless its name differs. Otherwise it is the first body, or joint, with the same name.
func (f formerSelection) in(e *exhibit) (found thing) {
	consider := func(t thing) {
		sameHandle, firstNamed := f.sameScene && t == f.thing, f.name != "" && found == thing{}
		if (sameHandle || firstNamed) && e.nameOf(t) == f.name {
			found = t
		}
	}
	if f.isJoint() {
		for joint := range e.world.Joints() {
			consider(thing{joint: joint})
		}
	} else if f.thing != (thing{}) {
		for body := range e.world.Bodies() {
			consider(thing{body: body})
		}
	}
	return found
}

// find matches any part of a name, whatever its case. A number also matches user data and an index, and so does "body 12"
// or "joint 3". Whole matches come first.
func (v *sight) find(text string) *matches {
	found, wanted := &matches{Text: text}, strings.ToLower(strings.TrimSpace(text))
	if wanted == "" {
		return found
	}
	noun, digits, named := strings.Cut(wanted, " ")
	if !named {
		noun, digits = "", wanted
	}
	number, err := strconv.ParseUint(strings.Split(digits, "/")[0], 10, 64)
	var whole, partial []row
	consider := func(t thing, kind string, index int, data uint64) {
		name := strings.ToLower(v.session.nameOf(t))
		byData := err == nil && !named && data == number && data != 0
		byIndex := err == nil && uint64(index) == number && (!named || noun == kind)
		list := &whole
		if !byData && !byIndex && name != wanted {
			if list = &partial; !strings.Contains(name, wanted) {
				return
			}
		}
		if found.Count++; len(*list) < mostMatches {
			r := row{Label: v.session.labelOf(t), Value: fmt.Sprint(kind, " ", index), Link: t}
			if byData {
				r.Value = fmt.Sprint("user data ", data)
			}
			*list = append(*list, r)
		}
	}
	for body := range v.world.Bodies() {
		data, _ := v.world.UserData(body)
		consider(thing{body: body}, "body", body.Index(), data)
	}
	for joint := range v.world.Joints() {
		state, _ := v.world.JointState(joint)
		consider(thing{joint: joint}, "joint", joint.Index(), state.UserData)
	}
	found.Rows = slices.Concat(whole, partial)[:min(found.Count, mostMatches)]
	return found
}
