package viewer

import (
	"fmt"
	"maps"
	"net/http"
	"slices"

	"github.com/jostle/jostle/scene"
)

// Choice is a scene that a browser may pick.
type Choice struct {
	Scene   scene.Scene
	Options scene.Options

	// Files are those that the scene was read from. When one of them is saved, Reload is called and its result takes
	// this choice's place. If it fails, the page shows the error and the world goes on. The Files that it returns with an
	// error are watched too, so it should list those that it read or could not find.
	Files  []string
	Reload func() (Choice, error)
}

// Playlist says what [Play] shows.
type Playlist struct {
	Choices []Choice
	First   int // The index of the choice to start with.

	// These are as in [Options].
	Memory   int
	HostName string
	Profiles http.Handler
}

// Play returns a viewer that runs scenes in real time on a goroutine of its own, while a tab is open. It builds the first
// at once. The caller must close it.
func Play(list Playlist) (*Viewer, error) {
	p, v, err := newPlayer(list)
	if err == nil {
		v.workers.Go(p.run)
	}
	return v, err
}

// player is the program that steps a viewer's scenes.
type player struct {
	Playlist
	hub     *hub
	watches []fileWatch // by choice
	exhibit *exhibit
}

func newPlayer(list Playlist) (*player, *Viewer, error) {
	if list.First < 0 || list.First >= len(list.Choices) {
		return nil, nil, fmt.Errorf("viewer: no scene %d among %d", list.First, len(list.Choices))
	}
	v := newViewer(list.HostName, list.Profiles)
	v.choices, v.hub.paced, list.Choices = len(list.Choices), true, slices.Clone(list.Choices)
	p := &player{Playlist: list, hub: v.hub, watches: make([]fileWatch, len(list.Choices))}
	for i, c := range list.Choices {
		p.watches[i].follow(c.Files)
	}
	if err := p.start(list.First, list.Choices[list.First]); err != nil {
		return nil, nil, err
	}
	return p, v, nil
}

func (p *player) run() {
	defer func() { p.exhibit.sim.Close() }()
	defer p.hub.forget()
	for !p.hub.isClosed() {
		if !p.turn() {
			p.hub.sleep()
		}
	}
}

// turn does what is due, and reports whether that included a step.
func (p *player) turn() (stepped bool) {
	if choice := p.takePick(); choice != noPick {
		if err := p.start(choice, p.Choices[choice]); err != nil {
			p.complain(&p.hub.failure, err.Error())
		}
	}
	p.reloadIfSaved()
	if p.hub.attend(); !p.hub.mayStep() {
		return false
	}
	p.exhibit.sim.Keys = p.hub.keys.read()
	p.hub.beginStep()
	err := p.exhibit.sim.Step()
	p.exhibit.steps = p.exhibit.sim.Steps()
	p.hub.endStep(err)
	return true
}

func (p *player) takePick() (choice int) {
	h := p.hub
	h.mu.Lock()
	defer h.mu.Unlock()
	if choice, h.picked = h.picked, noPick; choice == sameScene {
		return p.exhibit.scene
	}
	return choice
}

// complain sets one of the hub's messages.
func (p *player) complain(message *string, text string) {
	p.hub.mu.Lock()
	defer p.hub.mu.Unlock()
	*message = text
	p.hub.revision++
}

func (p *player) reloadIfSaved() {
	index := p.exhibit.scene
	watch, reload := &p.watches[index], p.Choices[index].Reload
	if reload == nil || !watch.wasSaved() {
		return
	}
	choice, err := reload()
	if err == nil {
		err = p.start(index, choice)
	}
	// After a failure p.Choices has the last good files, and the mistake may be in one that the good version did not need.
	files := slices.Concat(p.Choices[index].Files, choice.Files)
	slices.Sort(files)
	watch.follow(slices.Compact(files))
	if watch.mistake = ""; err != nil {
		watch.mistake = explain(err, watch.files)
	}
	p.complain(&p.hub.mistake, watch.mistake)
}

// start keeps the present scene if the new one cannot start.
func (p *player) start(index int, choice Choice) error {
	sim, err := choice.Scene.Start(choice.Options)
	if err != nil {
		return err
	}
	p.Choices[index] = choice
	setup := &sim.Setup
	e := &exhibit{
		subject: subject{sim.World, sim.Crowd, sim.Fluid}, steps: sim.Steps(), dt: setup.Dt,
		Options: Options{
			Title: choice.Scene.Name, Help: setup.Help, Name: sim.Name, JointName: sim.JointName, Status: sim.Status,
			View: setup.View, YDown: setup.YDown, Memory: p.Memory, Profiles: p.Profiles,
		},
		scene: index, bodies: choice.Options.Bodies, forceChains: setup.ForceChains, sim: sim, lineNames: maps.Collect(sim.Lines()),
	}
	if e.bodies == 0 {
		e.bodies = choice.Scene.Bodies
	}
	for _, c := range p.Choices {
		e.scenes = append(e.scenes, listing{c.Scene.Name, c.Scene.About})
	}
	for body := range sim.World.Bodies() {
		if setup.Watch != "" && sim.Name(body) == setup.Watch {
			e.Watch = body
			break
		}
	}
	p.hub.keys.used.Store(sim.BeforeStep != nil && setup.Help != "")
	if p.hub.show(e); p.exhibit != nil {
		p.exhibit.sim.Close()
	}
	p.exhibit = e
	p.complain(&p.hub.mistake, p.watches[index].mistake)
	return nil
}
