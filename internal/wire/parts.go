package wire

import "encoding/binary"

// Parts cuts a sound snapshot at the start of each section, also within any snapshot that it embeds. Successive
// snapshots of a world have many equal parts, though seldom at equal offsets.
func Parts(parts [][]byte, snapshot []byte) [][]byte {
	end := len(snapshot) - checksumSize
	parts = append(parts, snapshot[:headerSize])
	for rest := snapshot[headerSize:end]; len(rest) > 0; {
		section := rest[:sectionSize+binary.LittleEndian.Uint64(rest[4:])]
		if tag := string(section[:4]); tag == "WRLD" || tag == "SNAP" {
			parts = Parts(append(parts, section[:sectionSize]), section[sectionSize:])
		} else {
			parts = append(parts, section)
		}
		rest = rest[len(section):]
	}
	return append(parts, snapshot[end:])
}
