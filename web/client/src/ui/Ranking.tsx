import { playerName } from "./words";

export type Ranks = [name: string, figure: number][];

/** Names and their figures, the best first. A long list scrolls. */
export function Ranking({ ranks, label }: { ranks: Ranks; label: string }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <ol class="ranking" tabIndex={0} aria-label={label}>
      {ranks.map(([name, figure], i) => (
        <li key={i}>
          <span class="who">{playerName(name)}</span>
          <span>{figure}</span>
        </li>
      ))}
    </ol>
  );
}
