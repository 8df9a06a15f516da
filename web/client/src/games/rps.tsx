import { useMemo } from "preact/hooks";
import { hand } from "../art/hands";
import { Sprite } from "../art/pixels";
import { weapon } from "../art/weapons";
import { t } from "../language";
import { labelName, labelWord } from "../ui/words";
import { defineGame, type GameView } from "./game";
import { Throws } from "./throws";

const MOVES = ["rock", "paper", "scissors", "lizard", "spock"] as const;

// Round this circle, each weapon beats those an odd number of steps behind it.
const CIRCLE = ["rock", "paper", "scissors", "spock", "lizard"];

function WhoBeatsWhom({ count }: { count: number }) {
  const names = CIRCLE.slice(0, count);
  const places = names.map((name, i) => {
    const angle = (-2 * Math.PI * i) / count;
    return { name, i, x: 50 + 37 * Math.sin(angle), y: (count === 3 ? 55 : 50) - 37 * Math.cos(angle) };
  });
  const wins = places.flatMap((a) => places.filter((b) => ((a.i - b.i + 5) % 5) % 2 === 1).map((b) => [a, b] as const));
  return (
    <div
      class="wheel"
      role="img"
      aria-label={wins
        .map(([a, b]) => t("rps.wins_over", { move: labelWord(a.name), other: labelWord(b.name) }))
        .join(", ")}
    >
      <svg viewBox="0 0 100 100" aria-hidden="true">
        {wins.map(([a, b]) => (
          <path
            key={a.name + b.name}
            transform={`translate(${a.x} ${a.y}) rotate(${(Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI})`}
            d={`M15 -.7H${Math.hypot(b.x - a.x, b.y - a.y) - 19}v-2l5 2.7l-5 2.7v-2H15z`}
          />
        ))}
      </svg>
      {places.map(({ name, x, y }) => (
        <span key={name} style={{ left: `${x}%`, top: `${y}%` }}>
          <Sprite of={hand(name)} />
          {labelName(name)}
        </span>
      ))}
    </div>
  );
}

function Picture({ move }: { move: string }) {
  const drawing = useMemo(() => weapon(move, Math.random()), [move]);
  return drawing ? <Sprite of={drawing} class="beside" /> : null;
}

function withWeapons(name: string, count: number, icon: string): GameView {
  const moves = MOVES.slice(0, count);
  return defineGame({
    name,
    icon: hand(icon),
    lessons: moves.map((label) => ({ label, how: `lesson.${label}` })),
    readyBy: { label: "paper", how: "ready.paper" },
    Rules: () => <WhoBeatsWhom count={count} />,
    Stage: (props) => <Throws {...props} moves={moves} beside={(round, side) => <Picture move={round[side]} />} />,
  });
}

export const rps = withWeapons("rps", 3, "scissors");
export const rpsls = withWeapons("rpsls", 5, "spock");
