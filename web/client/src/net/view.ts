// A match as one seat may know it: the JSON of gameplay.View. Times are on the match's clock.

export type Side = "you" | "opponent";
export type Pair<T> = Record<Side, T>;
export type Result = "win" | "loss" | "tie";

export type Round<Detail = unknown> = Pair<string> & {
  round: number;
  result: Result;
  message?: string;
  seal?: { move: string; nonce: string };
  detail?: Detail;
};

export type Ask = {
  turn: number;
  watch?: "window" | "gesture" | "eyes" | "fling" | "point";
  buttons?: string[];
};

export type View<Detail = unknown, RoundDetail = unknown> = {
  game: string;
  seat: number;
  names: Pair<string>;
  phase: "count" | "play" | "reveal" | "retry" | "idle" | "paused" | "over";
  count?: number;
  round: number;
  rounds?: number;
  score: { wins: number; losses: number; ties: number };
  health?: Pair<number>;
  locked?: Pair<boolean>;
  message?: string;
  hint?: string;
  commitment?: string;
  last?: Round<RoundDetail>;
  result?: Result;
  ending?: "played" | "forfeit" | "stopped";
  points?: number;
  opponent_points?: number;
  habit?: string;
  now: number;
  deadline?: number;
  ask: Ask;
  detail: Detail;
  sketch?: string;
};
