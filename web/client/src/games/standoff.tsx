import { useEffect } from "preact/hooks";
import { hand } from "../art/hands";
import { type Drawing, Sprite } from "../art/pixels";
import { bang, bullet, shield } from "../art/things";
import { t } from "../language";
import { Pips } from "../match/PlayerPanel";
import type { Round, Side } from "../net/view";
import type { StandoffViewDetail as Detail, StandoffRoundDetail as Effects } from "../net/wire";
import { play } from "../sound";
import { labelName } from "../ui/words";
import { defineGame, type StageProps } from "./game";
import { PictureRules } from "./PictureRules";
import { Throws } from "./throws";

const MOVES = ["reload", "shoot", "block"];
const SHOTGUN = 3;

function beside(round: Round<Effects>, side: Side) {
  if (round.detail?.fired[side])
    return <Sprite of={bang} class={round.detail.shotgun[side] ? "muzzle big" : "muzzle"} />;
  if (round[side] === "block") return <Sprite of={shield} class="beside" />;
  return round[side] === "reload" && <Sprite of={bullet} class="beside" />;
}

function Stage(props: StageProps<Detail, Effects>) {
  const { view, reveal } = props;
  useEffect(() => {
    if (reveal?.detail?.fired.you || reveal?.detail?.fired.opponent) play("hit");
  }, [reveal]);
  const nameOf = (move: string, side: Side) =>
    labelName(move === "shoot" && view.detail.bullets[side] === SHOTGUN ? "shotgun" : move);
  return <Throws {...props} moves={MOVES} beside={beside} nameOf={nameOf} />;
}

const row = (...drawings: Drawing[]) => drawings.map((drawing, i) => <Sprite key={i} of={drawing} />);

export const standoff = defineGame<Detail, Effects>({
  name: "standoff",
  icon: hand("shoot"),
  lessons: [
    { label: "reload", how: "lesson.reload" },
    { label: "shoot", how: "lesson.shoot" },
    { label: "block", how: "lesson.block" },
  ],
  readyBy: { label: "reload", how: "ready.reload" },
  Stage,
  Rules: () => (
    <PictureRules
      rows={{
        [t("standoff.rule.reload")]: row(hand("reload"), bullet),
        [t("standoff.rule.shoot")]: row(hand("shoot"), bang),
        [t("standoff.rule.block")]: row(hand("block"), shield),
        [t("standoff.rule.shotgun")]: row(bullet, bullet, bullet),
      }}
    />
  ),
  Inventory: ({ view, side }) => {
    const count = view.detail.bullets[side];
    return <Pips of={bullet} count={count} most={SHOTGUN} label={t("standoff.bullets", { n: count })} />;
  },
  mood: (_, reveal) => (reveal?.detail?.hit.opponent ? "ouch" : undefined),
});
