import { useState } from "preact/hooks";
import type { GameView } from "../games/game";
import { lookUp, t } from "../language";
import type { Game } from "../net/api";
import { Dialog } from "../ui/Dialog";

/** Says how a match of this format ends. */
function formatRule(format = ""): string {
  const [kind, number] = format.split(":");
  const n = Number(number) || 0;
  return lookUp(`rule.${kind}`, { n, needed: Math.floor(n / 2) + 1 }) ?? "";
}

/** The rules of a game in one of its formats. */
export function Rules({ game, gameView, format }: { game: Game; gameView: GameView; format: string | undefined }) {
  return (
    <>
      <gameView.Rules format={format} />
      <p>{summaryOf(game, format)}</p>
    </>
  );
}

export function summaryOf(game: Game, format: string | undefined): string {
  const key = `game.${game.name}.summary`;
  return `${lookUp(`${key}.${format}`) ?? lookUp(key) ?? game.summary} ${formatRule(format)}`.trim();
}

export function RulesButton(props: Parameters<typeof Rules>[0]) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="small" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {t("button.rules")}
      </button>
      {open && (
        <Dialog title={t("rules.title")} onClose={() => setOpen(false)}>
          <button type="button" class="small close" onClick={() => setOpen(false)}>
            {t("button.close")}
          </button>
          <div class="panel rules">
            <Rules {...props} />
          </div>
        </Dialog>
      )}
    </>
  );
}
