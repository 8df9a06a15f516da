// Teaches a game's gestures with the mannequin's pictures, and ticks each off when it is read.
import { useComputed } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { hand } from "../art/hands";
import { Sprite } from "../art/pixels";
import { tick } from "../art/things";
import type { Lesson } from "../games/game";
import { mannequinPicture } from "../net/api";
import { play } from "../sound";
import { announce } from "../ui/announce";
import { useAfter } from "../ui/hooks";
import { labelName } from "../ui/words";
import type { Session } from "./session";

// How long the last tick is shown, in milliseconds.
const PASSED_DELAY = 1200;

type Props = { session: Session; lessons: Lesson[]; onPassed(): void };

export function CameraCheck({ session, lessons, onPassed }: Props) {
  const [learned, setLearned] = useState<string[]>([]);
  const seen = useComputed(() => {
    const reading = session.reading.value;
    const read = [reading?.gesture, reading?.pointing && "point", reading?.label === "open" && "open"];
    return lessons.find(({ label }) => read.includes(label))?.label;
  }).value;
  useEffect(() => {
    if (!seen || learned.includes(seen)) return;
    setLearned((before) => [...before, seen]);
    play("good");
    announce(`${labelName(seen)}: got it!`);
  }, [seen]);

  const next = lessons.find(({ label }) => !learned.includes(label));
  const passed = useAfter(PASSED_DELAY, !next);
  useEffect(() => {
    if (passed) onPassed();
  }, [passed]);

  return (
    <section class="check" aria-label="Camera check">
      {next ? (
        <img src={mannequinPicture(next.label)} alt={`The mannequin shows ${next.label}`} />
      ) : (
        <Sprite of={tick} />
      )}
      <p class="message" aria-live="polite">
        {next ? `${next.how}!` : "You've got it!"}
      </p>
      <ul>
        {lessons.map(({ label }) => (
          <li key={label} class={label === next?.label ? "next" : ""}>
            <Sprite of={hand(label)} />
            {labelName(label)}
            {learned.includes(label) && (
              <span class="badge" role="img" aria-label="done">
                <Sprite of={tick} />
              </span>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
