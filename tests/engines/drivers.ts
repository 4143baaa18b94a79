// The three browser engines behind one interface: open, evaluate, screenshot and close.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { launch } from "puppeteer-core";
import { vi } from "vitest";

const viewport = { width: 1366, height: 768 };

const onPath = (...names) =>
  execFileSync("sh", ["-c", names.map((name) => `command -v ${name}`).join(" || ")])
    .toString()
    .trim();

async function puppet(options) {
  const browser = await launch({ defaultViewport: viewport, ...options });
  const page = await browser.newPage();
  return {
    open: (address) => page.goto(address),
    evaluate: (source) => page.evaluate(source),
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function webkit() {
  const port = await freePort();
  const screen = "-screen 0 1600x1000x24";
  const driver = spawn("xvfb-run", ["-a", "-s", screen, "WebKitWebDriver", `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  const call = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      body: body && JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(value.message);
    return value;
  };
  await vi.waitFor(() => call("GET", "/status"), { timeout: 20_000 });
  const capabilities = { alwaysMatch: { timeouts: { script: 300_000 } } };
  const session = `/session/${(await call("POST", "/session", { capabilities })).sessionId}`;
  await call("POST", `${session}/window/rect`, {
    width: viewport.width,
    height: viewport.height + 38,
  });
  return {
    open: (url) => call("POST", `${session}/url`, { url }),
    evaluate: (source) =>
      call("POST", `${session}/execute/sync`, { script: `return ${source}`, args: [] }),
    screenshot: async () => Buffer.from(await call("GET", `${session}/screenshot`), "base64"),
    close: () => call("DELETE", session).finally(() => process.kill(-driver.pid)),
  };
}

export const engines = {
  chromium: () =>
    puppet({
      executablePath: process.env.TREFOIL_CHROMIUM,
      args: process.getuid?.() === 0 ? ["--no-sandbox"] : [],
    }),
  firefox: () => puppet({ browser: "firefox", executablePath: onPath("firefox", "firefox-esr") }),
  webkit,
};
