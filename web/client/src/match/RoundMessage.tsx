import { SPECTATOR } from "../net/protocol";
import type { Result, Round, View } from "../net/view";
import { titleCase } from "../ui/words";

/** The name of whoever won, or nothing if that is "you": a player with a screen of their own. */
export function winnerName(result: Result, view: View, byName: boolean): string {
  if (result === "loss") return titleCase(view.names.opponent);
  return byName || view.seat === SPECTATOR ? titleCase(view.names.you) : "";
}

/** Says who took a round, in other words than those for a match. */
export function outcome(result: Result, view: View, byName = false): string {
  return result === "tie" ? "A tied round" : `Round to ${winnerName(result, view, byName) || "you"}!`;
}

/** The words under a duel: the count, the result with its verb, or a hint. */
export function RoundMessage({ view, reveal }: { view: View; reveal: Round | undefined }) {
  if (reveal) {
    return (
      <div class="call">
        <p class="message">{reveal.message}</p>
        <p class={reveal.result}>{outcome(reveal.result, view)}</p>
        {view.hint && <p class="advice">{view.hint}</p>}
      </div>
    );
  }
  const shouted = view.phase === "count" || view.message === "Go!";
  const waiting = view.phase === "play" && view.locked?.you && !shouted;
  return (
    <div class="call">
      <p class={shouted ? "message shout" : "message"} key={view.message}>
        {waiting && view.seat !== SPECTATOR ? `Waiting for ${titleCase(view.names.opponent)}` : view.message}
      </p>
      {!shouted && view.hint && <p class="advice">{view.hint}</p>}
    </div>
  );
}
