// The panel beside a party's match: who is next, and the bracket, the table or the high scores.
import { useState } from "preact/hooks";
import { t } from "../language";
import { NO_GUEST, type Pairing, type Party } from "../net/protocol";
import { Options } from "../ui/Options";
import { Ranking, type Ranks } from "../ui/Ranking";
import { guestName, pairOf } from "./names";

function Bracket({ party, rounds }: { party: Party; rounds: Pairing[][] }) {
  const current = party.started ? party.matches[0]?.join() : "";
  return (
    <div class="bracket">
      {rounds.map((round, i) => (
        <section key={i}>
          <h3>{t("party.round", { n: i + 1, left: rounds.length - i })}</h3>
          <ol>
            {round
              .filter(({ guests }) => guests[1] !== NO_GUEST) // whoever has a bye is in the next round already
              .map(({ guests, winner }, place) => (
                <li key={place} class={guests.join() === current ? "current" : ""}>
                  {guests.map((guest, side) => (
                    <span key={side} class={winner < 0 ? "" : winner === guest ? "won" : "lost"}>
                      {guest < 0 ? "?" : guestName(party, guest)}
                    </span>
                  ))}
                </li>
              ))}
          </ol>
        </section>
      ))}
    </div>
  );
}

const COLUMNS = ["wins", "draws", "losses"] as const;

function Table({ party }: { party: Party }) {
  return (
    <table class="standings">
      <thead>
        <tr>
          <th>{t("party.column.name")}</th>
          {COLUMNS.map((column) => (
            <th key={column}>{t(`party.column.${column}`)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {party.table.map((row) => (
          <tr key={row.guest} class={party.guests[row.guest]?.left ? "lost" : row.guest === party.you ? "won" : ""}>
            <td>{guestName(party, row.guest)}</td>
            {COLUMNS.map((column) => (
              <td key={column}>{row[column]}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function bestOf(party: Party): Ranks {
  const ranks: Ranks = party.table.map(({ guest, best }) => [party.guests[guest]?.name ?? "", best]);
  return ranks.filter(([, best]) => best > 0).sort((a, b) => b[1] - a[1]);
}

/** While an ending is shown, the match that has been called is the next one. */
export function Board({ party, ended }: { party: Party; ended: boolean }) {
  const tabs = party.bracket
    ? (["party.bracket", "party.table", "scores.title"] as const)
    : (["party.table", "scores.title"] as const);
  const [picked, setPicked] = useState<string>();
  const tab = tabs.find((each) => each === picked) ?? tabs[0];
  const next = party.matches.slice(party.started && !ended ? 1 : 0).slice(0, 3);
  const best = bestOf(party);
  return (
    <aside class="panel party-board" aria-label={t("party.title")}>
      {next.length > 0 && (
        <section class="next">
          <h2>{t("party.next")}</h2>
          <ol>
            {next.map((match, i) => (
              <li key={i}>{t("party.versus", pairOf(party, match))}</li>
            ))}
          </ol>
        </section>
      )}
      <Options
        legend={t("party.show")}
        class="tabs"
        options={tabs.map((each) => [each, t(each)])}
        value={tab}
        onPick={setPicked}
      />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <section class="scrolls" tabIndex={0} aria-label={t(tab)}>
        {tab === "party.bracket" && <Bracket party={party} rounds={party.bracket ?? []} />}
        {tab === "party.table" && <Table party={party} />}
        {tab === "scores.title" &&
          (best.length ? <Ranking ranks={best} label={t("party.title")} /> : <p>{t("scores.none")}</p>)}
      </section>
    </aside>
  );
}
