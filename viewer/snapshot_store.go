package viewer

import (
	"bytes"
	"slices"

	"github.com/jostle/jostle/internal/wire"
)

const (
	blockSize     = 1024
	blocksPerSlab = 64
	blockCost     = blockSize + 8 // with its count of users and its place in the free list
)

// snapshotStore keeps successive snapshots in blocks. What has not changed from one to the next, such as shapes, sleeping
// bodies and flow fields, is kept once. Blocks are reused and hold no pointers, so the garbage collector has no work.
type snapshotStore struct {
	slabs []*[blocksPerSlab][blockSize]byte
	users []int32 // by block
	free  []block

	parts [][]byte // scratch
}

type block int32

// stored is a snapshot in a store. Each of its parts starts a new block.
type stored struct {
	lengths []int
	blocks  []block
}

func (s stored) indexBytes() int { return 8*cap(s.lengths) + 4*cap(s.blocks) }

func blocksFor(length int) int { return (length + blockSize - 1) / blockSize }

func (s *snapshotStore) bytesOf(b block) []byte { return s.slabs[b/blocksPerSlab][b%blocksPerSlab][:] }

// plan returns an empty place for a snapshot, which fill must be given next.
func (s *snapshotStore) plan(snapshot []byte) stored {
	s.parts = wire.Parts(s.parts[:0], snapshot)
	lengths, blocks := make([]int, len(s.parts)), 0
	for i, part := range s.parts {
		lengths[i], blocks = len(part), blocks+blocksFor(len(part))
	}
	return stored{lengths, make([]block, 0, blocks)}
}

// fill stores the planned snapshot, sharing the blocks in which it equals the last.
func (s *snapshotStore) fill(place, last stored) stored {
	old := last.blocks
	for i, part := range s.parts {
		var same []block // of this part in the last snapshot
		if i < len(last.lengths) {
			count := blocksFor(last.lengths[i])
			same, old = old[:count], old[count:]
		}
		k := 0
		for content := range slices.Chunk(part, blockSize) {
			var b block
			if k < len(same) && bytes.Equal(content, s.bytesOf(same[k])[:len(content)]) {
				b = same[k]
			} else {
				b = s.take()
				copy(s.bytesOf(b), content)
			}
			s.users[b]++
			place.blocks, k = append(place.blocks, b), k+1
		}
	}
	return place
}

func (s *snapshotStore) take() block {
	if len(s.free) == 0 {
		s.slabs = append(s.slabs, new([blocksPerSlab][blockSize]byte))
		for range blocksPerSlab {
			s.free, s.users = append(s.free, block(len(s.users))), append(s.users, 0)
		}
	}
	b := s.free[len(s.free)-1]
	s.free = s.free[:len(s.free)-1]
	return b
}

func (s *snapshotStore) release(snapshot stored) {
	for _, b := range snapshot.blocks {
		if s.users[b]--; s.users[b] == 0 {
			s.free = append(s.free, b)
		}
	}
}

// sizeAfter returns the most bytes that the store holds once it has taken some more blocks.
func (s *snapshotStore) sizeAfter(blocks int) int {
	newSlabs := (max(blocks-len(s.free), 0) + blocksPerSlab - 1) / blocksPerSlab
	return (len(s.slabs) + newSlabs) * blocksPerSlab * blockCost
}

func (s *snapshotStore) appendTo(buf []byte, snapshot stored) []byte {
	blocks := snapshot.blocks
	for _, length := range snapshot.lengths {
		for ; length > 0; length, blocks = length-blockSize, blocks[1:] {
			buf = append(buf, s.bytesOf(blocks[0])[:min(length, blockSize)]...)
		}
	}
	return buf
}
