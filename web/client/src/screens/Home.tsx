import { Kool } from "../art/kool";
import { choices } from "../choices";
import { viewOf } from "../games";
import { t } from "../language";
import { Rules } from "../match/Rules";
import type { Arcade, Game } from "../net/api";
import type { Opponent, Settings } from "../net/protocol";
import { lastParty } from "../party/tokens";
import { go, matchAddress, roomAddress } from "../route";
import { play } from "../sound";
import { SoundSwitch } from "../ui/Bar";
import { LanguageSwitch } from "../ui/LanguageSwitch";
import { NameField } from "../ui/NameField";
import { Options } from "../ui/Options";
import { Problem } from "../ui/Problem";
import { GameOptions, GameShelf, settingsFor } from "./GameOptions";
import { HighScores } from "./HighScores";

function opponentsOf(game: Game, arcade: Arcade): Opponent[] {
  const opponents: Opponent[] = ["ai", "friend"];
  if (game.same_screen) opponents.push("local");
  if (arcade.strangers) opponents.push("stranger");
  return opponents;
}

function choose<T>(choice: { value: T }, value: T): void {
  play("press");
  choice.value = value;
}

export function Home({ arcade }: { arcade: Arcade }) {
  const game = arcade.games.find(({ name }) => name === choices.game.value) ?? arcade.games[0];
  if (!game) return <Problem title={t("problem.no_games")}>{t("problem.no_games_why")}</Problem>;
  const gameView = viewOf(game);

  const opponents = opponentsOf(game, arcade);
  const opponent = opponents.find((name) => name === choices.opponent.value) ?? "ai";
  const formatKey = `${game.name} ${opponent}`;
  const chosen = { level: choices.level.value, format: choices.formats.value[formatKey], pace: choices.pace.value };
  const settings = settingsFor(game, opponent, chosen);
  // Strangers meet on a game's default settings.
  const settable = opponent !== "stranger";
  const party = lastParty();

  const change = ({ level, format, pace }: Settings) => {
    if (level) choose(choices.level, level);
    if (format) choose(choices.formats, { ...choices.formats.value, [formatKey]: format });
    if (pace !== undefined) choose(choices.pace, pace);
  };
  const start = (event: Event) => {
    event.preventDefault();
    play("go");
    go(matchAddress({ game: game.name, opponent: opponent === "ai" ? "" : opponent, ...(settable && settings) }));
  };

  return (
    <div class="screen home">
      <header class="marquee">
        <Kool mood="cool" />
        <div>
          <h1>handplay</h1>
          <p>{t("home.slogan")}</p>
        </div>
        <nav>
          <LanguageSwitch />
          <SoundSwitch />
        </nav>
      </header>
      <main>
        <form onSubmit={start}>
          <GameShelf games={arcade.games} value={game} onPick={({ name }) => choose(choices.game, name)} />
          <button type="submit" class="start">
            {t("home.play")}
          </button>
          <section class="panel settings">
            <h2>{t("home.settings")}</h2>
            <div class="row">
              <NameField label={t("choose.name")} name={choices.name} arcade={arcade} />
              {opponent === "local" && (
                <NameField label={t("choose.second_name")} name={choices.secondName} arcade={arcade} />
              )}
            </div>
            <Options
              legend={t("choose.opponent")}
              options={opponents.map((each) => [each, t(`opponent.${each}`)])}
              value={opponent}
              onPick={(picked) => choose(choices.opponent, picked)}
            />
            {settable && <GameOptions game={game} opponent={opponent} settings={settings} onChange={change} />}
            {game.buttons && (
              <Options
                legend={t("choose.controls")}
                options={[
                  [true, t("button.camera")],
                  [false, t("choose.buttons")],
                ]}
                value={choices.camera.value}
                onPick={(picked) => choose(choices.camera, picked)}
              />
            )}
            {gameView.Choices && <gameView.Choices sameScreen={opponent === "local"} />}
            <div class="row wrap">
              <button type="button" class="small" onClick={() => go("/party")}>
                {t("home.party")}
              </button>
              {party && (
                <button type="button" class="small" onClick={() => go(roomAddress(party, true))}>
                  {t("party.resume")}
                </button>
              )}
            </div>
          </section>
          <section class="panel rules">
            <h2>{t("rules.title")}</h2>
            <Rules game={game} gameView={gameView} format={settings.format} />
            {choices.checked.value.includes(game.name) && (
              <button
                type="button"
                class="small"
                onClick={(event) => {
                  choices.checked.value = choices.checked.value.filter((name) => name !== game.name);
                  choices.camera.value = true;
                  start(event);
                }}
              >
                {t("home.teach")}
              </button>
            )}
          </section>
          <HighScores key={settings.level} game={game.name} level={settings.level ?? "people"} />
        </form>
      </main>
      <footer class="fine">
        <a href="/assets/licences.txt">{t("home.licences")}</a>
        {t("language.note")}
      </footer>
    </div>
  );
}
