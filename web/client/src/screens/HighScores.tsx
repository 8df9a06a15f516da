import { useEffect, useState } from "preact/hooks";
import { fetchScores, fetchStandings } from "../net/api";
import { labelName, titleCase } from "../ui/words";

const TOP = 5;

type Ranks = [name: string, figure: number][];

function Ranking({ ranks }: { ranks: Ranks }) {
  return (
    <ol>
      {ranks.slice(0, TOP).map(([name, figure], i) => (
        <li key={i}>
          <bdi>{titleCase(name || "Player")}</bdi>
          <span>{figure}</span>
        </li>
      ))}
    </ol>
  );
}

/** A game's best matches at one level, and who has won it most often. */
export function HighScores({ game, level }: { game: string; level: string }) {
  const [records, setRecords] = useState<{ points: Ranks; wins: Ranks }>();
  const [failed, setFailed] = useState(false);
  useEffect(() => {
    Promise.all([fetchScores(game, level), fetchStandings(game)]).then(
      ([scores, standings]) =>
        setRecords({
          points: scores.map(({ name, points }) => [name, points]),
          wins: standings.filter(({ wins }) => wins > 0).map(({ name, wins }) => [name, wins]),
        }),
      () => setFailed(true),
    );
  }, [game, level]);

  return (
    <section class="panel scores">
      <h2>{labelName(level)} high scores</h2>
      {failed && <p>The scores cannot be read just now.</p>}
      {records && (records.points.length ? <Ranking ranks={records.points} /> : <p>None yet. Be the first!</p>)}
      {!!records?.wins.length && (
        <>
          <h2>Most wins</h2>
          <Ranking ranks={records.wins} />
        </>
      )}
    </section>
  );
}
