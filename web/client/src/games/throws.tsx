// What the games of secret, simultaneous moves share: two hands that pump and open, and a button a move.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { hand } from "../art/hands";
import { Sprite } from "../art/pixels";
import { tick } from "../art/things";
import { cameraStream } from "../camera/camera";
import { t } from "../language";
import { RoundMessage } from "../match/RoundMessage";
import { SPECTATOR } from "../net/protocol";
import type { Round, Side } from "../net/view";
import { play } from "../sound";
import { useKeys } from "../ui/hooks";
import { labelName, playerName } from "../ui/words";
import type { StageProps } from "./game";

const KEYS = { you: "12345", opponent: "67890" };

type Props<D, R> = StageProps<D, R> & {
  moves: string[];
  /** What is shown beside a side's hand at the reveal. */
  beside(round: Round<R>, side: Side): ComponentChildren;
  nameOf?(move: string, side: Side): string;
};

export function Throws<D, R>({ view, reveal, room, session, moves, beside, nameOf = labelName }: Props<D, R>) {
  const [picked, setPicked] = useState({ round: 0, move: "" });
  const shared = room.opponent === "local";
  const sides: Side[] = view.seat === SPECTATOR ? [] : shared ? ["you", "opponent"] : ["you"];
  const open = (move: string, side: Side) =>
    view.phase === "idle" || (side === "you" ? !!view.ask.buttons?.includes(move) : view.locked?.opponent === false);
  const pick = (move: string, side: Side) => {
    // A late press is sent too: the rules play it, or say that it was late.
    if (!session.move(move, side === "opponent") || !open(move, side)) return;
    play("press");
    if (!shared) setPicked({ round: view.round, move }); // the other player would see it
  };
  useKeys(Object.fromEntries(sides.flatMap((side) => moves.map((move, i) => [KEYS[side][i], () => pick(move, side)]))));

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
        <RoundMessage view={view} reveal={reveal} room={room} />
        <Seal session={session} sealed={!!view.commitment} />
      </div>
      {!(shared && cameraStream()) && sides.length > 0 && (
        <div class={shared ? "controls moves two" : "controls moves"}>
          {sides.map((side) => (
            <div key={side} class={side}>
              {moves.map((move, i) => (
                <button
                  type="button"
                  key={move}
                  class={
                    view.locked?.you && picked.round === view.round && picked.move === move ? "move picked" : "move"
                  }
                  aria-label={shared ? `${nameOf(move, side)}, ${playerName(view.names[side])}` : undefined}
                  aria-disabled={!open(move, side)}
                  aria-keyshortcuts={KEYS[side][i]}
                  data-key={KEYS[side][i]}
                  onClick={() => pick(move, side)}
                >
                  <Sprite of={hand(move)} />
                  {nameOf(move, side)}
                </button>
              ))}
            </div>
          ))}
        </div>
      )}
    </>
  );
}

function Seal({ session, sealed }: Pick<StageProps, "session"> & { sealed: boolean }) {
  const verdict = session.reveal.value?.verdict;
  if (verdict) return <p class={verdict === "broken" ? "seal loss" : "seal"}>{t(`seal.${verdict}`)}</p>;
  return <p class="seal">{sealed && t("seal.sealed")}</p>;
}
