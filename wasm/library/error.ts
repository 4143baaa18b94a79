/** A refusal of bad input. `field` is the path to the cause, such as "params.rows". */
export class TrefoilError extends Error {
  override readonly name = "TrefoilError";
  readonly code: string;
  readonly field: string;

  constructor(code: string, field: string, message: string) {
    super(message);
    this.code = code;
    this.field = field;
  }
}
