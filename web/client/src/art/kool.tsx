// Kool A.I.: a little television with a quiff and headphones.
import { CYAN, LIME, NIGHT, PINK, PURPLE, RED, STEEL, WHITE, YELLOW } from "./palette";
import { box, type Drawing, type Layer, line, oval, paint, polygon, Sprite, solid, star, without } from "./pixels";

const head = (...face: Layer[]): Drawing => [
  solid(PINK, polygon(11, 13, 13, 4, 19, 8, 24, 1, 28, 7, 37, 2, 36, 13)),
  solid(PURPLE, box(1, 21, 46, 14, 3)),
  solid(STEEL, box(5, 11, 38, 34, 6)),
  solid(NIGHT, box(9, 15, 30, 25, 4)),
  ...face,
];
const eyes = (height: number, pupil: number) => [
  paint(WHITE, oval(17, 24, 5, height), oval(31, 24, 5, height)),
  paint(NIGHT, oval(17, 24, pupil), oval(31, 24, pupil)),
];
const grin = paint(LIME, line(1, 18, 33, 21, 36, 27, 36, 30, 33));
const flat = paint(LIME, box(20, 34, 8, 2));

const faces = {
  cool: head(
    paint(CYAN, box(10, 20, 28, 2), box(12, 21, 10, 7, 2), box(26, 21, 10, 7, 2)),
    paint(WHITE, box(14, 22, 2, 3), box(28, 22, 2, 3)),
    grin,
  ),
  watching: head(...eyes(5, 2.5), grin),
  staring: head(...eyes(7, 1.6), flat),
  blinking: head(paint(WHITE, line(1, 13, 24, 17, 27, 21, 24), line(1, 27, 24, 31, 27, 35, 24)), flat),
  happy: head(
    paint(YELLOW, star(17, 24, 6), star(31, 24, 6)),
    paint(LIME, without(oval(24, 31, 8, 7), box(0, 0, 48, 31))),
  ),
  sad: head(...eyes(4, 2.5), paint(CYAN, oval(34, 32, 1.6, 2.6)), paint(LIME, line(1, 19, 37, 22, 34, 26, 34, 29, 37))),
  ouch: head(
    paint(WHITE, line(1, 14, 20, 20, 24, 14, 28), line(1, 34, 20, 28, 24, 34, 28)),
    paint(RED, oval(24, 34, 4, 3.5)),
  ),
};

export type Mood = keyof typeof faces;

export function Kool({ mood }: { mood: Mood }) {
  return <Sprite of={faces[mood]} class={`kool ${mood}`} />;
}
