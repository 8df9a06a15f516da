// What the games of secret, simultaneous moves share: two hands that pump and open, and a button a move.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { hand } from "../art/hands";
import { Sprite } from "../art/pixels";
import { tick } from "../art/things";
import { RoundMessage } from "../match/RoundMessage";
import { verdicts } from "../match/seal";
import { SPECTATOR } from "../net/protocol";
import type { Round, Side } from "../net/view";
import { play } from "../sound";
import { useKeys } from "../ui/hooks";
import { labelName } from "../ui/words";
import type { StageProps } from "./game";

type Props<D, R> = StageProps<D, R> & {
  moves: string[];
  /** What is shown beside a side's hand at the reveal. */
  beside(round: Round<R>, side: Side): ComponentChildren;
  nameOf?(move: string): string;
};

export function Throws<D, R>({ view, reveal, room, session, moves, beside, nameOf = labelName }: Props<D, R>) {
  const [picked, setPicked] = useState({ round: 0, move: "" });
  const open = (move: string) => view.phase === "idle" || !!view.ask.buttons?.includes(move);
  const pick = (move: string) => {
    // A late press is sent too: the rules play it, or say that it was late.
    if (view.seat === SPECTATOR || !session.move(move) || !open(move)) return;
    play("press");
    setPicked({ round: view.round, move });
  };
  useKeys(Object.fromEntries(moves.map((move, i) => [`${i + 1}`, () => pick(move)])));

  const fighter = (side: Side) => {
    const ofKool = side === "opponent" && room.opponent === "ai";
    const won = reveal?.result === (side === "you" ? "win" : "loss");
    const state = reveal ? (reveal.result === "tie" ? "level" : won ? "victor" : "beaten") : view.phase;
    return (
      // The key starts the animation again on each beat.
      <div class={`fighter ${side} ${state}`} key={`${side} ${reveal?.round} ${view.count}`}>
        <Sprite of={hand(reveal ? reveal[side] : "rock", ofKool)} class={reveal ? "thrown" : "fist"} />
        {reveal && beside(reveal, side)}
        {!reveal && !ofKool && view.locked?.[side] && <Sprite of={tick} class="badge" />}
      </div>
    );
  };

  return (
    <>
      <div class="stage">
        <div class="duel">
          {fighter("you")}
          {fighter("opponent")}
        </div>
        <RoundMessage view={view} reveal={reveal} />
        <Seal session={session} sealed={!!view.commitment} />
      </div>
      {view.seat !== SPECTATOR && (
        <div class="controls moves">
          {moves.map((move, i) => (
            <button
              type="button"
              key={move}
              class={view.locked?.you && picked.round === view.round && picked.move === move ? "move picked" : "move"}
              aria-disabled={!open(move)}
              aria-keyshortcuts={`${i + 1}`}
              data-key={i + 1}
              onClick={() => pick(move)}
            >
              <Sprite of={hand(move)} />
              {nameOf(move)}
            </button>
          ))}
        </div>
      )}
    </>
  );
}

function Seal({ session, sealed }: Pick<StageProps, "session"> & { sealed: boolean }) {
  const verdict = session.reveal.value?.verdict;
  if (verdict) return <p class={verdict === "broken" ? "seal loss" : "seal"}>{verdicts[verdict]}</p>;
  return <p class="seal">{sealed && "Kool A.I. has sealed its move"}</p>;
}
