// Installed browsers, kept off the network, and a server on the loopback address for them to talk to.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { json } from "node:stream/consumers";
import { chromium } from "playwright-core";

function findProgram(setting: string, names: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
  const path = process.env[setting] || onPath;
  if (!path) throw new Error(`install ${names[0]}, or set ${setting} to its path`);
  return path;
}

export function launchChromium() {
  return chromium.launch({
    executablePath: findProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
    args: ["--enable-unsafe-swiftshader", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
}

const FIREFOX_PREFERENCES = {
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "browser.shell.checkDefaultBrowser": false,
  "browser.aboutwelcome.enabled": false,
  "browser.startup.homepage_override.mstone": "ignore",
  "dom.max_script_run_time": 0,
};

/** Playwright cannot drive a stock Firefox, so this only opens the page, and closes it once `outcome` settles. */
export async function inFirefox<Outcome>(url: string, outcome: Promise<Outcome>): Promise<Outcome> {
  const program = findProgram("FIREFOX", ["firefox-esr", "firefox"]);
  const profile = mkdtempSync(join(tmpdir(), "thud2d-firefox-"));
  const lines = Object.entries(FIREFOX_PREFERENCES).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`);
  writeFileSync(join(profile, "user.js"), lines.join(""));
  const firefox = spawn(program, ["--headless", "--no-remote", "--profile", profile, url], {
    stdio: "ignore",
    timeout: 100_000,
  });
  const exited = once(firefox, "exit");
  try {
    return await Promise.race([outcome, exited.then(() => Promise.reject(new Error("Firefox ended with no report")))]);
  } finally {
    firefox.kill();
    await exited;
    rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  }
}

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** Serves these files, by path. `report` is the first JSON that a page posts. */
export async function serve(files: Record<string, string | Uint8Array>) {
  const server = createServer(async (request, response) => {
    const path = request.url.slice(1);
    if (request.method === "POST") server.emit("report", await json(request));
    else if (!Object.hasOwn(files, path)) response.statusCode = 404;
    else response.setHeader("content-type", TYPES[extname(path)] ?? "application/json").write(files[path]);
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    report: once(server, "report").then(([report]) => report),
    close: () => server.close().closeAllConnections(),
  };
}
