import { t } from "../language";
import { type Room, SPECTATOR } from "../net/protocol";
import type { Result, Round, View } from "../net/view";
import { playerName, wordsOf } from "../ui/words";

/** The name of whoever won, or nothing if that is "you": a player with a screen of their own. */
export function winnerName(result: Result, view: View, byName: boolean): string {
  if (result === "loss") return playerName(view.names.opponent);
  return byName || view.seat === SPECTATOR ? playerName(view.names.you) : "";
}

/** Says who took a round, in other words than those for a match. */
export function outcome(result: Result, view: View, byName: boolean): string {
  const name = winnerName(result, view, byName);
  return result === "tie" ? t("round.tie") : name ? t("round.theirs", { name }) : t("round.yours");
}

/** The message of a view or a round. */
export const messageOf = (of: View | Round | undefined): string => wordsOf(of?.text, of?.message);

export const hintOf = (view: View): string => wordsOf(view.hint_text, view.hint);

/** The words under a duel: the count, the result with its verb, or a hint. */
export function RoundMessage({ view, reveal, room }: { view: View; reveal: Round | undefined; room: Room }) {
  const byName = room.opponent === "local";
  const advice = view.hint && <p class="advice">{hintOf(view)}</p>;
  if (reveal) {
    return (
      <div class="call">
        <p class="message">{messageOf(reveal)}</p>
        <p class={byName && reveal.result === "loss" ? "win" : reveal.result}>{outcome(reveal.result, view, byName)}</p>
        {advice}
      </div>
    );
  }
  const shouted = view.phase === "count" || view.text?.[0]?.code === "count.go";
  const waiting = view.phase === "play" && view.locked?.you && !shouted && view.seat !== SPECTATOR;
  return (
    <div class="call">
      <p class={shouted ? "message shout" : "message"} key={view.message}>
        {waiting ? t("wait.name", { name: playerName(view.names.opponent) }) : messageOf(view)}
      </p>
      {!shouted && advice}
    </div>
  );
}
