import { useState } from "preact/hooks";
import type { GameView } from "../games/game";
import type { Game } from "../net/api";
import { Dialog } from "../ui/Dialog";
import { plural } from "../ui/words";

/** Says how a match of this format ends. */
function formatRule(format = ""): string {
  const [kind, number] = format.split(":");
  const n = Number(number);
  if (kind === "best-of") return `The first to win ${plural(Math.floor(n / 2) + 1, "round")} wins. Ties are replayed.`;
  if (kind === "health") return `Lose ${plural(n, "round")} and you are out.`;
  if (kind === "rounds") return `Whoever has won more after ${n ? plural(n, "round") : "the last round"} wins.`;
  return "";
}

/** The rules of a game in one of its formats. */
export function Rules({ game, gameView, format }: { game: Game; gameView: GameView; format: string | undefined }) {
  return (
    <>
      <gameView.Rules format={format} />
      <p>{summaryOf(game, gameView, format)}</p>
    </>
  );
}

export function summaryOf(game: Game, gameView: GameView, format: string | undefined): string {
  return `${gameView.summaries?.[format ?? ""] ?? game.summary} ${formatRule(format)}`.trim();
}

export function RulesButton(props: Parameters<typeof Rules>[0]) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="small" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        Rules
      </button>
      {open && (
        <Dialog title="How to play" onClose={() => setOpen(false)}>
          <button type="button" class="small close" onClick={() => setOpen(false)}>
            Close
          </button>
          <div class="panel rules">
            <Rules {...props} />
          </div>
        </Dialog>
      )}
    </>
  );
}
