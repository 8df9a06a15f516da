// Teaches a game's gestures with the mannequin's pictures, and ticks each off when it is read.

import { useComputed } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { hand } from "../art/hands";
import { Sprite } from "../art/pixels";
import { tick } from "../art/things";
import type { Lesson } from "../games/game";
import { t } from "../language";
import { mannequinPicture } from "../net/api";
import { play } from "../sound";
import { announce } from "../ui/announce";
import { useAfter } from "../ui/hooks";
import { labelName, labelWord } from "../ui/words";
import { speak } from "../voice";
import type { Session } from "./session";

// How long the last tick is shown, in milliseconds.
const PASSED_DELAY = 1200;

type Props = { session: Session; lessons: Lesson[]; onPassed(): void };

export function CameraCheck({ session, lessons, onPassed }: Props) {
  const [learned, setLearned] = useState<string[]>([]);
  const read = useComputed(() => {
    const reading = session.camera.reading.value;
    const players = reading?.players ?? [reading];
    return players
      .flatMap((each) => [each?.gesture, each?.pointing && "point", each?.label === "open" && "open"])
      .join(" ");
  }).value.split(" ");
  const seen = lessons.find(({ label }) => read.includes(label) && !learned.includes(label))?.label;
  useEffect(() => {
    if (!seen) return;
    setLearned((before) => [...before, seen]);
    play("good");
    announce(t("check.got", { label: labelName(seen) }));
  }, [seen]);

  const next = lessons.find(({ label }) => !learned.includes(label));
  const call = next ? t("lesson.call", { how: t(next.how, { label: labelName(next.label) }) }) : t("check.passed");
  useEffect(() => speak(call), [call]);
  const passed = useAfter(PASSED_DELAY, !next);
  useEffect(() => {
    if (passed) onPassed();
  }, [passed]);

  return (
    <section class="check" aria-label={t("check.title")}>
      {next ? (
        <img src={mannequinPicture(next.label)} alt={t("check.mannequin", { label: labelWord(next.label) })} />
      ) : (
        <Sprite of={tick} />
      )}
      <p class="message" aria-live="polite">
        {call}
      </p>
      <ul>
        {lessons.map(({ label }) => (
          <li key={label} class={label === next?.label ? "next" : ""}>
            <Sprite of={hand(label)} />
            {labelName(label)}
            {learned.includes(label) && (
              <span class="badge" role="img" aria-label={t("check.done")}>
                <Sprite of={tick} />
              </span>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
