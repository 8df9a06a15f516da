import { t } from "../language";
import { messageOf } from "../match/RoundMessage";
import type { SlapjackCard as Card, SlapjackTableDetail as Detail, SlapjackCallKind } from "../net/wire";
import { speak } from "../voice";
import "./slapjack.css";
import { useEffect, useRef } from "preact/hooks";
import { hand } from "../art/hands";
import { Sprite } from "../art/pixels";
import { crown, jack, suits, wild } from "../art/things";
import { SPECTATOR } from "../net/protocol";
import type { Side } from "../net/view";
import { play, type Sound } from "../sound";
import { announce } from "../ui/announce";
import { useKeys } from "../ui/hooks";
import { labelName, playerName } from "../ui/words";
import { defineGame, type StageProps } from "./game";
import { PictureRules } from "./PictureRules";

const FEW = 5;
const KEYS = { you: { deal: "q", slap: "f" }, opponent: { deal: "p", slap: "j" } };

/** All that follows from the referee's call. A slap that ends a round also has the round's sound. */
const calls: Record<SlapjackCallKind, { sound: Sound; slap?: "good" | "bad"; laid?: true }> = {
  dealt: { sound: "card", laid: true },
  few_cards: { sound: "warn", laid: true },
  not_your_turn: { sound: "bad" },
  good_slap: { sound: "hit", slap: "good" },
  bad_slap: { sound: "card", slap: "bad" },
  slow_slap: { sound: "tie" },
  wild_slap: { sound: "hit", slap: "bad" },
  reshuffled: { sound: "turn" },
};

const faces = { J: jack, Q: crown, K: crown, wild };

function cardName({ rank, suit }: Card): string {
  return suit ? t("slapjack.card", { rank, suit }) : t("slapjack.wild_card");
}

function PlayingCard({ card }: { card: Card }) {
  const picture = faces[card.rank as keyof typeof faces] ?? suits[card.suit ?? ""];
  return (
    <span class={`playing-card ${card.suit ?? "joker"}`} role="img" aria-label={cardName(card)}>
      <b>{card.suit ? card.rank : "W"}</b>
      <Sprite of={picture} />
    </span>
  );
}

function Stage({ view, reveal, room, session }: StageProps<Detail>) {
  const { referee, turn, top } = view.detail;
  const call = referee && calls[referee.call];
  useEffect(() => {
    if (!call) return;
    play(call.sound);
    const card = top.at(-1);
    if (!call.slap) announce(`${call.laid && card ? `${cardName(card)}. ` : ""}${messageOf(view)}`);
    if (!call.laid && view.phase === "play") speak(messageOf(view));
  }, [referee?.number]);

  // A taken pile stays in sight while it is swept away, so that both can see what was slapped.
  const shown = useRef(top);
  const swept = top.length === 0 && (view.phase === "reveal" || view.phase === "over");
  if (!swept) shown.current = top;

  const shared = room.opponent === "local";
  const sides: Side[] = view.seat === SPECTATOR ? [] : shared ? ["you", "opponent"] : ["you"];
  const act = (side: Side, move: string) => () => session.move(move, side === "opponent");
  useKeys(
    Object.fromEntries(
      sides.flatMap((side) => Object.entries(KEYS[side]).map(([move, key]) => [key, act(side, move)])),
    ),
  );

  return (
    <>
      <div class="stage">
        <div class={`pile ${swept ? `swept ${reveal?.result ?? ""}` : ""}`}>
          {shown.current.map((card) => (
            <PlayingCard key={cardName(card)} card={card} />
          ))}
          {call?.slap && referee && (swept || call.slap === "bad") && (
            <Sprite
              key={referee.number}
              of={hand("paper", referee.who === "opponent" && room.opponent === "ai")}
              class={`slap ${call.slap}`}
            />
          )}
        </div>
        <div class="call">
          <p class="message">{messageOf(view.phase === "over" ? reveal : view)}</p>
          <p class="fine">{t("slapjack.pile", { n: view.detail.pile })}</p>
        </div>
      </div>
      <div class="controls moves">
        {sides.map((side) =>
          Object.entries(KEYS[side]).map(([move, key]) => (
            <button
              type="button"
              key={key}
              class={`move ${side} ${move === "deal" && turn === side ? "due" : ""}`}
              aria-label={shared ? `${labelName(move)}, ${playerName(view.names[side])}` : undefined}
              aria-keyshortcuts={key}
              data-key={key.toUpperCase()}
              // A slap is a race, so a finger counts as it lands. A click without one came from a key.
              onPointerDown={act(side, move)}
              onClick={(event) => event.detail === 0 && act(side, move)()}
            >
              {move === "slap" ? <Sprite of={hand("paper")} /> : <span class="playing-card back" />}
              {labelName(move)}
            </button>
          )),
        )}
      </div>
    </>
  );
}

const cards = (...ranks: string[]) =>
  ranks.map((rank, i) => (
    <PlayingCard key={i} card={rank === "wild" ? { rank } : { rank, suit: ["spades", "hearts", "clubs"][i] }} />
  ));

export const slapjack = defineGame<Detail>({
  name: "slapjack",
  icon: jack,
  lessons: [
    { label: "rock", how: "lesson.wait" },
    { label: "paper", how: "lesson.slap" },
  ],
  readyBy: { label: "rock", how: "ready.rock" },
  Stage,
  Rules: ({ format }) => (
    <PictureRules
      rows={{
        [t("slapjack.rule.jack")]: cards("J"),
        [t(format === "wild" ? "slapjack.rule.never_wild" : "slapjack.rule.wild")]: cards("wild"),
        [t("slapjack.rule.double")]: cards("7", "7"),
        [t("slapjack.rule.sandwich")]: cards("4", "9", "4"),
      }}
    />
  ),
  Inventory: ({ view: { detail }, side }) => (
    <span class={`deck ${detail.turn === side ? "due" : ""} ${detail.cards[side] <= FEW ? "few" : ""}`}>
      <span class="playing-card back" />
      {t("slapjack.cards", { n: detail.cards[side] })}
    </span>
  ),
  mood: (_, reveal) => (reveal ? undefined : "watching"),
});
