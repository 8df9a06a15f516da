import { useMemo } from "preact/hooks";
import { hand } from "../art/hands";
import { Sprite } from "../art/pixels";
import { heart } from "../art/things";
import { RoundMessage } from "../match/RoundMessage";
import type { Side } from "../net/view";
import type { StaringViewDetail as Detail, StaringRoundDetail as Stare } from "../net/wire";
import { useSecondsUntil } from "../ui/hooks";
import { defineGame, type StageProps } from "./game";
import { PictureRules } from "./PictureRules";

function Stopwatch({ view }: Pick<StageProps<Detail>, "view">) {
  const end = view.deadline ?? view.now;
  const ends = useMemo(() => performance.now() + end - view.now, [end]);
  const elapsed = Math.round((end - view.detail.go) / 1000) - useSecondsUntil(ends);
  return (
    <div class="call">
      <p class="message shout" role="timer">
        {elapsed > 0 ? elapsed : "Go!"}
      </p>
      <p>Don't blink!</p>
    </div>
  );
}

function Stage({ view, reveal, room }: StageProps<Detail, Stare>) {
  const eyes = (side: Side) => (
    <Sprite of={hand(reveal?.[side] ?? "open", side === "opponent" && room.opponent === "ai")} />
  );
  const staring = view.phase === "play" && !reveal;
  return (
    <div class="stage">
      <div class={staring ? "duel strained" : "duel"}>
        {eyes("you")}
        {eyes("opponent")}
      </div>
      {staring ? <Stopwatch view={view} /> : <RoundMessage view={view} reveal={reveal} />}
      <p class="seal">{reveal?.detail && `${reveal.detail.seconds.toFixed(1)} seconds`}</p>
    </div>
  );
}

export const staring = defineGame<Detail, Stare>({
  name: "staring",
  icon: hand("open"),
  lessons: [
    { label: "open", how: "Look at the camera" },
    { label: "blink", how: "Now blink" },
  ],
  readyBy: { label: "blink", how: "Shut your eyes until the beep" },
  Stage,
  Rules: () => (
    <PictureRules
      rows={{
        "Open eyes win": <Sprite of={hand("open")} />,
        "A blink loses": <Sprite of={hand("blink")} />,
        "You have three hearts": <Sprite of={heart} />,
      }}
    />
  ),
  mood: (_, reveal) => {
    if (!reveal) return "staring";
    return reveal.opponent === "blink" ? "blinking" : undefined;
  },
});
