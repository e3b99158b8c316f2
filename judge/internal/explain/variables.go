package explain

import (
	"debug/dwarf"
	"encoding/binary"

	"arbitru/problems/units"
)

// A variable is one that the source declares.
type variable struct {
	name string
	line int
	// size is 0 for an array whose length is known only at run time.
	size  units.Bytes
	array bool
	// address is 0 unless it is global or static.
	address uint64
	local   bool
}

func integer(e *dwarf.Entry, attribute dwarf.Attr) int64 {
	value, _ := e.Val(attribute).(int64)
	return value
}

func readVariable(data *dwarf.Data, e *dwarf.Entry, nested bool) variable {
	v := variable{line: int(integer(e, dwarf.AttrDeclLine))}
	v.name, _ = e.Val(dwarf.AttrName).(string)
	const opAddr, longestName = 0x03, 200
	if len(v.name) > longestName {
		return variable{}
	}
	if place, _ := e.Val(dwarf.AttrLocation).([]byte); len(place) == 9 && place[0] == opAddr {
		v.address = binary.LittleEndian.Uint64(place[1:])
	}
	if v.local = nested && v.address == 0; v.name == "" || !v.local && v.address == 0 {
		return variable{}
	}
	v.size, v.array = sizeOf(data, e, 0)
	return v
}

// sizeOf measures an entry's type. dwarf.Data.Type would read every class that it mentions, and miscounts
// an array that does not start at 0.
func sizeOf(data *dwarf.Data, of *dwarf.Entry, depth int) (size units.Bytes, array bool) {
	const deepest = 16
	offset, typed := of.Val(dwarf.AttrType).(dwarf.Offset)
	if !typed || depth > deepest {
		return 0, false
	}
	entries := data.Reader()
	entries.Seek(offset)
	t, err := entries.Next()
	if t == nil || err != nil {
		return 0, false
	}
	if stated := integer(t, dwarf.AttrByteSize); stated > 0 {
		return units.Bytes(stated), t.Tag == dwarf.TagArrayType
	}
	size, array = sizeOf(data, t, depth+1)
	if t.Tag != dwarf.TagArrayType {
		return size, array
	}
	for range deepest {
		bounds, err := entries.Next()
		if bounds == nil || err != nil || bounds.Tag != dwarf.TagSubrangeType {
			break
		}
		count := integer(bounds, dwarf.AttrCount)
		if upper, fixed := bounds.Val(dwarf.AttrUpperBound).(int64); fixed {
			count = upper - integer(bounds, dwarf.AttrLowerBound) + 1
		}
		size *= units.Bytes(count)
	}
	return size, true
}
