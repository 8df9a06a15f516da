// The owner's routes, which all need the server's token.
import { signal } from "@preact/signals";
import type {
  TrainClash as Clash,
  StudioFrameAnswer as FrameAnswer,
  StudioLabelExamples as Gesture,
  ModelstoreEntry as Model,
  StudioOutcome as Outcome,
  TrainReview as Review,
  StudioStatus as Training,
} from "../net/protocol";
import { loadStored, saveStored } from "../stored";

export type { Clash, FrameAnswer, Gesture, Model, Outcome, Review, Training };
export type Catalogue = { models: Model[]; current: string };

/** Empty while the page has no token that the server might accept. It is kept for this tab only. */
export const token = signal(loadStored("token", "", "sessionStorage"));

export function setToken(value: string): void {
  saveStored("token", value, "sessionStorage");
  token.value = value;
}

/** Takes the token from the link that the server printed, and then out of the address bar. */
export function takeTokenFromAddress(): void {
  const given = /^#token=(.+)/.exec(location.hash)?.[1];
  if (!given) return;
  history.replaceState(null, "", location.pathname);
  setToken(new URLSearchParams(`t=${given}`).get("t") ?? "");
}

async function request(method: string, path: string, body?: BodyInit): Promise<Response> {
  const used = token.peek();
  const headers = { Authorization: `Bearer ${used}` };
  const response = await fetch(path, { method, headers, body }).catch(() => {
    throw new Error("the server cannot be reached: check that it is running");
  });
  if (response.ok) return response;
  if (response.status === 401) {
    if (token.peek() && token.peek() !== used) return request(method, path, body); // a new link was opened meanwhile
    setToken("");
    throw new Error("that is not this server's token");
  }
  const answer: { error?: { message: string } } = await response.json().catch(() => ({}));
  throw new Error(answer.error?.message ?? `the server answered with status ${response.status}`);
}

async function ask<T>(method: string, path: string, query: Record<string, string> = {}, body?: BodyInit): Promise<T> {
  return (await request(method, `${path}?${new URLSearchParams(query)}`, body)).json();
}

const EXAMPLES = "/v1/studio/examples";
const TRAINING = "/v1/studio/training";
const example = (...parts: string[]) => [EXAMPLES, ...parts.map(encodeURIComponent)].join("/");

export const api = {
  models: () => ask<Catalogue>("GET", "/v1/models"),
  modelNames: () => ask<{ names: string[]; current: string }>("GET", "/v1/studio/models"),
  deleteModel: (name: string) => ask<Catalogue & { undo: string }>("DELETE", `/v1/models/${encodeURIComponent(name)}`),
  switchTo: (name: string) => ask<Catalogue>("POST", `/v1/models/${encodeURIComponent(name)}/use`),
  examples: () => ask<{ examples: Gesture[] }>("GET", EXAMPLES),
  picture: async (label: string, file: string) => (await request("GET", example(label, file))).blob(),
  discard: (label: string, ...file: string[]) =>
    ask<{ examples: Gesture[]; undo: string }>("DELETE", example(label, ...file)),
  undo: (id: string) => ask<{ examples: Gesture[] }>("POST", `/v1/studio/undo/${id}`),
  correct: (label: string, file: string, to: string) =>
    ask<{ examples: Gesture[] }>("PATCH", example(label, file), { label: to }),
  review: (replace: string[]) => ask<Review>("GET", "/v1/studio/review", { replace: replace.join() }),
  beginTake: (label: string, enough: number) =>
    ask<{ take: string; label: string }>("POST", "/v1/studio/takes", { label, enough: `${enough}` }),
  read: (jpeg: BodyInit, model: string, take: string) =>
    ask<FrameAnswer>("POST", "/v1/studio/frames", { model, take }, jpeg),
  training: () => ask<Training>("GET", TRAINING),
  train: (name: string, base: string, replace: string[]) =>
    ask<Training>("POST", TRAINING, { name, base, replace: replace.join() }),
  stopTraining: () => ask<Training>("DELETE", TRAINING),
};
