/** The painted square runs from 0 to this on both axes. */
export const side = 10;
export const brushRadius = 0.45;
/** How far the brush travels between two points. */
const spacing = 0.12;

/** Within the square, and rounded so that links stay short. */
export const onStage = (place: number): number =>
  Math.round(100 * Math.max(0, Math.min(side, place))) / 100;

/** Point number `k` of a spray, near (x, y). The offsets fill a square evenly (Roberts' sequence). */
function sprayed(x: number, y: number, k: number): number[] {
  const near = (middle: number, step: number): number =>
    onStage(middle + brushRadius * (2 * ((k * step) % 1) - 1));
  return [near(x, 0.7548776662), near(y, 0.569840291)];
}

/** What a brush leaves along the corners x, y, x, y ... Its first point has the number `first`. */
export function stroked(corners: number[], first = 0): number[][] {
  const points: number[][] = [];
  for (let i = 2; i < corners.length; i += 2) {
    const [x, y] = corners.slice(i - 2, i);
    const [dx, dy] = [corners[i] - x, corners[i + 1] - y];
    const count = Math.floor(Math.sqrt(dx * dx + dy * dy) / spacing);
    for (let k = 1; k <= count; k++) {
      points.push(sprayed(x + (dx * k) / count, y + (dy * k) / count, first + points.length));
    }
  }
  return points;
}
