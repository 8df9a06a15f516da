// A view and a round, with the detail that one game adds to them.
import type * as wire from "./wire";

export type { Result, Side } from "./wire";

export type Pair<T> = Record<wire.Side, T>;

export type Round<Detail = unknown> = Omit<wire.Round, "detail"> & { detail?: Detail };

export type View<Detail = unknown, RoundDetail = unknown> = Omit<wire.View, "detail" | "last"> & {
  detail: Detail;
  last?: Round<RoundDetail>;
};
