import { isGrid, rowOf } from "../../../wasm/library/values.ts";

const sliceMilliseconds = 12;

/** Gathers a long text into a file, and lets the page draw and answer in between. */
export async function gatherBlob(pieces: Iterable<string>, signal?: AbortSignal): Promise<Blob> {
  const parts: Blob[] = [];
  let [text, since] = ["", performance.now()];
  for (const piece of pieces) {
    text += piece;
    if (performance.now() - since < sliceMilliseconds) continue;
    parts.push(new Blob([text]));
    await nextTask();
    signal?.throwIfAborted();
    [text, since] = ["", performance.now()];
  }
  return new Blob([...parts, text]);
}

/** Unlike a timer, a message is not held back in a hidden tab. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}

/** JSON, with a piece for each row of a table. Typed arrays and grids become plain arrays. */
export function* jsonChunks(value: unknown): Generator<string> {
  if (isGrid(value)) {
    yield* jsonList(value.rows, (i) => rowOf(value, i));
  } else if (ArrayBuffer.isView(value)) {
    yield JSON.stringify(Array.from(value as Float64Array));
  } else if (Array.isArray(value) && value.some(isObject)) {
    yield* jsonList(value.length, (i) => value[i]);
  } else if (isObject(value) && !Array.isArray(value)) {
    const members = Object.entries(value).filter(([, member]) => member !== undefined);
    yield "{";
    for (const [i, [key, member]] of members.entries()) {
      yield `${i > 0 ? "," : ""}${JSON.stringify(key)}:`;
      yield* jsonChunks(member);
    }
    yield "}";
  } else {
    yield JSON.stringify(value ?? null);
  }
}

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

function* jsonList(length: number, item: (i: number) => unknown): Generator<string> {
  yield "[";
  for (let i = 0; i < length; i++) {
    if (i > 0) yield ",";
    yield* jsonChunks(item(i));
  }
  yield "]";
}
