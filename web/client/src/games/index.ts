import type { GameView } from "./game";
import { rps, rpsls } from "./rps";
import { slapjack } from "./slapjack";
import { standoff } from "./standoff";
import { staring } from "./staring";
import { tictactoe } from "./tictactoe";

/** The view of every game. The server's list gives their order. */
const views: GameView[] = [rps, rpsls, standoff, staring, slapjack, tictactoe];

export function viewOf(game: string): GameView | undefined {
  return views.find((view) => view.name === game);
}
