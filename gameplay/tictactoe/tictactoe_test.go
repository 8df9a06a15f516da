package tictactoe

import (
	"errors"
	"slices"
	"testing"

	"github.com/handplay/handplay/gameplay"
	"github.com/handplay/handplay/gameplay/internal/gametest"
)

// playOut counts by winner the games that follow from a board, trying every choice of each seat.
func playOut(b board, turn gameplay.Seat, choices [2]func(board) region, ends map[gameplay.Seat]int) {
	if winner, over := b.result(); over {
		ends[winner]++
		return
	}
	for square := range choices[turn](board{b[turn], b[turn.Other()]}).each {
		next := b
		next[turn] = next[turn].with(square)
		playOut(next, turn.Other(), choices, ends)
	}
}

func TestAll255168GamesEndAsTheyShould(t *testing.T) {
	ends := map[gameplay.Seat]int{}
	playOut(board{}, gameplay.First, [2]func(board) region{board.free, board.free}, ends)
	if ends[gameplay.First] != 131184 || ends[gameplay.Second] != 77904 || ends[gameplay.Nobody] != 46080 {
		t.Errorf("the games end %v", ends)
	}
}

func TestHardLosesNoGameAndClassicLosesSome(t *testing.T) {
	for level, beatable := range map[gameplay.Level]bool{gameplay.Hard: false, gameplay.Classic: true} {
		for _, starter := range []gameplay.Seat{gameplay.First, gameplay.Second} {
			ends := map[gameplay.Seat]int{}
			playOut(board{}, starter, [2]func(board) region{board.free, bot{level: level}.choices}, ends)
			if (ends[gameplay.First] > 0) != beatable || ends[gameplay.Second] == 0 {
				t.Errorf("%s, with seat %d starting: the games end %v", level, starter, ends)
			}
		}
	}
}

func TestClassicWinsBeforeItBlocksAndEasyOftenDoesNeither(t *testing.T) {
	classic := bot{level: gameplay.Classic}
	if win, block := classic.choices(board{0o003, 0o030}), classic.choices(board{0o001, 0o030}); win != 0o004 || block != 0o040 {
		t.Errorf("chose %03o to win and %03o to block", win, block)
	}
	easy, careless := bot{gameplay.Easy, gameplay.Seeded(1)}, 0
	for range 100 {
		if easy.choices(board{0o003, 0o030}) != 0o004 {
			careless++
		}
	}
	if careless < 40 || careless > 80 {
		t.Errorf("easy overlooked a win %d times in 100", careless)
	}
}

func toPlay(m gametest.Table) gameplay.Seat {
	if m.FirstView().Detail.(boardDetail).Turn == gameplay.You {
		return gameplay.First
	}
	return gameplay.Second
}

func TestABoardIsARoundAndTheScoreCarriesOn(t *testing.T) {
	m := gametest.Start(t, Game, gameplay.Options{SameScreen: true}, 1)
	starter := toPlay(m)
	for _, square := range "14253" {
		m.Move(toPlay(m), string(square))
	}
	m.Until(gameplay.Playing)
	for _, square := range "123546879" {
		m.Move(toPlay(m), string(square))
	}
	v, won := m.View(starter), m.Rounds(starter, 0)[0]
	if v.Score != (gameplay.Score{Wins: 1, Ties: 1}) || won.You != "3" || !slices.Equal(won.Detail.(boardDetail).Line, []int{1, 2, 3}) {
		t.Errorf("got %+v, after %+v", v, won)
	}
}

func TestATakenSquareAndAMoveOutOfTurnAreRefused(t *testing.T) {
	m := gametest.Start(t, Game, gameplay.Options{}, 1)
	starter := toPlay(m)
	m.Move(starter, "5")
	if err := m.Try(starter, "1"); !errors.Is(err, gameplay.ErrNotNow) {
		t.Errorf("out of turn: %v", err)
	}
	for _, square := range []string{"5", "0", "10", "rock"} {
		if err := m.Try(starter.Other(), square); !errors.Is(err, gameplay.ErrIllegal) {
			t.Errorf("square %s: %v", square, err)
		}
	}
	m.Must(gameplay.Input{Kind: gameplay.Pause})
	m.Must(gameplay.Input{Kind: gameplay.Resume})
	if free := m.View(starter.Other()).Ask.Buttons; len(free) != 8 || slices.Contains(free, "5") {
		t.Errorf("after a pause the free squares are %v", free)
	}
}

func TestACoinFlipPicksWhoStarts(t *testing.T) {
	var starts [2]int
	for seed := range uint64(200) {
		starts[toPlay(gametest.Start(t, Game, gameplay.Options{}, seed))]++
	}
	if min(starts[0], starts[1]) < 80 {
		t.Errorf("the seats started %v times", starts)
	}
}

func TestStallingLosesTheBoard(t *testing.T) {
	m := gametest.Start(t, Game, gameplay.Options{}, 1)
	staller := toPlay(m)
	m.Step()
	if r := m.View(staller).Last; r.Result != gameplay.Loss {
		t.Errorf("got %+v", r)
	}
}

func TestHardPlaysWholeMatchesUnbeaten(t *testing.T) {
	chance := gameplay.Seeded(1)
	for seed := range uint64(50) {
		m := gametest.Start(t, Game, gameplay.Options{Level: gameplay.Hard}, seed)
		for !m.Over() {
			if free := m.FirstView().Ask.Buttons; len(free) > 0 {
				m.Move(gameplay.First, free[chance.IntN(len(free))])
			} else {
				m.Step()
			}
		}
		if score := m.FirstView().Score; score.Wins > 0 {
			t.Errorf("seed %d: %+v", seed, score)
		}
	}
}

func TestThreeTiedBoardsInARowEndABestOfMatch(t *testing.T) {
	m := gametest.Start(t, Game, gameplay.Options{Format: "best-of:5", SameScreen: true}, 1)
	for range 3 {
		m.Until(gameplay.Playing)
		for _, square := range "123546879" {
			if m.Try(gameplay.First, string(square)) != nil {
				m.Move(gameplay.Second, string(square))
			}
		}
	}
	if v := m.FirstView(); v.Result != gameplay.Tie || v.Score.Ties != 3 {
		t.Errorf("got %+v", v)
	}
}
