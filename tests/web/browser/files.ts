import { readFileSync } from "node:fs";
import { button, expect, settled, stage } from "./page.ts";

export const dialog = (page) => page.getByRole("dialog");
export const title = (page) => stage(page).getByRole("heading", { level: 1 });

/** Drops files, given as { name: contents }, on the page. */
export async function drop(page, files) {
  const entries = Object.entries(files).map(([name, contents]) => [
    name,
    [...Buffer.from(contents)],
  ]);
  await page.evaluate((all) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of all)
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(
      new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
    );
  }, entries);
}

export async function accept(page, name = "Use this data") {
  await button(page, name).click();
  await expect(dialog(page)).toBeHidden();
  await settled(page);
}

export async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path());
}

export async function exported(page, name) {
  await button(page, "Export").click();
  const file = await saved(page, name);
  await button(page, "Close").click();
  return file;
}
