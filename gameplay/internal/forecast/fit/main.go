// Fit trains the network that predicts people, and prints it as JSON. Its input is a CSV of game,
// player, round and move, with moves r, p and s.
//
//	go run ./gameplay/internal/forecast/fit <moves.csv >people.json
package main

import (
	"encoding/csv"
	"encoding/json"
	"log"
	"os" //nolint:depguard // It is a tool, and no part of the rules.
	"strings"

	"github.com/handplay/handplay/gameplay/internal/forecast"
)

func main() {
	rows, err := csv.NewReader(os.Stdin).ReadAll()
	if err != nil {
		log.Fatal(err)
	}
	var people [][]int
	for _, row := range rows {
		if row[2] == "1" {
			people = append(people, nil)
		}
		if move := strings.Index("rps", row[3]); move >= 0 {
			people[len(people)-1] = append(people[len(people)-1], move)
		}
	}
	if err := json.NewEncoder(os.Stdout).Encode(forecast.Fit(people)); err != nil {
		log.Fatal(err)
	}
}
