// Koolai plays rock-paper-scissors at the level hard, for scripts/peer/roshambo.py. It prints a move
// on a line, reads the opponent's, and so on. A line with a number starts a new match from that seed.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strconv"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/rps"
)

func main() {
	var (
		bot  gameplay.Bot
		past []gameplay.Round
		plan gameplay.Plan
	)
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		if seed, err := strconv.ParseUint(lines.Text(), 10, 64); err == nil {
			bot, past = rps.Game.NewBot(gameplay.Hard, gameplay.Seeded(seed)), nil
		} else {
			past = append(past, gameplay.Round{You: plan.Move, Opponent: lines.Text()})
		}
		plan, _ = bot.Plan(gameplay.View{Ask: gameplay.Ask{Buttons: rps.Game.Buttons}}, past)
		fmt.Println(plan.Move)
	}
}
