package play

import (
	"slices"
	"strings"
	"unicode"

	"github.com/handplay/handplay/gameplay"
)

const (
	quitKey = 'q'
	ctrlC   = 3
	ctrlD   = 4
)

// Key is a key that makes a move.
type Key struct {
	Rune rune
	Move string
	Seat gameplay.Seat // Second only for the second person at one keyboard
	// Shared says that both people have this key, and take turns with it.
	Shared bool
}

func (k Key) is(pressed rune) bool { return k.Rune == unicode.ToLower(pressed) }

func isQuit(key rune) bool {
	return unicode.ToLower(key) == quitKey || key == ctrlC || key == ctrlD
}

func isEnter(key rune) bool { return key == '\r' || key == '\n' }

// keysFor gives each move the first letter of its name that is free. Two people
// get an end of the keyboard each, unless the moves are keys already, as squares are.
func keysFor(game *gameplay.Game, two bool) []Key {
	ends := [2]string{"asdfzxcv", "kljhnmui"}
	var keys []Key
	free := func(r rune) bool {
		return !isQuit(r) && !slices.ContainsFunc(keys, func(k Key) bool { return k.Rune == r })
	}
	for i, move := range game.Buttons {
		switch at := strings.IndexFunc(move, free); {
		case two && len(move) == 1:
			keys = append(keys, Key{rune(move[0]), move, gameplay.First, true}, Key{rune(move[0]), move, gameplay.Second, true})
		case two && i < len(ends[0]):
			keys = append(keys, Key{rune(ends[0][i]), move, gameplay.First, false}, Key{rune(ends[1][i]), move, gameplay.Second, false})
		case !two && at >= 0:
			keys = append(keys, Key{Rune: rune(move[at]), Move: move})
		}
	}
	return keys
}
