// The form with which a host makes a party.
import { useSignal } from "@preact/signals";
import { useState } from "preact/hooks";
import { choices } from "../choices";
import { t } from "../language";
import type { Arcade } from "../net/api";
import type { Join, PartyMode, Settings } from "../net/protocol";
import { GameOptions, GameShelf, settingsFor } from "../screens/GameOptions";
import { Play } from "../screens/Play";
import { Bar } from "../ui/Bar";
import { Options } from "../ui/Options";
import { Problem } from "../ui/Problem";
import { NameList } from "./NameList";
import { parseNames } from "./names";

const MODES: PartyMode[] = ["knockout", "round_robin", "winner_stays"];
const PLACES = ["local", "friend"] as const;

export function NewParty({ arcade }: { arcade: Arcade }) {
  const text = useSignal("");
  const [mode, setMode] = useState<PartyMode>("knockout");
  const [opponent, setOpponent] = useState<(typeof PLACES)[number]>("local");
  const [settings, setSettings] = useState<Settings>({ game: choices.game.peek() });
  const [wanted, setWanted] = useState<Join>();
  if (wanted) return <Play arcade={arcade} wanted={wanted} />;

  const games = arcade.games.filter((game) => opponent !== "local" || game.same_screen);
  const game = games.find(({ name }) => name === settings.game) ?? games[0];
  if (!game) return <Problem title={t("problem.no_games")}>{t("problem.no_games_why")}</Problem>;
  const change = (changed: Settings) => setSettings({ ...settings, ...changed });
  const create = (event: Event) => {
    event.preventDefault();
    const { pace = "auto", ...rest } = settingsFor(game, opponent, settings);
    setWanted({ ...rest, pace, opponent, party: { mode, names: parseNames(text.value) } });
  };

  return (
    <div class="screen home new-party">
      <Bar title={t("home.party")} />
      <main>
        <form onSubmit={create}>
          <GameShelf games={games} value={game} onPick={({ name }) => change({ game: name, format: undefined })} />
          <section class="panel">
            <NameList label={t("party.names")} text={text} rows={12} arcade={arcade} needsTwo={opponent === "local"} />
          </section>
          <section class="panel">
            <Options
              legend={t("party.mode")}
              options={MODES.map((each) => [each, t(`party.mode.${each}`)])}
              value={mode}
              onPick={setMode}
            />
            <Options
              legend={t("party.where")}
              options={PLACES.map((each) => [each, t(`party.where.${each}`)])}
              value={opponent}
              onPick={setOpponent}
            />
            <GameOptions game={game} opponent={opponent} settings={settings} onChange={change} />
          </section>
          <button type="submit" class="start">
            {t("party.create")}
          </button>
        </form>
      </main>
    </div>
  );
}
