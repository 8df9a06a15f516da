// Small pictures: counters, signs, suits and the tokens that players choose from.
import { BLUE, BROWN, CYAN, GREEN, GREY, LIME, ORANGE, PINK, PURPLE, RED, STEEL, WHITE, YELLOW } from "./palette";
import { box, type Drawing, INK, line, oval, paint, polygon, smile, solid, star, without } from "./pixels";

const heartShape = [oval(15, 16, 11), oval(33, 16, 11), polygon(6, 23, 24, 14, 42, 23, 24, 44)];
const stem = polygon(24, 26, 31, 46, 17, 46);

export const heart = [solid(RED, ...heartShape), paint(WHITE, oval(12, 13, 3))];
export const bullet = [solid(STEEL, oval(24, 20, 9, 17)), solid(YELLOW, box(14, 19, 20, 22), box(12, 40, 24, 5))];
export const bang = [solid(ORANGE, star(24, 24, 23, 9, 0.6)), paint(YELLOW, star(24, 24, 14, 9, 0.6))];
export const shield = [solid(BLUE, polygon(6, 8, 24, 3, 42, 8, 40, 31, 24, 46, 8, 31)), paint(WHITE, star(24, 23, 11))];
export const tick = [solid(LIME, line(5, 8, 26, 19, 37, 40, 11))];
export const trophy = [
  solid(ORANGE, without(oval(24, 15, 22, 9), oval(24, 15, 18, 5))),
  solid(YELLOW, box(11, 3, 26, 12), oval(24, 16, 13), box(21, 26, 6, 12)),
  solid(BROWN, box(13, 38, 22, 8, 1)),
  smile(24, 13),
];
export const friend = [solid(PURPLE, box(8, 33, 32, 14, 7)), solid(YELLOW, oval(24, 19, 16)), smile(24, 18)];
export const rival = [solid(PINK, box(8, 33, 32, 14, 7)), solid(CYAN, oval(24, 19, 16)), smile(24, 18)];
export const grid = [
  solid(WHITE, box(15, 2, 2, 44), box(31, 2, 2, 44), box(2, 15, 44, 2), box(2, 31, 44, 2)),
  ...[8, 24, 40].map((at) =>
    solid(PINK, line(1.5, at - 4, at - 4, at + 4, at + 4), line(1.5, at - 4, at + 4, at + 4, at - 4)),
  ),
  solid(CYAN, without(oval(40, 8, 5.5), oval(40, 8, 2.5)), without(oval(8, 24, 5.5), oval(8, 24, 2.5))),
];
export const jack = [
  solid(YELLOW, oval(24, 31, 14)),
  solid(PURPLE, polygon(9, 23, 4, 7, 17, 14, 24, 3, 31, 14, 44, 7, 39, 23)),
  solid(RED, oval(5, 7, 3), oval(24, 4, 3), oval(43, 7, 3)),
  smile(24, 30),
];
export const crown = [
  solid(YELLOW, polygon(7, 40, 3, 12, 15, 24, 24, 7, 33, 24, 45, 12, 41, 40)),
  paint(RED, oval(24, 31, 3.5), oval(13, 33, 2), oval(35, 33, 2)),
];
export const wild = [solid(PINK, star(24, 26, 24, 5, 0.55)), smile(24, 24)];

export const suits: Record<string, Drawing> = {
  hearts: [paint("#d0182e", ...heartShape)],
  diamonds: [paint("#d0182e", polygon(24, 2, 42, 24, 24, 46, 6, 24))],
  clubs: [paint(INK, oval(24, 13, 10), oval(13, 28, 10), oval(35, 28, 10), box(20, 20, 8, 10), stem)],
  spades: [paint(INK, oval(14, 28, 10), oval(34, 28, 10), polygon(6, 22, 24, 2, 42, 22, 24, 32), stem)],
};

export const tokens = {
  cross: [solid(PINK, line(5, 10, 10, 38, 38), line(5, 38, 10, 10, 38))],
  nought: [solid(CYAN, without(oval(24, 24, 20), oval(24, 24, 11)))],
  star: [solid(YELLOW, star(24, 26, 24, 5, 0.55)), smile(24, 24)],
  heart,
  cat: [
    solid(ORANGE, oval(24, 28, 19, 16), polygon(6, 24, 7, 3, 22, 14), polygon(42, 24, 41, 3, 26, 14)),
    paint(WHITE, box(2, 29, 11, 1), box(2, 33, 11, 1), box(35, 29, 11, 1), box(35, 33, 11, 1)),
    smile(24, 26),
  ],
  frog: [
    solid(GREEN, oval(24, 30, 21, 14), oval(13, 15, 8), oval(35, 15, 8)),
    paint(WHITE, oval(13, 15, 5), oval(35, 15, 5)),
    paint(INK, oval(14, 15, 2.5), oval(34, 15, 2.5), line(1, 12, 31, 19, 36, 29, 36, 36, 31)),
  ],
  rocket: [
    solid(ORANGE, polygon(18, 36, 30, 36, 24, 47)),
    solid(RED, polygon(24, 14, 41, 40, 7, 40)),
    solid(WHITE, oval(24, 20, 9, 18)),
    solid(GREY, oval(24, 17, 4)),
  ],
} satisfies Record<string, Drawing>;
