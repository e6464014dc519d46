package scene

// ResumableWriter is a writer of frames that another can take over from, so that a run which is resumed
// from a checkpoint writes the same bytes as one that never stopped.
type ResumableWriter interface {
	WriteFrame(*Simulation) error
	// Bookmark returns what the writer remembers of its frames so far. Keep it in the simulation's Note, with the file's length.
	Bookmark() string
	// Continue makes a new writer go on after the frames of a bookmark of the same format.
	Continue(bookmark string) error
}

// Bookmark is that of a [ResumableWriter].
func (c *CSVWriter) Bookmark() string { return c.format.Bookmark() }

// Continue is that of a [ResumableWriter].
func (c *CSVWriter) Continue(bookmark string) error { return c.format.Continue(bookmark) }

// Bookmark is that of a [ResumableWriter].
func (x *XYZWriter) Bookmark() string { return x.format.Bookmark() }

// Continue is that of a [ResumableWriter].
func (x *XYZWriter) Continue(bookmark string) error { return x.format.Continue(bookmark) }

// Bookmark is that of a [ResumableWriter].
func (c *ContactsWriter) Bookmark() string { return c.format.Bookmark() }

// Continue is that of a [ResumableWriter].
func (c *ContactsWriter) Continue(bookmark string) error { return c.format.Continue(bookmark) }

// Bookmark is that of a [ResumableWriter].
func (p *PedPyWriter) Bookmark() string { return p.format.Bookmark() }

// Continue is that of a [ResumableWriter].
func (p *PedPyWriter) Continue(bookmark string) error { return p.format.Continue(bookmark) }
