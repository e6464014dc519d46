package main

import (
	"encoding/binary"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/arch/arm64/arm64asm"
)

// neonLines returns all the arm64 assembly. TestGeneratedFilesAreCurrent shows that it is what ships.
func neonLines(t *testing.T) (lines []string) {
	for _, emit := range []func(*library) ([]byte, error){emitNEON, emitNEONSearches} {
		text, err := emit(newLibrary())
		if err != nil {
			t.Fatal(err)
		}
		lines = append(lines, strings.Split(string(text), "\n")...)
	}
	return lines
}

func TestEveryWordDecodesToTheTextBesideIt(t *testing.T) {
	format, words := regexp.MustCompile(`^\tWORD \$0x([0-9a-f]{8}) // (.+)$`), 0
	for _, line := range neonLines(t) {
		if !strings.Contains(line, "WORD") {
			continue
		}
		match := format.FindStringSubmatch(line)
		if match == nil {
			t.Fatalf("%q is not a word with its text", line)
		}
		word, err := strconv.ParseUint(match[1], 16, 32)
		if err != nil {
			t.Fatal(err)
		}
		decoded, err := arm64asm.Decode(binary.LittleEndian.AppendUint32(nil, uint32(word)))
		if err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		if got := arm64asm.GNUSyntax(decoded); got != match[2] {
			t.Errorf("%q decodes to %q", line, got)
		}
		words++
	}
	if words == 0 {
		t.Error("found no word")
	}
}

// Linux lets a program use R18, so no run under qemu would show that mistake.
func TestReservedRegistersAreLeftAlone(t *testing.T) {
	reserved := regexp.MustCompile(`(?i)\b([RXW](18|27|28|29|30|31)|R18_PLATFORM|g|LR)\b`)
	for _, line := range neonLines(t) {
		if reserved.MatchString(line) {
			t.Errorf("%q names a reserved register", line)
		}
	}
}

func TestTemporariesTakeEveryFreeRegisterAndNoOther(t *testing.T) {
	numbersOf := func(count int) (numbers string) {
		defer func() {
			if recover() != nil {
				numbers = "too many"
			}
		}()
		line := neonLine{registers: []*neonRegister{{number: 3}}}
		for range count {
			line.registers = append(line.registers, newGeneral())
		}
		numberTemporaries([]neonLine{line, line})
		for _, r := range line.registers[1:] {
			numbers += r.String()
		}
		return numbers
	}
	if got, want := numbersOf(25), "R0R1R2R4R5R6R7R8R9R10R11R12R13R14R15R16R17R19R20R21R22R23R24R25R26"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := numbersOf(26); got != "too many" {
		t.Errorf("one more than there are got %s", got)
	}
}
