import { withRun } from "../../wasm/library.ts";
import { exported } from "./files.ts";
import { button, expect, seek, test, visit } from "./page.ts";

const gap = (a, b) => Math.sqrt(a.reduce((sum, x, i) => sum + (x - b[i]) ** 2, 0) / a.length);

/** The held-out rows' newest input, the network's answer and the target, at a speaker's level. */
function tracksOf(recipe) {
  return withRun(recipe, (run) => {
    run.finish();
    const count = run.view({ name: "fit" }).heldOut.rows;
    const { inputs, outputs, targets } = run.view({ name: "rows", count });
    const track = ({ columns, values }) =>
      Array.from({ length: count }, (_, i) => 0.3 * Math.max(-1, Math.min(1, values[i * columns])));
    return { distorted: track(inputs), restored: track(outputs), original: track(targets) };
  });
}

test("Audio plays the held-out half of each track, one at a time", async ({ page }) => {
  await page.addInitScript(() => {
    window.started = [];
    const { start } = AudioBufferSourceNode.prototype;
    const { connect } = AudioNode.prototype;
    AudioNode.prototype.connect = function (to) {
      this.audible = to === this.context.destination;
      return connect.call(this, to);
    };
    AudioBufferSourceNode.prototype.start = function () {
      started.push(this);
      start.call(this);
    };
  });
  await visit(page, "#rbf/audio");
  await seek(page);
  const expected = tracksOf(JSON.parse(await exported(page, "Recipe as JSON")));
  const heard = {};
  for (const [name, samples] of Object.entries(expected)) {
    await button(page, `Hear the ${name} sound`).click();
    const { played, ...how } = await page.evaluate(() => {
      const { buffer, audible } = started.at(-1);
      return { played: [...buffer.getChannelData(0)], rate: buffer.sampleRate, audible };
    });
    expect(how).toEqual({ rate: 8000, audible: true });
    expect(played).toHaveLength(samples.length);
    expect(gap(played, samples), name).toBeLessThan(1e-6);
    heard[name] = played;
  }
  expect(gap(heard.restored, heard.original)).toBeLessThan(
    gap(heard.distorted, heard.original) / 4,
  );
  await expect
    .poll(() => page.evaluate(() => started.map(({ context }) => context.state)))
    .toEqual(["closed", "closed", "closed"]);
});
