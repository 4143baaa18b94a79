// A seeded monkey uses the labs far faster than the engine can answer. Then, whatever is on screen
// must be what its link shows in a fresh page. TREFOIL_MONKEY_ROUNDS and _SEED make a longer hunt.
import { expect, settled, stage, test, thisStep, visit } from "./page.ts";
import { thorough } from "./scenes.ts";

const rounds = Number(process.env.TREFOIL_MONKEY_ROUNDS ?? (thorough ? 8 : 3));
const seed = Number(process.env.TREFOIL_MONKEY_SEED ?? 1);
const actionsPerRound = 250;

/** Runs in the page. */
async function actAtRandom({ seed, count, routes }) {
  let state = seed;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const pick = (items) => items[Math.floor(random() * items.length)];
  const any = (selector) =>
    pick([...document.querySelectorAll(selector)].filter((element) => element.checkVisibility()));
  const fire = (element, type) => element?.dispatchEvent(new Event(type, { bubbles: true }));
  const slide = (selector) => {
    const slider = any(selector);
    if (slider) slider.value = Math.round(random() * slider.max);
    fire(slider, "input");
  };
  const point = (canvas, types) => {
    const box = canvas?.getBoundingClientRect();
    for (const type of box ? types : []) {
      const at = { clientX: box.x + random() * box.width, clientY: box.y + random() * box.height };
      canvas.dispatchEvent(new PointerEvent(type, { ...at, bubbles: true, pointerId: 1 }));
    }
  };
  const actions = [
    [
      1,
      () => {
        location.hash = pick(routes);
      },
    ],
    [6, () => any(".transport button, [title=Undo], [title=Redo], .new-seed")?.click()],
    [4, () => slide(".timeline input")],
    [2, () => slide(".settings [type=range]")],
    [4, () => any("main .segmented button, main .chip, main [type=checkbox]")?.click()],
    [
      1,
      () => {
        const select = any("main select");
        if (select) select.selectedIndex = Math.floor(random() * select.length);
        fire(select, "change");
      },
    ],
    [
      3,
      () => point(any("main canvas"), ["pointerdown", "pointermove", "pointerup", "pointerleave"]),
    ],
    [3, () => point(any("main canvas"), ["pointermove"])],
    [
      2,
      () =>
        document.body.dispatchEvent(
          new KeyboardEvent("keydown", {
            key: pick([" ", "ArrowLeft", "ArrowRight"]),
            bubbles: true,
          }),
        ),
    ],
  ].flatMap(([weight, action]) => Array(weight).fill(action));

  for (let i = 0; i < count; i++) {
    pick(actions)();
    await new Promise((go) => (random() < 0.5 ? requestAnimationFrame(go) : setTimeout(go)));
  }
  for (const canvas of document.querySelectorAll("canvas")) point(canvas, ["pointerleave"]);
  document.querySelector("[title=Pause]")?.click();
}

async function snapshot(page) {
  await settled(page);
  const pixels = await stage(page).evaluate((card) =>
    [...card.querySelectorAll("canvas")].map((canvas) => canvas.toDataURL()).join(),
  );
  return { text: await thisStep(page).textContent(), pixels };
}

test("rapid random actions cause no error and no stale picture", async ({
  page,
  context,
}, info) => {
  test.setTimeout(rounds * 45_000);
  await page.goto("#scenes");
  await page.locator(".lab-scenes a").first().waitFor();
  const routes = await page
    .locator(".lab-scenes a")
    .evaluateAll((links) => links.map((link) => link.hash));
  await visit(page, routes[0]);
  for (let round = 0; round < rounds; round++) {
    await page.evaluate(actAtRandom, {
      seed: 1000 * seed + 7919 * round,
      count: actionsPerRound,
      routes,
    });
    await settled(page);
    await page.waitForTimeout(500);
    const seen = await snapshot(page);
    const fresh = await context.newPage();
    await visit(fresh, page.url());
    const expected = await snapshot(fresh);
    expect(seen.text, page.url()).toBe(expected.text);
    if (seen.pixels !== expected.pixels) {
      await page.screenshot({ path: info.outputPath(`${round}-seen.png`) });
      await fresh.screenshot({ path: info.outputPath(`${round}-expected.png`) });
    }
    expect.soft(seen.pixels === expected.pixels, page.url()).toBe(true);
    await fresh.close();
  }
});
