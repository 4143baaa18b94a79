import type { Run } from "../../wasm/library/run.ts";
import { eventSubject, type Frame, TrefoilError, type ViewRequest } from "./protocol.ts";

/** A view that took this many milliseconds is worth keeping. */
const costly = 8;
const mostKept = 12;

/** The worker serves any network, so the engine is what checks a view's name. */
export function viewOf(run: Run, request: ViewRequest): unknown {
  return run.view(request as never);
}

/** A view's arguments may be left over from the run before, so a refusal is no fault. */
function viewIfOffered(run: Run, request: ViewRequest): unknown {
  try {
    return viewOf(run, request);
  } catch (error) {
    if (!(error instanceof TrefoilError)) throw error;
    console.warn(`The view "${request.name}" was refused: ${error.message}`);
  }
}

function filledIn({ about, ...request }: ViewRequest, frame: Frame): ViewRequest | undefined {
  if (about === undefined) return request;
  const value = eventSubject(frame, about) ?? request[about];
  return value === undefined ? undefined : { ...request, [about]: value };
}

/** Computes the views of one run. Each depends only on the step and the request, so it can be reused. */
export class ViewCache {
  /** The costly ones, least recently used first. */
  readonly #kept = new Map<string, unknown>();

  /** Several pictures may ask for the same view, which is computed once. */
  views(run: Run, frame: Frame, requests: ViewRequest[]): unknown[] {
    const computed = new Map<string, unknown>();
    return requests.map((asked) => {
      const request = filledIn(asked, frame);
      if (!request) return undefined;
      const key = JSON.stringify([frame.step, request]);
      if (!computed.has(key)) computed.set(key, this.#view(run, request, key));
      return computed.get(key);
    });
  }

  #view(run: Run, request: ViewRequest, key: string): unknown {
    const start = performance.now();
    const view = this.#kept.get(key) ?? viewIfOffered(run, request);
    if (this.#kept.delete(key) || performance.now() - start >= costly) this.#kept.set(key, view);
    const [oldest] = this.#kept.keys();
    if (this.#kept.size > mostKept) this.#kept.delete(oldest);
    return view;
  }
}
