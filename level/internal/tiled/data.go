package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zstd"
)

// maxWindow is the largest window that zstd's own levels use.
const maxWindow = 128 << 20

// decode returns exactly count global IDs. The caller has checked that count is within the limits.
func (p *payload) decode(encoding, compression string, count int) (gids []uint32, err error) {
	switch encoding {
	case "":
		for _, tile := range p.Tiles {
			gids = append(gids, tile.GID)
		}
	case "csv":
		gids, err = parseCSV(p.Text, count)
	case "base64":
		gids, err = unpack(p.Text, compression, count)
	default:
		err = fmt.Errorf("its encoding is %q, want csv or base64", encoding)
	}
	if err == nil && len(gids) > count {
		return nil, fmt.Errorf("its data has more than the %d tiles that its size says", count)
	} else if err == nil && len(gids) < count {
		return nil, fmt.Errorf("its data has %d tiles, and its size says %d", len(gids), count)
	}
	return gids, err
}

// parseCSV stops at one more than count.
func parseCSV(text string, count int) (gids []uint32, err error) {
	if text = strings.TrimSuffix(strings.TrimSpace(text), ","); text == "" {
		return nil, nil
	}
	for field := range strings.SplitSeq(text, ",") {
		field = strings.TrimSpace(field)
		gid, err := strconv.ParseUint(field, 10, 32)
		if err != nil {
			return nil, fmt.Errorf("tile %d of its data is %.20q, want a whole number from 0 to 4294967295", len(gids)+1, field)
		}
		if gids = append(gids, uint32(gid)); len(gids) > count {
			break
		}
	}
	return gids, nil
}

// unpack decompresses no more than one tile past count.
func unpack(text, compression string, count int) ([]uint32, error) {
	raw, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	if err != nil {
		return nil, fmt.Errorf("its data is damaged: %w", err)
	}
	var stream io.Reader = bytes.NewReader(raw)
	switch compression {
	case "":
	case "gzip":
		stream, err = gzip.NewReader(stream)
	case "zlib":
		stream, err = zlib.NewReader(stream)
	case "zstd":
		var decoder *zstd.Decoder
		decoder, err = zstd.NewReader(stream, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(uint64(max(maxWindow, 4*count))))
		if stream = decoder; err == nil {
			defer decoder.Close()
		}
	default:
		return nil, fmt.Errorf("its compression is %q, want gzip, zlib or zstd", compression)
	}
	if err == nil {
		raw, err = io.ReadAll(io.LimitReader(stream, 4*int64(count+1)))
	}
	if err != nil {
		return nil, fmt.Errorf("its %s data is damaged: %w", compression, err)
	}
	if len(raw)%4 != 0 {
		return nil, fmt.Errorf("its data has %d bytes, want 4 for each of %d tiles", len(raw), count)
	}
	gids := make([]uint32, len(raw)/4)
	for i := range gids {
		gids[i] = binary.LittleEndian.Uint32(raw[4*i:])
	}
	return gids, nil
}
