// A cartoon glove for each gesture: yellow for people, and blue for Kool A.I.
import { CYAN, PINK, PURPLE, WHITE, YELLOW } from "./palette";
import { box, type Drawing, INK, line, oval, paint, solid } from "./pixels";

function gloves(skin: string, sleeve: string): Record<string, Drawing> {
  const cuff = solid(sleeve, box(15, 41, 20, 6, 1));
  const sideCuff = solid(sleeve, box(1, 20, 6, 18, 1));
  const palm = box(12, 22, 25, 20, 7);
  const finger = (...points: number[]) => line(2.8, ...points);
  const curled = (x: number, top: number) => solid(skin, line(3, x, top, x, top + 8));
  const thumbIn = solid(skin, line(3, 12, 34, 14, 31, 24, 32));
  const thumbOut = finger(16, 36, 9, 32, 5, 25);
  const eye = (x: number) => [
    solid(WHITE, oval(x, 24, 10, 12)),
    solid(sleeve, oval(x, 25, 5, 6)),
    paint(INK, oval(x, 25, 3)),
  ];
  const lid = (x: number) => line(1.6, x - 8, 22, x - 4, 27, x + 4, 27, x + 8, 22);
  return {
    rock: [solid(skin, palm), cuff, curled(35, 19), curled(28, 16), curled(21, 15), curled(14, 17), thumbIn],
    paper: [
      solid(
        skin,
        palm,
        thumbOut,
        finger(15, 26, 14, 8),
        finger(22, 26, 21, 4),
        finger(28, 26, 28.5, 6),
        finger(34, 28, 36, 12),
      ),
      cuff,
    ],
    scissors: [
      solid(skin, palm, finger(17, 26, 10, 6), finger(22, 26, 27, 4)),
      cuff,
      curled(35, 22),
      curled(29, 21),
      thumbIn,
    ],
    spock: [
      solid(
        skin,
        palm,
        thumbOut,
        finger(15, 26, 9, 8),
        finger(21, 25, 15, 5),
        finger(28, 25, 34, 5),
        finger(34, 27, 40, 11),
      ),
      paint(INK, line(0.55, 12, 7, 17, 22), line(0.55, 37.5, 9, 32, 23)),
      cuff,
    ],
    lizard: [
      solid(skin, line(7, 16, 38, 15, 17), line(4.5, 15, 12, 28, 10, 41, 16), line(3, 18, 28, 29, 30, 39, 27)),
      paint(INK, line(0.55, 26, 10, 42, 17)),
      solid(sleeve, box(7, 41, 18, 6, 1)),
    ],
    reload: [
      solid(skin, palm, finger(15, 26, 15, 4), finger(15, 34, 4, 28)),
      cuff,
      curled(35, 22),
      curled(29, 20),
      curled(22, 20),
    ],
    point: [solid(skin, palm, finger(15, 26, 15, 4)), cuff, curled(35, 22), curled(29, 20), curled(22, 20), thumbIn],
    shoot: [
      solid(skin, box(6, 18, 21, 22, 7), finger(20, 20, 44, 20), finger(13, 22, 14, 7)),
      sideCuff,
      ...[38, 33, 27].map((y) => solid(skin, line(2.8, 20, y, 28, y))),
    ],
    block: [
      solid(sleeve, line(5, 41, 42, 16, 16)),
      solid(skin, oval(11, 11, 8)),
      solid(sleeve, line(5, 7, 42, 32, 16)),
      solid(skin, oval(37, 11, 8)),
    ],
    open: [...eye(13), ...eye(35)],
    blink: [solid(skin, lid(12), lid(36))],
    none: [solid(skin, line(3, 15, 15, 19, 8, 29, 8, 33, 15, 24, 24, 24, 29), oval(24, 40, 3.5))],
  };
}

const people = gloves(YELLOW, PURPLE);
const robot = gloves(CYAN, PINK);

/** The picture of a label, or a question mark for one that has none. */
export function hand(label: string, ofKool = false): Drawing {
  const set = ofKool ? robot : people;
  return (Object.hasOwn(set, label) ? set[label] : set.none) ?? [];
}
