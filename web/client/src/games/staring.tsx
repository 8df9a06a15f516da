import { useMemo } from "preact/hooks";
import { hand } from "../art/hands";
import { Sprite } from "../art/pixels";
import { heart } from "../art/things";
import { t } from "../language";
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
        {elapsed > 0 ? elapsed : t("count.go")}
      </p>
      <p>{t("staring.hold")}</p>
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
      {staring ? <Stopwatch view={view} /> : <RoundMessage view={view} reveal={reveal} room={room} />}
      <p class="seal">{reveal?.detail && t("staring.seconds", { seconds: reveal.detail.seconds })}</p>
    </div>
  );
}

export const staring = defineGame<Detail, Stare>({
  name: "staring",
  icon: hand("open"),
  lessons: [
    { label: "open", how: "lesson.open" },
    { label: "blink", how: "lesson.blink" },
  ],
  readyBy: { label: "blink", how: "ready.blink" },
  Stage,
  Rules: () => (
    <PictureRules
      rows={{
        [t("staring.rule.open")]: <Sprite of={hand("open")} />,
        [t("staring.rule.blink")]: <Sprite of={hand("blink")} />,
        [t("staring.rule.hearts")]: <Sprite of={heart} />,
      }}
    />
  ),
  mood: (_, reveal) => {
    if (!reveal) return "staring";
    return reveal.opponent === "blink" ? "blinking" : undefined;
  },
});
