import { t } from "../language";
import { messageOf } from "../match/RoundMessage";
import type { TictactoeBoardDetail as Detail } from "../net/wire";
import { playerName } from "../ui/words";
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
  const cursor = session.camera.reading.value?.cursor;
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
    announce(`${messageOf(view)} ${mine ? t("tictactoe.free_squares", { squares: free.join(", ") }) : ""}`);
  }, [view.ask.turn, turn]);

  return (
    <div class="stage">
      <div class={mine ? "board mine" : "board"}>
        {board.map((owner, i) => (
          <button
            type="button"
            key={i}
            class={line?.includes(i + 1) ? "winning" : ""}
            aria-label={t("tictactoe.square", {
              n: i + 1,
              owner: owner ? playerName(view.names[owner]) : t("tictactoe.free"),
            })}
            aria-keyshortcuts={`${i + 1}`}
            data-key={i + 1}
            onClick={() => take(i)}
          >
            {owner && <Token side={owner} sameScreen={sameScreen} />}
          </button>
        ))}
        {mine && <Pointer session={session} />}
      </div>
      <p class="message">{messageOf(turn ? view : reveal)}</p>
    </div>
  );
}

function Crawl({ names }: { names: Pair<string> }) {
  return (
    <div class="crawl">
      <div>
        <h2>{t("tictactoe.story.title")}</h2>
        <p>{t("tictactoe.story.board")}</p>
        <p>{t("tictactoe.story.players", { first: names.you, second: names.opponent })}</p>
        <p>{t("tictactoe.story.goal")}</p>
      </div>
    </div>
  );
}

export const tictactoe = defineGame<Detail>({
  name: "tictactoe",
  icon: grid,
  lessons: [{ label: "point", how: "lesson.point" }],
  readyBy: { label: "paper", how: "ready.paper" },
  Stage,
  Opening: Crawl,
  Rules: () => (
    <PictureRules
      rows={{
        [t("tictactoe.rule.point")]: <Sprite of={hand("point")} />,
        [t("tictactoe.rule.three")]: [0, 1, 2].map((i) => <Sprite key={i} of={tokens.cross} />),
      }}
    />
  ),
  Choices: ({ sameScreen }) => (
    <>
      <TokenChoice side="you" legend={t("token.yours")} />
      {sameScreen && <TokenChoice side="opponent" legend={t("token.friends")} />}
    </>
  ),
  Inventory: ({ view, side, room }) => (
    <span class={view.detail.turn === side ? "held due" : "held"}>
      <Token side={side} sameScreen={room.opponent === "local"} />
    </span>
  ),
  mood: (view, reveal) => (!reveal && view.detail.turn === "opponent" ? "watching" : undefined),
});
