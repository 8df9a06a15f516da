// Every sound is a few notes on an oscillator, as on the machines that the arcade takes after.
import { signal } from "@preact/signals";
import { stored } from "./stored";

export const muted = stored("muted", false);
/** True on the phone of a party's guest who is not playing, so that twenty phones do not all sound. */
export const onlooker = signal(false);

/** A note is a MIDI pitch and, for a slide, the pitch that it ends on. */
type Tune = { wave: OscillatorType; seconds: number; notes: (number | [number, number])[] };

const tunes = {
  press: { wave: "square", seconds: 0.04, notes: [76] },
  count: { wave: "square", seconds: 0.12, notes: [69] },
  go: { wave: "square", seconds: 0.28, notes: [81] },
  turn: { wave: "triangle", seconds: 0.08, notes: [72, 79] },
  card: { wave: "triangle", seconds: 0.06, notes: [[84, 55]] },
  good: { wave: "square", seconds: 0.08, notes: [72, 76, 79, 84] },
  bad: { wave: "sawtooth", seconds: 0.16, notes: [55, [52, 45]] },
  tie: { wave: "triangle", seconds: 0.12, notes: [67, 67] },
  hit: { wave: "sawtooth", seconds: 0.25, notes: [[88, 24]] },
  warn: { wave: "square", seconds: 0.09, notes: [83, 77, 83, 77] },
  win: { wave: "square", seconds: 0.13, notes: [67, 72, 76, 79, 76, 79, 84, 84] },
  lose: { wave: "triangle", seconds: 0.3, notes: [62, 61, 60, [59, 53]] },
} satisfies Record<string, Tune>;

export type Sound = keyof typeof tunes;

const VOLUME = 0.08;
const hertz = (pitch: number) => 440 * 2 ** ((pitch - 69) / 12);

let audio: AudioContext | undefined;

/** Browsers allow sound only once the player has touched the page. */
export function allowSound(): void {
  for (const event of ["click", "keyup"]) {
    addEventListener(event, () => {
      if (muted.value || !window.AudioContext) return;
      audio ??= new AudioContext();
      audio.resume().catch(() => undefined); // a machine with no speaker plays in silence
    });
  }
}

export function play(sound: Sound): void {
  if (muted.value || onlooker.value || audio?.state !== "running") return;
  const { wave, seconds, notes }: Tune = tunes[sound];
  let at = audio.currentTime;
  for (const note of notes) {
    const [from, to] = typeof note === "number" ? [note, note] : note;
    const voice = new OscillatorNode(audio, { type: wave });
    const volume = new GainNode(audio);
    voice.frequency.setValueAtTime(hertz(from), at).exponentialRampToValueAtTime(hertz(to), at + seconds);
    volume.gain.setValueAtTime(VOLUME, at).exponentialRampToValueAtTime(VOLUME / 10, at + seconds);
    voice.connect(volume).connect(audio.destination);
    voice.start(at);
    at += seconds;
    voice.stop(at);
  }
}
