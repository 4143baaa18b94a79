import { test as base, expect } from "@playwright/test";
import { serveSite } from "../../../scripts/serve-site.ts";

/** Serves the built site, and fails a test on any page error or outside request. */
export const test = base.extend({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it
    async ({}, use) => {
      const { address, close } = await serveSite();
      await use(address);
      close();
    },
    { scope: "worker" },
  ],
  baseURL: ({ site }, use) => use(site),
  context: async ({ context }, use) => {
    const faults = [];
    context.on("weberror", (fault) => faults.push(fault.error().stack));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => {
      if (!/^(http:\/\/127\.0\.0\.1:|blob:|data:|file:)/.test(request.url()))
        faults.push(request.url());
    });
    await use(context);
    expect(faults).toEqual([]);
  },
});

export { expect };

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const stage = (page) => page.getByRole("region", { name: "Stage" });
export const thisStep = (page) => page.getByRole("region", { name: "This step" });
export const timeline = (page) => page.getByRole("slider", { name: "Timeline" });

/** Waits until the screen has caught up with all that was asked of it. */
export function settled(page) {
  return page.waitForFunction(() => {
    const busy =
      document.querySelector("[aria-busy=true]") || !document.querySelector("[aria-busy]");
    window.quietFrames = busy ? 0 : (window.quietFrames ?? 0) + 1;
    if (window.quietFrames < 4) return false;
    window.quietFrames = 0;
    return true;
  });
}

/** Opens an address such as "#som/ring". */
export async function visit(page, fragment) {
  await page.goto(fragment);
  await settled(page);
}

/** Scrubs to a step; by default, to the end. */
export async function seek(page, step?) {
  await timeline(page).fill(String(step ?? (await timeline(page).getAttribute("max"))));
  await settled(page);
}
