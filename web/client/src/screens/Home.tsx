import { Kool } from "../art/kool";
import { Sprite } from "../art/pixels";
import { choices } from "../choices";
import { viewOf } from "../games";
import { Rules } from "../match/Rules";
import type { Arcade, Game } from "../net/api";
import type { Opponent } from "../net/protocol";
import { go, matchAddress } from "../route";
import { play } from "../sound";
import { SoundSwitch } from "../ui/Bar";
import { NameField } from "../ui/NameField";
import { Options } from "../ui/Options";
import { Problem } from "../ui/Problem";
import { labelName, plural, titleCase } from "../ui/words";
import { HighScores } from "./HighScores";

const LEVELS = ["easy", "classic", "hard"];
const PACES: [string, string][] = [
  ["", "Automatic"],
  ["beat", "On the count"],
  ["throw", "No hurry"],
];

function formatName(format: string): string {
  const [kind = "", number] = format.split(":");
  if (number === "random") return "Surprise";
  if (kind === "best-of") return `Best of ${number}`;
  if (kind === "rounds") return plural(Number(number), "round");
  if (kind === "health") return plural(Number(number), "heart");
  return titleCase(format.replace(":", " "));
}

function opponentsOf(game: Game, arcade: Arcade): [Opponent, string][] {
  const opponents: [Opponent, string][] = [
    ["ai", "Kool A.I."],
    ["friend", "A friend, by link"],
  ];
  if (game.same_screen) opponents.push(["local", "A friend, here"]);
  if (arcade.strangers) opponents.push(["stranger", "Play a stranger"]);
  return opponents;
}

/** Makes a handler that puts its value in one of the choices. */
function choose<T>(choice: { value: T }): (value: T) => void {
  return (value) => {
    play("press");
    choice.value = value;
  };
}

export function Home({ arcade }: { arcade: Arcade }) {
  const games = arcade.games.map((game) => ({ game, gameView: viewOf(game) }));
  const chosen = games.find(({ game }) => game.name === choices.game.value) ?? games[0];
  if (!chosen) return <Problem title="No games">This server has no game that this page can show.</Problem>;
  const { game, gameView } = chosen;

  const opponents = opponentsOf(game, arcade);
  const opponent = opponents.find(([name]) => name === choices.opponent.value)?.[0] ?? "ai";
  const formatKey = `${game.name} ${opponent}`;
  const format =
    game.formats?.find((offered) => offered === choices.formats.value[formatKey]) ??
    (opponent === "ai" ? game.solo_format : game.duel_format);
  // Strangers meet on a game's default settings.
  const settable = opponent !== "stranger";
  const level = choices.level.value;

  const start = (event: Event) => {
    event.preventDefault();
    play("go");
    go(
      matchAddress({
        game: game.name,
        opponent: opponent === "ai" ? "" : opponent,
        level: opponent === "ai" ? level : "",
        format: settable ? format : "",
        pace: settable && game.paced ? choices.pace.value : "",
      }),
    );
  };

  return (
    <div class="screen home">
      <header class="marquee">
        <Kool mood="cool" />
        <div>
          <h1>handplay</h1>
          <p>Your hands are the joystick!</p>
        </div>
        <SoundSwitch />
      </header>
      <main>
        <form onSubmit={start}>
          <Options
            legend="Game"
            class="shelf"
            value={game.name}
            onPick={choose(choices.game)}
            options={games.map(({ game, gameView }) => [
              game.name,
              [<Sprite key="icon" of={gameView.icon} />, game.title],
            ])}
          />
          <button type="submit" class="start">
            Play!
          </button>
          <section class="panel settings">
            <h2>Your game</h2>
            <div class="row">
              <NameField label="Your name" name={choices.name} arcade={arcade} />
              {opponent === "local" && <NameField label="Friend's name" name={choices.secondName} arcade={arcade} />}
            </div>
            <Options legend="Opponent" options={opponents} value={opponent} onPick={choose(choices.opponent)} />
            {opponent === "ai" && (
              <Options
                legend="Level"
                options={LEVELS.map((l) => [l, labelName(l)])}
                value={level}
                onPick={choose(choices.level)}
              />
            )}
            {settable && game.formats && (
              <Options
                legend="Format"
                options={game.formats.map((offered) => [offered, formatName(offered)])}
                value={format ?? ""}
                onPick={(picked) => choose(choices.formats)({ ...choices.formats.value, [formatKey]: picked })}
              />
            )}
            {settable && game.paced && (
              <Options legend="Pace" options={PACES} value={choices.pace.value} onPick={choose(choices.pace)} />
            )}
            {game.buttons && (
              <Options
                legend="Play with"
                options={[
                  [true, "Camera"],
                  [false, "Buttons"],
                ]}
                value={choices.camera.value}
                onPick={choose(choices.camera)}
              />
            )}
            {gameView.Choices && <gameView.Choices sameScreen={opponent === "local"} />}
          </section>
          <section class="panel rules">
            <h2>How to play</h2>
            <Rules game={game} gameView={gameView} format={format} />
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
                Teach me the moves
              </button>
            )}
          </section>
          <HighScores key={`${game.name} ${level}`} game={game.name} level={level} />
        </form>
      </main>
      <footer class="fine">
        <a href="/assets/licences.txt">Licences</a>
      </footer>
    </div>
  );
}
