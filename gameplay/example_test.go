package gameplay_test

import (
	"fmt"
	"log"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/rps"
)

// A match against Kool A.I., and its replay.
func Example_runAMatch() {
	options := gameplay.Options{Level: gameplay.Classic, Format: "rounds:3", Pace: gameplay.ByThrow, Names: [2]string{"Ada"}}
	host, err := gameplay.Start(rps.Game, options, gameplay.Seeded(7))
	if err != nil {
		log.Fatal(err)
	}
	for _, move := range []string{"rock", "paper", "scissors"} {
		if err := host.Play(gameplay.Input{Kind: gameplay.Move, Seat: gameplay.First, Move: move}); err != nil {
			log.Fatal(err)
		}
		round := host.View(gameplay.First).Last
		fmt.Printf("%s: %s\n", round.Message, round.Result)
	}

	replayed, err := gameplay.Replay(rps.Game, host.Transcript())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(replayed.View(gameplay.Nobody).Message)
	// Output:
	// Paper covers rock: loss
	// Both threw paper: tie
	// Scissors cuts paper: win
	// It's a draw!
}
