package physics

import (
	"encoding/json"
)

// What a checkpoint needs of a world, besides its snapshot.

func (e engine) HasContactHook() bool { return e.w.hook.user != nil }

func (e engine) LastDt() float64 { return e.w.pace.dt }

func (e engine) EncodeEvents() ([]byte, error) {
	events := e.w.Events()
	// An empty list may be nil or not, by the world's history, and equal worlds must give equal bytes.
	return json.Marshal(Events{
		Began: orNil(events.Began), Ended: orNil(events.Ended), Hits: orNil(events.Hits),
		SensorBegan: orNil(events.SensorBegan), SensorEnded: orNil(events.SensorEnded),
		Woke: orNil(events.Woke), Slept: orNil(events.Slept), Moved: orNil(events.Moved), Broken: orNil(events.Broken),
		Emitted: orNil(events.Emitted), Removed: orNil(events.Removed), Halted: orNil(events.Halted),
	})
}

func orNil[T any](list []T) []T {
	if len(list) == 0 {
		return nil
	}
	return list
}

func (e engine) DecodeEvents(text []byte) (adopt func(), err error) {
	var saved Events
	err = json.Unmarshal(text, &saved)
	return func() {
		log := &e.w.events
		log.derived.Ensure(func() {})
		log.began, log.ended, log.hits, log.sensorBegan, log.sensorEnded = saved.Began, saved.Ended, saved.Hits, saved.SensorBegan, saved.SensorEnded
		log.woke, log.slept, log.moved, log.broken = saved.Woke, saved.Slept, saved.Moved, saved.Broken
		log.emitted, log.removed, log.halted = saved.Emitted, saved.Removed, saved.Halted
	}, err
}
