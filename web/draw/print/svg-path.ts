/** Five digits are finer than any printer. */
export const numbers = (...values: number[]): string =>
  values.map((value) => Number(value.toPrecision(5))).join(" ");

const turn = 2 * Math.PI;

/** The canvas's path methods, which write the `d` of an SVG path. */
export class SvgPath {
  d = "";

  /** Like a canvas, it ignores what is not finite, and starts a path wherever it is first sent. */
  #add(command: string, ...values: number[]): void {
    if (!values.every(Number.isFinite)) return;
    if (!this.d && command !== "M") this.moveTo(values[0], values[1]);
    this.d += command + numbers(...values);
  }

  moveTo(x: number, y: number): void {
    this.#add("M", x, y);
  }

  lineTo(x: number, y: number): void {
    this.#add("L", x, y);
  }

  quadraticCurveTo(...values: number[]): void {
    this.#add("Q", ...values);
  }

  bezierCurveTo(...values: number[]): void {
    this.#add("C", ...values);
  }

  closePath(): void {
    if (this.d) this.d += "Z";
  }

  ellipse(
    x: number,
    y: number,
    across: number,
    down: number,
    rotation: number,
    from: number,
    to: number,
    backward = false,
  ): void {
    const sign = backward ? -1 : 1;
    const angle = sign * (to - from);
    const sweep = sign * (angle >= turn ? turn : ((angle % turn) + turn) % turn);
    const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
    const at = (share: number): [number, number] => {
      const [u, v] = [
        across * Math.cos(from + share * sweep),
        down * Math.sin(from + share * sweep),
      ];
      return [x + u * cos - v * sin, y + u * sin + v * cos];
    };
    this.lineTo(...at(0));
    // In thirds: the center of a half circle would move far with the rounding of its ends.
    const parts = Math.ceil((3 * Math.abs(sweep)) / turn);
    for (let part = 1; part <= parts; part++)
      this.#add(
        "A",
        across,
        down,
        (360 * rotation) / turn,
        0,
        Number(!backward),
        ...at(part / parts),
      );
  }

  arc(x: number, y: number, radius: number, from: number, to: number, backward = false): void {
    this.ellipse(x, y, radius, radius, 0, from, to, backward);
  }

  rect(x: number, y: number, width: number, height: number): void {
    this.moveTo(x, y);
    this.lineTo(x + width, y);
    this.lineTo(x + width, y + height);
    this.lineTo(x, y + height);
    this.closePath();
  }

  roundRect(
    left: number,
    top: number,
    across: number,
    down: number,
    radii: number | number[] = 0,
  ): void {
    const [x, y] = [Math.min(left, left + across), Math.min(top, top + down)];
    const [width, height] = [Math.abs(across), Math.abs(down)];
    const [a, b = a, c = a, d = b] = [radii].flat();
    const fit = Math.min(1, width / Math.max(a + b, c + d), height / Math.max(a + d, b + c)) || 0;
    this.moveTo(x, y + fit * a);
    [a, b, c, d].forEach((given, corner) => {
      const radius = fit * given;
      const centerX = corner === 0 || corner === 3 ? x + radius : x + width - radius;
      const centerY = corner < 2 ? y + radius : y + height - radius;
      this.arc(centerX, centerY, radius, ((corner + 2) * turn) / 4, ((corner + 3) * turn) / 4);
    });
    this.closePath();
  }
}
