// What the studio knows, and everything that changes it.
import { computed, effect, signal } from "@preact/signals";
import { cameraStream } from "../camera/camera";
import { capture, toJPEG } from "../camera/capture";
import type { Reading } from "../net/protocol";
import { IDLE_RATE } from "../recognition/feed";
import { announce } from "../ui/announce";
import { labelName, plural, sentence } from "../ui/words";
import { api, type Catalogue, type FrameAnswer, type Gesture, type Review, type Training } from "./api";

/** Pictures in one take: what `train` needs for a new gesture. */
export const ENOUGH = 30;
const COUNT_IN = 3;
const SECOND = 1000;
const POLL = 400;
const MODELS_POLL = 1500;

type Take = { id: string; label: string; count: number; kept: number; verdict?: FrameAnswer["verdict"] };

export const catalogue = signal<Catalogue | undefined>(undefined);
export const gestures = signal<Gesture[]>([]);
export const training = signal<Training | undefined>(undefined);
export const take = signal<Take | undefined>(undefined);
export const reading = signal<Reading | undefined>(undefined);
/** The model that reads the mirror. Empty for the one in use. */
export const trying = signal("");
/** What training would make of the examples. */
export const review = signal<Review | undefined>(undefined);
/** The known gestures that the owner has chosen to replace. */
export const replaced = signal<string[]>([]);
export const problem = signal("");
/** The deletions that can be undone, the latest last. */
export const deletions = signal<{ id: string; what: string }[]>([]);

const pause = (milliseconds: number) => new Promise((resume) => setTimeout(resume, milliseconds));

function showError(error: unknown): void {
  problem.value = sentence(error instanceof Error ? error.message : String(error));
}

/** Makes an action whose failure is shown, in place of any earlier one. */
function action<A extends unknown[]>(act: (...args: A) => Promise<void>): (...args: A) => Promise<void> {
  return (...args) => {
    problem.value = "";
    return act(...args).catch(showError);
  };
}

export const enter = action(async () => {
  const models = await api.models();
  gestures.value = (await api.examples()).examples;
  catalogue.value = models;
  await follow(await api.training());
});

export const record = action(async (name: string) => {
  const { take: id, label } = await api.beginTake(name, ENOUGH);
  take.value = { id, label, count: COUNT_IN, kept: 0 };
  announce(`Show ${labelName(label)} in ${COUNT_IN} seconds, and move it about.`);
  for (let count = COUNT_IN - 1; count >= 0; count--) {
    await pause(SECOND);
    if (take.peek()?.id !== id) return;
    take.value = { id, label, count, kept: 0 };
  }
});

/** The frame that the server is reading. It settles when its answer has been taken in. */
let inFlight: Promise<void> | undefined;

export const stopRecording = action(async () => {
  const ended = take.peek();
  if (!ended) return;
  take.value = undefined;
  await inFlight;
  gestures.value = (await api.examples()).examples;
  const all = gestures.peek().find(({ label }) => label === ended.label)?.files.length ?? 0;
  announce(`${labelName(ended.label)} has ${plural(all, "example")}.`);
});

async function readFrame(jpeg: BodyInit): Promise<void> {
  const id = take.peek()?.count === 0 ? take.peek()?.id : undefined;
  const { reading: seen, verdict, kept } = await api.read(jpeg, trying.peek(), id ?? "");
  reading.value = seen;
  const now = take.peek();
  if (!now || now.id !== id) return;
  take.value = { ...now, kept, verdict };
  if (verdict === "over") void stopRecording();
}

/** Has the camera's frames read, one at a time, until the returned function is called. */
export function readCamera(): () => void {
  return effect(() => {
    const stream = cameraStream();
    if (!stream) return;
    return capture(stream, {
      size: 640,
      rate: () => (inFlight || training.peek()?.running ? 0 : IDLE_RATE),
      deliver: (frame) => {
        inFlight = readFrame(toJPEG(frame, 0.85))
          .catch((error) => {
            showError(error);
            trying.value = "";
            return pause(SECOND).then(() => undefined);
          })
          .finally(() => {
            inFlight = undefined;
          });
      },
    });
  });
}

function noteDeletion(id: string, what: string): void {
  deletions.value = [...deletions.peek(), { id, what }];
}

export const discard = action(async (label: string, ...file: string[]) => {
  const answer = await api.discard(label, ...file);
  gestures.value = answer.examples;
  noteDeletion(answer.undo, `${file.length > 0 ? "a picture" : "every picture"} of ${labelName(label)}`);
});

export const correct = action(async (label: string, file: string, to: string) => {
  gestures.value = (await api.correct(label, file, to)).examples;
});

/** Reviews the examples whenever they change, until the returned function is called. */
export function reviewExamples(): () => void {
  const current = computed(() => catalogue.value?.current);
  return effect(() => {
    const replace = replaced.value;
    let outdated = false;
    if (gestures.value.length === 0 || !current.value) review.value = undefined;
    else {
      // What keeps the examples from being reviewed is shown when they are trained on.
      void api
        .review(replace)
        .catch(() => undefined)
        .then((answer) => {
          if (!outdated) review.value = answer;
        });
    }
    return () => {
      outdated = true;
    };
  });
}

export const deleteModel = action(async (name: string) => {
  if (trying.peek() === name) trying.value = "";
  await inFlight;
  const answer = await api.deleteModel(name);
  catalogue.value = answer;
  noteDeletion(answer.undo, `the model ${name}`);
});

export const undo = action(async () => {
  const latest = deletions.peek().at(-1);
  if (!latest) return;
  deletions.value = deletions.peek().slice(0, -1);
  gestures.value = (await api.undo(latest.id)).examples;
  catalogue.value = await api.models();
  announce(`Brought back ${latest.what}.`);
});

/** Keeps up with what `handplay models` changes, until the returned function is called. */
export function followModels(): () => void {
  const check = async () => {
    const { names, current } = await api.modelNames();
    const shown = catalogue.peek();
    if (!shown || (shown.current === current && `${shown.models.map(({ name }) => name)}` === `${names}`)) return;
    if (shown.current !== current || !names.includes(trying.peek())) trying.value = "";
    catalogue.value = await api.models();
  };
  // A server that is away for a moment is asked again.
  const timer = setInterval(() => check().catch(() => undefined), MODELS_POLL);
  return () => clearInterval(timer);
}

let following = false;

/** Keeps up with a training run until it ends, and then lets its model read the mirror. */
async function follow(first: Training): Promise<void> {
  training.value = first;
  if (following || !first.running) return;
  following = true;
  reading.value = undefined;
  let now = first;
  try {
    while (now.running) {
      training.value = now;
      await pause(POLL);
      now = await api.training();
    }
    catalogue.value = await api.models();
  } finally {
    following = false;
    training.value = now.running ? undefined : now;
  }
  if (now.outcome && now.name) {
    trying.value = now.name;
    announce(`${now.name} is trained. Try it in the mirror.`);
  }
}

export const train = action(async (name: string, base: string) => {
  await stopRecording();
  await follow(await api.train(name, base, replaced.peek()));
});

export const stopTraining = action(async () => {
  await api.stopTraining();
});

export const switchTo = action(async (name: string) => {
  catalogue.value = await api.switchTo(name);
  trying.value = "";
  announce(`The arcade now uses ${name}.`);
});
