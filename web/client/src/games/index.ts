import type { Game } from "../net/api";
import { basicView } from "./basic";
import type { GameView } from "./game";
import { rps, rpsls } from "./rps";
import { slapjack } from "./slapjack";
import { standoff } from "./standoff";
import { staring } from "./staring";
import { tictactoe } from "./tictactoe";

/** The views of the games, by name. The server's list gives their order. */
const views = new Map([rps, rpsls, standoff, staring, slapjack, tictactoe].map((view) => [view.name, view]));

export function viewOf(game: Game): GameView {
  const view = views.get(game.name) ?? basicView(game);
  views.set(game.name, view);
  return view;
}
