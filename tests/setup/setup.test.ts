// tools/setup.sh on a machine with no tools, against a mock of micromamba's releases on loopback.
import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";

const micromamba = `#!/bin/sh
echo micromamba >> "$HOME/calls"
[ -z "$BROKEN" ] || exit 1
while [ "$1" != --prefix ]; do shift; done
mkdir -p "$2/bin"
`;

let home, server, requests, available;

function write(path, text) {
  fs.mkdirSync(dirname(join(home, path)), { recursive: true });
  fs.writeFileSync(join(home, path), text, { mode: 0o755 });
}

const calls = () => fs.readFileSync(join(home, "calls"), "utf8").trim().split("\n");

/** Runs shell commands in the mock checkout, with only the basic programs on PATH. */
function shell(commands, settings = {}) {
  const env = {
    HOME: home,
    PATH: join(home, "bin"),
    TREFOIL_MICROMAMBA_RELEASES: `http://127.0.0.1:${server.address().port}`,
    ...settings,
  };
  const script = `set -euo pipefail; source "${resolve("tools/setup.sh")}"; ${commands}`;
  return new Promise((done) =>
    execFile("/bin/bash", ["-c", script], { cwd: home, env }, (error, stdout, stderr) =>
      done({ failed: error !== null, stdout: stdout.trim(), stderr }),
    ),
  );
}

beforeEach(async () => {
  home = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "trefoil setup ")));
  for (const file of ["tools/environment.yml", "tools/binaryen.yml", "package-lock.json"]) {
    write(file, "first");
  }
  write("bin/npm", '#!/bin/sh\necho npm >> "$HOME/calls"\nmkdir -p node_modules');
  for (const name of ["chmod", "cmp", "cp", "curl", "mkdir", "mv", "rm", "uname"]) {
    const path = execFileSync("/bin/sh", ["-c", `command -v ${name}`], { encoding: "utf8" });
    fs.symlinkSync(path.trim(), join(home, "bin", name));
  }
  requests = [];
  available = true;
  server = createServer(({ url }, response) => {
    requests.push(url);
    if (!available) response.writeHead(404).end();
    else if (url === "/asset") response.end(micromamba);
    else response.writeHead(302, { location: "/asset" }).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
});

afterEach(() => {
  server.close();
  fs.rmSync(home, { recursive: true });
});

test("fetches micromamba, installs everything, and repeats nothing", async () => {
  expect((await shell("set_up")).failed).toBe(false);
  expect(await shell("set_up")).toEqual({ failed: false, stdout: "", stderr: "" });
  expect(requests).toEqual([expect.stringMatching(/^\/micromamba-(linux|osx)-\w+$/), "/asset"]);
  expect(calls()).toEqual(["micromamba", "micromamba", "npm"]);
});

test("installs again only what has changed", async () => {
  await shell("set_up");
  write("package-lock.json", "second");
  await shell("set_up");
  expect(calls().slice(3)).toEqual(["npm"]);
});

test("uses the micromamba on PATH", async () => {
  write("bin/micromamba", micromamba);
  expect((await shell("set_up")).failed).toBe(false);
  expect(requests).toEqual([]);
});

test("Linux on Arm is told why it cannot build, before anything is installed", async () => {
  const onArm = 'uname() { [ "$1" = -s ] && echo Linux || echo aarch64; }; set_up';
  const refusal = { failed: true, stderr: expect.stringContaining("On Arm Linux") };
  expect(await shell(onArm)).toMatchObject(refusal);
  write("bin/micromamba", micromamba);
  expect(await shell(onArm)).toMatchObject(refusal);
  expect(requests).toEqual([]);
});

test("a failed download or install fails the command, and the next run goes on", async () => {
  available = false;
  expect(await shell("set_up")).toMatchObject({
    failed: true,
    stderr: expect.stringContaining("Could not fetch"),
  });
  available = true;
  expect((await shell("set_up", { BROKEN: "yes" })).failed).toBe(true);
  expect((await shell("set_up")).failed).toBe(false);
  expect(calls()).toEqual(["micromamba", "micromamba", "micromamba", "npm"]);
});

const browser = "set_up_browser; /bin/sh -c 'echo $TREFOIL_CHROMIUM'";

test("takes the browser from the setting, else the first on PATH that runs", async () => {
  write("bin/chromium", "#!/bin/sh\nexit 1");
  write("bin/google-chrome", "#!/bin/sh");
  write("mine", "#!/bin/sh");
  expect((await shell(browser)).stdout).toBe(join(home, "bin/google-chrome"));
  const mine = join(home, "mine");
  expect((await shell(browser, { TREFOIL_CHROMIUM: mine })).stdout).toBe(mine);
  expect((await shell(browser, { TREFOIL_CHROMIUM: `${mine}-not` })).failed).toBe(true);
});

test("has Playwright install a browser where there is none, once", async () => {
  write("bin/node", '#!/bin/sh\necho "$HOME/chrome"');
  write("bin/playwright", '#!/bin/sh\necho playwright >> "$HOME/calls"\ncp bin/node chrome');
  const none = `installed_browser() { false; }; ${browser}`;
  expect((await shell(none)).stdout).toBe(join(home, "chrome"));
  expect((await shell(none)).stdout).toBe(join(home, "chrome"));
  expect(calls()).toEqual(["playwright"]);
});
