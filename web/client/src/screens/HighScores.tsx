import { useEffect, useState } from "preact/hooks";
import { t } from "../language";
import { fetchScores, fetchStandings } from "../net/api";
import { Options } from "../ui/Options";
import { Ranking, type Ranks } from "../ui/Ranking";
import { LEVELS } from "./GameOptions";

/** Everyone's best match of a game, and who has won it most often. It opens at a level, for today. */
export function HighScores({ game, level: first }: { game: string; level: string }) {
  const [level, setLevel] = useState(first);
  const [today, setToday] = useState(true);
  const [records, setRecords] = useState<{ points: Ranks; wins: Ranks } | "failed">();
  useEffect(() => {
    let show = setRecords;
    Promise.all([fetchScores({ game, level, today }), fetchStandings({ game, level, today })]).then(
      ([scores, standings]) =>
        show({
          points: scores.map(({ name, points }) => [name, points]),
          wins: standings.filter(({ wins }) => wins > 0).map(({ name, wins }) => [name, wins]),
        }),
      () => show("failed"),
    );
    return () => {
      show = () => undefined; // a later answer is wanted now
    };
  }, [game, level, today]);

  const { points, wins } = typeof records === "object" ? records : { points: undefined, wins: [] };
  return (
    <section class="panel scores">
      <h2>{t("scores.title")}</h2>
      <Options
        legend={t("scores.level")}
        options={[...LEVELS, "people" as const].map((each) => [each, t(`level.${each}`)])}
        value={level}
        onPick={setLevel}
      />
      <Options
        legend={t("scores.period")}
        options={[
          [true, t("scores.today")],
          [false, t("scores.ever")],
        ]}
        value={today}
        onPick={setToday}
      />
      {records === "failed" && <p>{t("scores.failed")}</p>}
      {points && (points.length ? <Ranking ranks={points} label={t("scores.title")} /> : <p>{t("scores.none")}</p>)}
      {wins.length > 0 && (
        <>
          <h2>{t("scores.wins")}</h2>
          <Ranking ranks={wins} label={t("scores.wins")} />
        </>
      )}
    </section>
  );
}
