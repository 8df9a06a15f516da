package terminal

import (
	"strings"

	"github.com/handplay/handplay/vision"
	"github.com/handplay/handplay/vision/hand"
)

// The mirror's size in characters, each of which is a Braille cell of 2 by 4 dots.
const (
	mirrorColumns = 32
	mirrorRows    = 12
	dotsAcross    = 2 * mirrorColumns
	dotsDown      = 4 * mirrorRows
)

// brailleDots gives the bit of each dot of a cell, by row and column.
var brailleDots = [4][2]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

// drawMirror draws the skeletons in a frame, left and right swapped as in a mirror, in a box.
func drawMirror(r vision.Reading) []string {
	var cells [mirrorRows][mirrorColumns]rune
	scale := min(dotsAcross/float32(r.Width), dotsDown/float32(r.Height))
	middle := hand.Point{X: float32(r.Width) / 2, Y: float32(r.Height) / 2}
	for _, h := range r.Hands {
		for _, bone := range hand.Bones() {
			from, to := h.Landmarks[bone[0]].Sub(middle).Mul(scale), h.Landmarks[bone[1]].Sub(middle).Mul(scale)
			steps := min(int(to.Sub(from).Len())+1, dotsAcross)
			for i := range steps + 1 {
				p := from.Add(to.Sub(from).Mul(float32(i) / float32(steps)))
				if x, y := int(dotsAcross/2-p.X), int(dotsDown/2+p.Y); x >= 0 && x < dotsAcross && y >= 0 && y < dotsDown {
					cells[y/4][x/2] |= brailleDots[y%4][x%2]
				}
			}
		}
	}

	edge := strings.Repeat("─", mirrorColumns)
	lines := []string{"┌" + edge + "┐"}
	for _, row := range cells {
		for i, dots := range row {
			if row[i] = ' '; dots != 0 {
				row[i] = '\u2800' + dots
			}
		}
		lines = append(lines, "│"+string(row[:])+"│")
	}
	return append(lines, "└"+edge+"┘")
}

// font has the letters of the headlines.
var font = map[rune][3]string{
	'1': {"▄█ ", " █ ", "▄█▄"},
	'2': {"▀▀▀▄", "▄▀▀ ", "█▄▄▄"},
	'E': {"█▀▀▀", "█▀▀ ", "█▄▄▄"},
	'G': {"▄▀▀▀", "█ ▀█", "▀▄▄█"},
	'I': {"▀█▀", " █ ", "▄█▄"},
	'L': {"█   ", "█   ", "█▄▄▄"},
	'N': {"█▄  █", "█ █ █", "█  ▀█"},
	'O': {"▄▀▀▄", "█  █", "▀▄▄▀"},
	'S': {"▄▀▀▀", " ▀▀▄", "▄▄▄▀"},
	'T': {"▀▀█▀▀", "  █  ", "  █  "},
	'W': {"█   █", "█ ▄ █", "▀▄▀▄▀"},
	'!': {"█", "█", "▄"},
	' ': {" ", " ", " "},
}

func bigLetters(word string) (lines [3]string) {
	for _, letter := range word {
		for row, part := range font[letter] {
			lines[row] += part + " "
		}
	}
	return lines
}
