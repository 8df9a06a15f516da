import type { ComponentType } from "preact";
import type { Mood } from "../art/kool";
import type { Drawing } from "../art/pixels";
import type { MessageKey } from "../language";
import type { Session } from "../match/session";
import type { Room } from "../net/protocol";
import type { Pair, Round, Side, View } from "../net/view";

export type StageProps<Detail = unknown, RoundDetail = unknown> = {
  view: View<Detail, RoundDetail>;
  /** The round that has just ended, for as long as it should be shown. */
  reveal: Round<RoundDetail> | undefined;
  room: Room;
  session: Session;
};

/** A gesture that the camera check teaches. */
export type Lesson = { label: string; how: MessageKey };

/** How a game looks. The rest, such as its title, formats and buttons, is what its rules declare. */
export type GameView<Detail = unknown, RoundDetail = unknown> = {
  name: string;
  icon: Drawing;
  /** The rules in a picture. */
  Rules: ComponentType<{ format: string | undefined }>;
  /** The play itself: a `.stage` and, if it has buttons, a `.controls`. */
  Stage: ComponentType<StageProps<Detail, RoundDetail>>;
  lessons: Lesson[];
  /** The gesture that is held to say "ready", and the words that ask for it. */
  readyBy?: Lesson;
  /** More choices for the home screen. */
  Choices?: ComponentType<{ sameScreen: boolean }>;
  /** What a player holds, shown under their name. */
  Inventory?: ComponentType<{ view: View<Detail, RoundDetail>; side: Side; room: Room }>;
  /** A title sequence, shown once before a room's first match. */
  Opening?: ComponentType<{ names: Pair<string> }>;
  /** Kool A.I.'s face, where the game knows better than the last result. */
  mood?(view: View<Detail, RoundDetail>, reveal: Round<RoundDetail> | undefined): Mood | undefined;
};

/** Lets a view into the list of all games. The server sends it only the details of its own game. */
export function defineGame<Detail = unknown, RoundDetail = unknown>(view: GameView<Detail, RoundDetail>): GameView {
  return view as GameView;
}

export const usesPointer = ({ lessons }: GameView): boolean => lessons.some(({ label }) => label === "point");
