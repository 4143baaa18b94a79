import { afterEach, expect, test, vi } from "vitest";
import { AddressKeeper } from "../../../web/shell/links/address.ts";

afterEach(() => {
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

test("a waiting write spares a link that was followed but is not yet announced", async () => {
  const location = { hash: "#som" };
  vi.stubGlobal("location", location);
  vi.stubGlobal("history", { replaceState: (_, __, hash) => Object.assign(location, { hash }) });
  vi.useFakeTimers();
  const keeper = new AddressKeeper();
  keeper.forget();
  for (const step of [1, 2]) keeper.follow(() => ["som", { step }]);
  await vi.advanceTimersByTimeAsync(1);
  expect(location.hash).toBe("#som?v=1&step=1&end");
  location.hash = "#rbf";
  await vi.runAllTimersAsync();
  expect(location.hash).toBe("#rbf");
});
