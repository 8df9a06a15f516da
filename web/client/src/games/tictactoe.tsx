import type { TictactoeBoardDetail as Detail } from "../net/wire";
import "./tictactoe.css";
import { useEffect } from "preact/hooks";
import { hand } from "../art/hands";
import { Sprite } from "../art/pixels";
import { grid, tokens } from "../art/things";
import type { Session } from "../match/session";
import { SPECTATOR } from "../net/protocol";
import type { Pair } from "../net/view";
import { play } from "../sound";
import { announce } from "../ui/announce";
import { useKeys } from "../ui/hooks";
import { defineGame, type StageProps } from "./game";
import { PictureRules } from "./PictureRules";
import { Token, TokenChoice } from "./tokens";

function Pointer({ session }: { session: Session }) {
  const cursor = session.reading.value?.cursor;
  if (!cursor) return null;
  return (
    <span class="pointer" style={{ left: `${100 * cursor.x}%`, top: `${100 * cursor.y}%`, "--hold": cursor.hold }} />
  );
}

function Stage({ view, reveal, room, session }: StageProps<Detail>) {
  const { board, turn, line } = view.detail;
  const sameScreen = room.opponent === "local";
  const mine = view.seat !== SPECTATOR && (turn === "you" || (sameScreen && turn === "opponent"));

  const take = (i: number) => {
    // The server refuses a taken square in words.
    if (mine && session.move(`${i + 1}`, turn === "opponent") && board[i]) play("bad");
  };
  useKeys(Object.fromEntries(board.map((_, i) => [`${i + 1}`, () => take(i)])));

  useEffect(() => {
    if (!turn) return;
    play(mine ? "turn" : "press");
    const free = board.flatMap((owner, i) => (owner ? [] : [i + 1]));
    announce(`${view.message} ${mine ? `Free squares: ${free.join(", ")}.` : ""}`);
  }, [view.ask.turn, turn]);

  return (
    <div class="stage">
      <div class={mine ? "board mine" : "board"}>
        {board.map((owner, i) => (
          <button
            type="button"
            key={i}
            class={line?.includes(i + 1) ? "winning" : ""}
            aria-label={`Square ${i + 1}: ${owner ? view.names[owner] : "free"}`}
            aria-keyshortcuts={`${i + 1}`}
            data-key={i + 1}
            onClick={() => take(i)}
          >
            {owner && <Token side={owner} sameScreen={sameScreen} />}
          </button>
        ))}
        {mine && <Pointer session={session} />}
      </div>
      <p class="message">{turn ? view.message : reveal?.message}</p>
    </div>
  );
}

function Crawl({ names }: { names: Pair<string> }) {
  return (
    <div class="crawl">
      <div>
        <h2>The Nine Squares</h2>
        <p>Far beyond the last star floats a board that nobody owns.</p>
        <p>
          <bdi>{names.you}</bdi> and <bdi>{names.opponent}</bdi> have come to claim it.
        </p>
        <p>Three in a row will rule the sky!</p>
      </div>
    </div>
  );
}

export const tictactoe = defineGame<Detail>({
  name: "tictactoe",
  icon: grid,
  lessons: [{ label: "point", how: "Point with one finger" }],
  readyBy: { label: "paper", how: "Hold up a flat hand" },
  Stage,
  Opening: Crawl,
  Rules: () => (
    <PictureRules
      rows={{
        "Point and hold to take a square": <Sprite of={hand("point")} />,
        "Three in a row wins": [0, 1, 2].map((i) => <Sprite key={i} of={tokens.cross} />),
      }}
    />
  ),
  Choices: ({ sameScreen }) => (
    <>
      <TokenChoice side="you" legend="Your token" />
      {sameScreen && <TokenChoice side="opponent" legend="Friend's token" />}
    </>
  ),
  Inventory: ({ view, side, room }) => (
    <span class={view.detail.turn === side ? "held due" : "held"}>
      <Token side={side} sameScreen={room.opponent === "local"} />
    </span>
  ),
  mood: (view, reveal) => (!reveal && view.detail.turn === "opponent" ? "watching" : undefined),
});
