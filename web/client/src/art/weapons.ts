// Three pictures of each weapon.
import { BLUE, BROWN, CYAN, GREEN, GREY, LIME, ORANGE, PINK, PURPLE, RED, STEEL, WHITE, YELLOW } from "./palette";
import { box, type Drawing, INK, line, oval, paint, polygon, smile, solid, star, without } from "./pixels";

const ring = (x: number, y: number) => without(oval(x, y, 8), oval(x, y, 4.5));
const eye = (x: number, y: number) => [solid(WHITE, oval(x, y, 3.5)), paint(INK, oval(x + 0.5, y, 1.7))];

const boulder = [solid(GREY, polygon(3, 38, 6, 19, 17, 8, 32, 9, 43, 21, 45, 38, 38, 43, 9, 43)), smile(24, 25)];
const gem = [
  solid(PINK, polygon(3, 19, 13, 7, 35, 7, 45, 19, 24, 45)),
  paint(WHITE, polygon(9, 17, 15, 9, 20, 9, 15, 17)),
  smile(24, 22),
];
const meteor = [
  solid(RED, polygon(8, 20, 28, 3, 27, 10, 46, 2, 38, 20, 45, 19, 29, 40)),
  paint(YELLOW, polygon(14, 20, 38, 10, 29, 34)),
  solid(BROWN, oval(18, 31, 14)),
  smile(17, 29),
];

const sheet = [
  solid(WHITE, polygon(9, 3, 31, 3, 40, 12, 40, 45, 9, 45)),
  solid(STEEL, polygon(31, 3, 40, 12, 31, 12)),
  paint(BLUE, box(13, 10, 14, 1), box(13, 15, 22, 1), box(13, 39, 22, 1)),
  smile(24, 25),
];
const plane = [
  solid(STEEL, polygon(14, 26, 45, 6, 26, 33, 16, 42)),
  solid(WHITE, polygon(2, 20, 46, 5, 14, 28)),
  solid(WHITE, polygon(20, 30, 46, 5, 36, 40)),
];
const boat = [
  solid(WHITE, polygon(24, 4, 37, 28, 11, 28)),
  solid(WHITE, polygon(2, 21, 24, 28, 46, 21, 37, 40, 11, 40)),
  solid(BLUE, line(2, 4, 42, 12, 39, 20, 42, 28, 39, 36, 42, 44, 39)),
];

const scissors = [
  solid(STEEL, polygon(8, 2, 18, 10, 33, 32, 28, 34)),
  solid(STEEL, polygon(40, 2, 30, 10, 15, 32, 20, 34)),
  solid(RED, ring(13, 38), ring(35, 38)),
  paint(INK, oval(24, 23, 1.5)),
];
const claw = (x: number) => without(oval(x, 12, 7, 9), polygon(x - 4, 2, x + 4, 2, x, 15));
const crab = [
  solid(RED, claw(9), claw(39), line(2, 9, 20, 13, 30), line(2, 39, 20, 35, 30)),
  solid(RED, line(1.5, 4, 43, 12, 37, 36, 37, 44, 43), line(1.5, 12, 45, 24, 35, 36, 45)),
  solid(ORANGE, oval(24, 33, 14, 10)),
  smile(24, 31),
];
const shears = [
  solid(STEEL, polygon(46, 9, 34, 21, 19, 29, 18, 24, 32, 13)),
  solid(STEEL, polygon(46, 39, 34, 27, 19, 19, 18, 24, 32, 35)),
  solid(GREEN, line(3, 19, 20, 5, 11), line(3, 19, 28, 5, 37)),
  solid(YELLOW, oval(24, 24, 2.5)),
];

const gecko = [
  solid(GREEN, line(1.8, 9, 13, 13, 20, 35, 20, 39, 13), line(1.8, 10, 37, 14, 31, 34, 31, 38, 36)),
  solid(LIME, oval(24, 10, 7, 8), oval(24, 25, 6, 11), line(2, 24, 33, 24, 41, 29, 45, 36, 44)),
  paint(YELLOW, oval(24, 21, 1.5), oval(24, 26, 1.5), oval(24, 31, 1.5)),
  ...eye(19, 8),
  ...eye(29, 8),
];
const chameleon = [
  solid(BROWN, line(1.6, 16, 37, 45, 37)),
  solid(GREEN, oval(21, 21, 14, 11), oval(36, 20, 10, 8), line(2, 20, 28, 20, 35), line(2, 30, 28, 31, 35)),
  solid(GREEN, line(2, 9, 22, 4, 32, 5, 42, 12, 44, 14, 39, 10, 37)),
  paint(YELLOW, box(15, 13, 2, 14), box(21, 12, 2, 15)),
  paint(INK, line(0.6, 36, 25, 44, 23)),
  ...eye(36, 17),
];
const dinosaur = [
  solid(ORANGE, star(20, 27, 15, 9, 0.65)),
  solid(LIME, box(22, 4, 23, 15, 5), oval(23, 29, 11), box(23, 12, 10, 16), polygon(1, 24, 16, 28, 18, 39)),
  solid(LIME, box(16, 36, 6, 10, 1), box(26, 36, 6, 10, 1), line(1.5, 32, 26, 39, 27)),
  paint(INK, box(34, 14, 11, 1)),
  ...eye(30, 9),
];

const alien = [
  solid(LIME, oval(24, 27, 15, 17), polygon(1, 11, 13, 22, 12, 32), polygon(47, 11, 35, 22, 36, 32)),
  solid(PINK, line(1, 24, 10, 24, 5), oval(24, 4, 3)),
  paint(INK, oval(17, 26, 4, 5), oval(31, 26, 4, 5), line(0.8, 20, 36, 24, 38, 28, 36)),
  paint(WHITE, box(15, 23, 2, 2), box(29, 23, 2, 2)),
];
const saucer = [
  paint(YELLOW, polygon(19, 32, 29, 32, 36, 47, 12, 47)),
  solid(CYAN, oval(24, 17, 11, 12)),
  smile(24, 13),
  solid(PURPLE, oval(24, 28, 22, 7)),
  paint(WHITE, oval(11, 28, 2), oval(24, 29, 2), oval(37, 28, 2)),
];
const planet = [
  paint(WHITE, star(7, 8, 5, 4, 0.35), star(41, 41, 5, 4, 0.35)),
  solid(BLUE, oval(24, 24, 15)),
  solid(YELLOW, line(1.6, 8, 26, 3, 33, 14, 35, 32, 30, 45, 20, 40, 18)),
  smile(22, 19),
];

const pictures: Record<string, Drawing[]> = {
  rock: [boulder, gem, meteor],
  paper: [sheet, plane, boat],
  scissors: [scissors, crab, shears],
  lizard: [gecko, chameleon, dinosaur],
  spock: [alien, saucer, planet],
};

/** A weapon's picture; `pick`, from 0 up to 1, chooses among its three. */
export function weapon(name: string, pick = 0): Drawing | undefined {
  return pictures[name]?.[Math.floor(pick * 3)];
}
