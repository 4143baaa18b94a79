// Plays every scene as the page does, with its own data loaders and workers.
import { labs } from "../../web/labs/catalog.ts";
import { runJob } from "../../web/shell/run/sets.ts";
import { fingerprint } from "./fingerprint.ts";

async function playAll() {
  const prints = {};
  for (const entry of labs) {
    const { lab } = await entry.load();
    const play = async ({ id, recipe }) => {
      const { frame, model } = await runJob(lab, { recipe, model: true });
      prints[`${lab.id}/${id}`] = await fingerprint({ frame, model });
    };
    await Promise.all(lab.scenes.map(play));
  }
  return prints;
}

window.fingerprints = playAll().catch(String);
