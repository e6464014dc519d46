package wire

// Text appends a length and that many bytes.
func (w *Writer) Text(text string) {
	w.Len(len(text))
	w.data = append(w.data, text...)
}

// Text reads what Writer.Text wrote.
func (r *Reader) Text() string { return string(r.Next(r.Count(1))) }
