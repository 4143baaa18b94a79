import { spawnSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

/** A folder outside the checkout, which goes when the file's tests are done. */
export function outside() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "trefoil package ")));
  afterAll(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Runs a program and returns what it prints. If it fails, the error holds all of its output. */
export function call(cwd, program, ...options) {
  const { status, stdout, stderr, error } = spawnSync(program, options, { cwd, encoding: "utf8" });
  if (status !== 0) throw error ?? new Error(stdout + stderr);
  return stdout;
}
