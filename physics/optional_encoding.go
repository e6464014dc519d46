package physics

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
)

// MarshalJSON returns the number, or null if it is unset.
func (o Optional) MarshalJSON() ([]byte, error) {
	if !o.set {
		return []byte("null"), nil
	}
	return json.Marshal(o.value)
}

// UnmarshalJSON undoes [Optional.MarshalJSON]. It reads {}, which earlier releases wrote, as unset.
func (o *Optional) UnmarshalJSON(data []byte) error {
	if text := string(data); text == "null" || text == "{}" {
		*o = Optional{}
		return nil
	}
	var value float64
	if json.Unmarshal(data, &value) != nil {
		return fmt.Errorf("physics: %w: an Optional is %.40s, want a number or null", ErrInvalid, data)
	}
	*o = Some(value)
	return nil
}

// MarshalBinary returns the number's 8 bytes, or none if it is unset.
func (o Optional) MarshalBinary() ([]byte, error) {
	if !o.set {
		return []byte{}, nil
	}
	return binary.LittleEndian.AppendUint64(nil, math.Float64bits(o.value)), nil
}

// UnmarshalBinary undoes [Optional.MarshalBinary].
func (o *Optional) UnmarshalBinary(data []byte) error {
	switch len(data) {
	case 0:
		*o = Optional{}
	case 8:
		*o = Some(math.Float64frombits(binary.LittleEndian.Uint64(data)))
	default:
		return fmt.Errorf("physics: %w: an Optional has %d bytes, want 0 or 8", ErrInvalid, len(data))
	}
	return nil
}
