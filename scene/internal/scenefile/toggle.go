package scenefile

import "encoding/json"

// toggle puts something in the world or takes it out.
type toggle func(on bool) error

// presence is what a toggle remembers: whether its thing is in the world, and under which handle.
type presence[Handle any] struct {
	Present bool
	Handle  Handle
}

// toggleState is a presence of any kind of handle.
type toggleState interface {
	encode() string
	// decode reads what encode wrote, and returns the function that takes it over.
	decode(text string) (adopt func(), err error)
}

func (p *presence[Handle]) encode() string {
	text, _ := json.Marshal(p) // Handles are numbers, or encode themselves.
	return string(text)
}

func (p *presence[Handle]) decode(text string) (func(), error) {
	var saved presence[Handle]
	err := json.Unmarshal([]byte(text), &saved)
	return func() { *p = saved }, err
}

// newToggle makes a toggle of a pair of calls that add and remove something.
func newToggle[Handle any](s *Instance, add func() (Handle, error), remove func(Handle) error) toggle {
	p := new(presence[Handle])
	s.toggles = append(s.toggles, p)
	return func(on bool) (err error) {
		if on && !p.Present {
			p.Handle, err = add()
		} else if !on && p.Present {
			err = remove(p.Handle)
		}
		if err == nil {
			p.Present = on
		}
		return err
	}
}
