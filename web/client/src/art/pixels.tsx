// Pixel art from plain shapes. A drawing is a stack of layers on a 48 by 48 grid, y downwards. Each
// layer is filled, shaded and outlined the same way, which keeps every picture in one style.

const SIZE = 48;
export const INK = "#101014";

/** Tells whether a point is inside. */
export type Shape = (x: number, y: number) => boolean;
export type Layer = { colour: string; shapes: Shape[]; solid: boolean };
export type Drawing = Layer[];

function edges(points: number[]): [number, number, number, number][] {
  const at = (i: number) => points[i] ?? 0;
  return Array.from({ length: points.length / 2 - 1 }, (_, i) => [
    at(2 * i),
    at(2 * i + 1),
    at(2 * i + 2),
    at(2 * i + 3),
  ]);
}

export function oval(cx: number, cy: number, rx: number, ry = rx): Shape {
  return (x, y) => Math.hypot((x - cx) / rx, (y - cy) / ry) <= 1;
}

export function box(left: number, top: number, width: number, height: number, radius = 0): Shape {
  return (x, y) =>
    Math.hypot(
      Math.max(left + radius - x, 0, x - left - width + radius),
      Math.max(top + radius - y, 0, y - top - height + radius),
    ) <= radius;
}

/** A stroke with round ends through the points x1, y1, x2, y2 and so on. */
export function line(radius: number, ...points: number[]): Shape {
  const parts = edges(points);
  return (x, y) =>
    parts.some(([ax, ay, bx, by]) => {
      const [dx, dy] = [bx - ax, by - ay];
      const along = Math.min(1, Math.max(0, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy)));
      return Math.hypot(x - ax - along * dx, y - ay - along * dy) <= radius;
    });
}

export function polygon(...points: number[]): Shape {
  const sides = edges([...points, ...points.slice(0, 2)]);
  return (x, y) =>
    sides.filter(([ax, ay, bx, by]) => ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay)).length % 2 ===
    1;
}

export function star(cx: number, cy: number, radius: number, tips = 5, waist = 0.5): Shape {
  const corner = (_: unknown, i: number) => {
    const [r, angle] = [i % 2 ? radius * waist : radius, (i * Math.PI) / tips];
    return [cx + r * Math.sin(angle), cy - r * Math.cos(angle)];
  };
  return polygon(...Array.from({ length: 2 * tips }, corner).flat());
}

export function without(shape: Shape, hole: Shape): Shape {
  return (x, y) => shape(x, y) && !hole(x, y);
}

/** A thing with a body: outlined, and shaded on its lower right. */
export const solid = (colour: string, ...shapes: Shape[]): Layer => ({ colour, shapes, solid: true });

/** Flat paint on whatever is below. */
export const paint = (colour: string, ...shapes: Shape[]): Layer => ({ colour, shapes, solid: false });

/** Two eyes and a smile, centred between the eyes. */
export function smile(x: number, y: number): Layer {
  return paint(
    INK,
    box(x - 5, y - 2, 2, 4),
    box(x + 3, y - 2, 2, 4),
    line(0.8, x - 3, y + 5, x, y + 6.5, x + 3, y + 5),
  );
}

function darker(colour: string): string {
  const channel = (at: number) => Math.round(Number.parseInt(colour.slice(at, at + 2), 16) * 0.78);
  return `rgb(${channel(1)} ${channel(3)} ${channel(5)})`;
}

function rasterise(drawing: Drawing): (string | undefined)[] {
  const grid = new Array<string | undefined>(SIZE * SIZE);
  for (const layer of drawing) {
    const shade = darker(layer.colour);
    const mask = Array.from(grid, (_, i) => layer.shapes.some((s) => s((i % SIZE) + 0.5, Math.floor(i / SIZE) + 0.5)));
    const inside = (x: number, y: number) => x >= 0 && x < SIZE && mask[y * SIZE + x];
    for (let i = 0; i < grid.length; i++) {
      const [x, y] = [i % SIZE, Math.floor(i / SIZE)];
      if (mask[i]) grid[i] = layer.solid && !inside(x + 1, y + 2) ? shade : layer.colour;
      else if (layer.solid && (inside(x - 1, y) || inside(x + 1, y) || inside(x, y - 1) || inside(x, y + 1)))
        grid[i] = INK;
    }
  }
  return grid;
}

const traced = new WeakMap<Drawing, Map<string, string>>();

/** One SVG path for each colour, made of runs of pixels. */
function trace(drawing: Drawing): Map<string, string> {
  const known = traced.get(drawing);
  if (known) return known;
  const grid = rasterise(drawing);
  const paths = new Map<string, string>();
  for (let i = 0, run = 1; i < grid.length; i += run) {
    const colour = grid[i];
    for (run = 1; (i + run) % SIZE !== 0 && grid[i + run] === colour; ) run++;
    if (colour) paths.set(colour, `${paths.get(colour) ?? ""}M${i % SIZE} ${Math.floor(i / SIZE)}h${run}v1h-${run}z`);
  }
  traced.set(drawing, paths);
  return paths;
}

/** Draws a picture. It is decoration: whatever it means must also be said in words. */
export function Sprite({ of, class: extra = "" }: { of: Drawing; class?: string }) {
  return (
    <svg class={`sprite ${extra}`} viewBox={`0 0 ${SIZE} ${SIZE}`} shape-rendering="crispEdges" aria-hidden="true">
      {[...trace(of)].map(([colour, path]) => (
        <path key={colour} fill={colour} d={path} />
      ))}
    </svg>
  );
}
