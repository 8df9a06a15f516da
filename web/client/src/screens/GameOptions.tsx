// The choice of a game and its options: at home, for a party, and between the matches of a room.
import type { ComponentChildren } from "preact";
import { Sprite } from "../art/pixels";
import { viewOf } from "../games";
import { lookUp, t } from "../language";
import type { Game } from "../net/api";
import type { Opponent, Settings } from "../net/protocol";
import { Options } from "../ui/Options";
import { gameTitle, titleCase } from "../ui/words";

export const LEVELS = ["easy", "classic", "hard"] as const;

function formatName(format: string): string {
  const [kind = "", n = ""] = format.split(":");
  return lookUp(`format.${n === "random" ? n : kind}`, { n }) ?? titleCase(format.replace(":", " "));
}

/** The wanted format if the game offers it, and otherwise the game's own. */
export function formatFor(game: Game, opponent: Opponent, wanted?: string): string | undefined {
  return (
    game.formats?.find((offered) => offered === wanted) ?? (opponent === "ai" ? game.solo_format : game.duel_format)
  );
}

export function GameShelf({ games, value, onPick }: { games: Game[]; value: Game; onPick(game: Game): void }) {
  const options = games.map((game): [Game, ComponentChildren] => [
    game,
    [<Sprite key="icon" of={viewOf(game).icon} />, gameTitle(game)],
  ]);
  return <Options legend={t("choose.game")} class="shelf" options={options} value={value} onPick={onPick} />;
}

type Props = { game: Game; opponent: Opponent; settings: Settings; onChange(change: Settings): void };

export function GameOptions({ game, opponent, settings, onChange }: Props) {
  return (
    <>
      {opponent === "ai" && (
        <Options
          legend={t("choose.level")}
          options={LEVELS.map((level) => [level, t(`level.${level}`)])}
          value={settings.level}
          onPick={(level) => onChange({ level })}
        />
      )}
      {game.formats && (
        <Options
          legend={t("choose.format")}
          options={game.formats.map((format) => [format, formatName(format)])}
          value={formatFor(game, opponent, settings.format)}
          onPick={(format) => onChange({ format })}
        />
      )}
      {game.paced && (
        <Options
          legend={t("choose.pace")}
          options={[
            ["", t("pace.auto")],
            ["beat", t("pace.beat")],
            ["throw", t("pace.throw")],
          ]}
          value={settings.pace ?? ""}
          onPick={(pace) => onChange({ pace })}
        />
      )}
    </>
  );
}

/** The settings to ask the server for: only those that apply to the game. */
export function settingsFor(game: Game, opponent: Opponent, { level, format, pace }: Settings): Settings {
  return {
    game: game.name,
    level: opponent === "ai" ? level : undefined,
    format: formatFor(game, opponent, format),
    pace: (game.paced && pace) || undefined,
  };
}
