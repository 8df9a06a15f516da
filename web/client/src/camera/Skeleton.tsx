import type { Hand } from "../net/protocol";

// Joints by MediaPipe's numbers: the five fingers, then the palm's rim.
const BONES = [
  [0, 1, 2, 3, 4],
  [5, 6, 7, 8],
  [9, 10, 11, 12],
  [13, 14, 15, 16],
  [17, 18, 19, 20],
  [0, 5, 9, 13, 17, 0],
];
const MARGIN = 10;

/** A view box that holds all the joints, with a margin. */
function around(hands: Hand[], width: number): string {
  const span = (values: number[]) => [
    Math.min(...values) - MARGIN,
    Math.max(...values) - Math.min(...values) + 2 * MARGIN,
  ];
  const joints = hands.flatMap(({ landmarks }) => landmarks);
  const [left, across] = span(joints.map(([x]) => x * width));
  const [top, down] = span(joints.map(([, y]) => y * 100));
  return `${left} ${top} ${across} ${down}`;
}

/** Draws hands over a picture of the given shape that covers the same box, or `alone` to fill the box. */
export function Skeleton({ hands, aspect = 4 / 3, alone }: { hands: Hand[]; aspect?: number; alone?: boolean }) {
  const width = 100 * aspect;
  return (
    <svg
      class="skeleton"
      viewBox={alone ? around(hands, width) : `0 0 ${width} 100`}
      preserveAspectRatio={alone ? "xMidYMid" : "xMidYMid slice"}
      aria-hidden="true"
    >
      {hands.map(({ landmarks }, i) => {
        const joints = landmarks.map(([x, y]) => `${(x * width).toFixed(1)} ${(y * 100).toFixed(1)}`);
        return (
          <g key={i}>
            <path class="bones" d={BONES.map((bone) => `M${bone.map((joint) => joints[joint]).join("L")}`).join("")} />
            <path class="joints" d={joints.map((joint) => `M${joint}h0`).join("")} />
          </g>
        );
      })}
    </svg>
  );
}
