// The view of a game that has none of its own: its message, its sketch in text, and a button a move.

import { hand } from "../art/hands";
import { Sprite } from "../art/pixels";
import { trophy } from "../art/things";
import { messageOf } from "../match/RoundMessage";
import type { Game } from "../net/api";
import { SPECTATOR } from "../net/protocol";
import { labelName } from "../ui/words";
import type { GameView, StageProps } from "./game";

function Stage({ view, reveal, session, moves }: StageProps & { moves: string[] }) {
  return (
    <>
      <div class="stage">
        <pre>{view.sketch}</pre>
        <p class="message" role="status">
          {messageOf(reveal) || messageOf(view)}
        </p>
      </div>
      {view.seat !== SPECTATOR && (
        <div class="controls moves">
          {moves.map((move) => (
            <button
              type="button"
              key={move}
              class="move"
              aria-disabled={!view.ask.buttons?.includes(move)}
              onClick={() => session.move(move)}
            >
              <Sprite of={hand(move)} />
              {labelName(move)}
            </button>
          ))}
        </div>
      )}
    </>
  );
}

export function basicView({ name, labels, buttons = [] }: Game): GameView {
  return {
    name,
    icon: trophy,
    lessons: (labels ?? []).map((label) => ({ label, how: "lesson.any" })),
    Rules: () => null,
    Stage: (props) => <Stage {...props} moves={buttons} />,
  };
}
