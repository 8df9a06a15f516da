// Speaks with the browser's own voices. A voice that would send the words to a service is never used.
import { language } from "./language";
import { muted, onlooker } from "./sound";

const speech: SpeechSynthesis | undefined = window.speechSynthesis;

speech?.getVoices(); // some browsers start to list their voices only when asked
muted.subscribe((off) => off && speech?.cancel());

/** Speaks at once, over whatever is being said, unless it is to be `queued`. */
export function speak(text: string, queued = false): void {
  const voices = speech
    ?.getVoices()
    .filter(({ localService, lang }) => localService && lang.startsWith(language.peek()));
  const voice =
    voices?.find(({ lang }) => lang === navigator.language) ?? voices?.find((each) => each.default) ?? voices?.[0];
  if (!speech || !voice || muted.peek() || onlooker.peek()) return;
  if (!queued) speech.cancel();
  speech.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}
