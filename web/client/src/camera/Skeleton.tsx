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

/** Draws hands over a picture of the given shape that covers the same box. */
export function Skeleton({ hands, aspect = 4 / 3 }: { hands: Hand[]; aspect?: number }) {
  const width = 100 * aspect;
  return (
    <svg class="skeleton" viewBox={`0 0 ${width} 100`} preserveAspectRatio="xMidYMid slice" aria-hidden="true">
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
