// Debian's WebKit and Firefox behind the few WebDriver commands that a journey needs. Playwright drives only its own
// builds of them. Debian has no geckodriver, so Firefox gets the commands over Marionette, which it speaks itself.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer, request as forward } from "node:http";
import { type AddressInfo, connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";

export const PROGRAMS = { WebKit: "/usr/bin/WebKitWebDriver", Firefox: "/usr/bin/firefox-esr" };
export type Engine = keyof typeof PROGRAMS;

/** Each command's name in Marionette, and its route in WebDriver. */
const ROUTES = {
  Navigate: "POST url",
  Refresh: "POST refresh",
  SetWindowRect: "POST window/rect",
  ExecuteScript: "POST execute/sync",
  FindElement: "POST element",
  ElementClick: "POST element/:id/click",
  ElementSendKeys: "POST element/:id/value",
  TakeScreenshot: "GET screenshot",
};
type Send = (command: keyof typeof ROUTES, parameters?: Record<string, unknown>) => Promise<unknown>;

const PATIENCE_MS = 30_000;

/** Tries until `attempt` stops throwing. If it never does, its latest error stands. */
export async function eventually<Result>(attempt: () => Result | Promise<Result>): Promise<Result> {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(50)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** Runs in the page before its own script. Keeps what goes wrong where a reload cannot lose it. */
function watchForErrors() {
  sessionStorage.errors ??= "";
  const note = (error: unknown) => (sessionStorage.errors += `${error}\n`);
  addEventListener("error", (event) => note(event.message));
  addEventListener("unhandledrejection", (event) => note(event.reason));
  addEventListener("securitypolicyviolation", (event) => note(`${event.violatedDirective} ${event.blockedURI}`));
}

/** Lets a browser reach `origin` alone. It also adds the watch to scripts, which WebDriver could do only too late. */
function proxyTo(origin: string, refuse: (url?: string) => void) {
  return createServer((request, response) => {
    const { url, method, headers } = request;
    if (!url?.startsWith(`${origin}/`)) {
      refuse(url);
      return response.destroy();
    }
    const isScript = url.endsWith(".js");
    if (isScript) delete headers["accept-encoding"];
    const onward = forward(url, { method, headers, agent: false }, (answer) => {
      if (isScript) delete answer.headers["content-length"];
      response.writeHead(answer.statusCode ?? 502, answer.headers).flushHeaders();
      if (isScript && answer.statusCode === 200) response.write(`(${watchForErrors})();`);
      pipeline(answer, response, () => {});
    });
    request.pipe(onward).on("error", () => response.destroy());
  }).on("connect", (request, socket) => {
    refuse(request.url);
    socket.destroy();
  });
}

export class Browser {
  /** What it asked of other hosts, and was refused. */
  readonly strays: unknown[] = [];
  send: Send = () => assert.fail("the browser has not started");
  private home = mkdtempSync(join(tmpdir(), "hustings-browser-"));
  private cleanUps: (() => unknown)[] = [() => rmSync(this.home, { recursive: true, maxRetries: 10 })];

  async start(engine: Engine, origin: string) {
    const proxy = proxyTo(origin, (url) => this.strays.push(url));
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    this.cleanUps.push(() => proxy.close());
    const { port } = proxy.address() as AddressInfo;
    this.send = await (engine === "WebKit" ? this.startWebKit(port) : this.startFirefox(port));
  }

  async close() {
    for (const cleanUp of this.cleanUps.reverse()) await cleanUp();
  }

  /** Runs `script` in the page, where it can use nothing from around it. */
  run<Args extends unknown[], Result>(script: (...args: Args) => Result, ...args: Args) {
    return this.send("ExecuteScript", { script: `return (${script})(...arguments)`, args }) as Promise<Result>;
  }

  /** The page's uncaught errors, and breaches of its content security policy, one to a line. */
  errors() {
    return this.run(() => sessionStorage.getItem("errors"));
  }

  private launch(program: string, flags: string[], env: Record<string, string> = {}) {
    const child = spawn(program, flags, {
      env: { PATH: process.env.PATH, HOME: this.home, LANG: "C.UTF-8", ...env },
      stdio: ["ignore", "pipe", "ignore"],
    });
    child.stdout.resume();
    this.cleanUps.push(() => child.kill() && once(child, "exit"));
    return child;
  }

  private async startWebKit(proxyPort: number): Promise<Send> {
    const [display] = await once(
      this.launch("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x1000x24"]).stdout,
      "data",
    );
    // The driver cannot choose a port and tell which.
    const spare = createServer().listen(0, "127.0.0.1");
    await once(spare, "listening");
    const { port } = spare.address() as AddressInfo;
    await once(spare.close(), "close");
    this.launch(PROGRAMS.WebKit, [`--port=${port}`], { DISPLAY: `:${Number(display)}`, NO_AT_BRIDGE: "1" });

    const call = async (method: string, path: string, body?: object) => {
      const response = await fetch(`http://127.0.0.1:${port}/${path}`, {
        method,
        body: JSON.stringify(body),
        signal: AbortSignal.timeout(PATIENCE_MS),
      });
      const { value } = await response.json();
      assert.ok(response.ok, `${path}: ${value?.error}: ${value?.message}`);
      return value;
    };
    await eventually(() => call("GET", "status"));
    const address = `127.0.0.1:${proxyPort}`;
    const alwaysMatch = { proxy: { proxyType: "manual", httpProxy: address, sslProxy: address } };
    const { sessionId } = await call("POST", "session", { capabilities: { alwaysMatch } });
    this.cleanUps.push(() => call("DELETE", `session/${sessionId}`).catch(() => {}));
    return (command, { id, ...body } = {}) => {
      const [method = "", path] = ROUTES[command].replace(":id", String(id)).split(" ");
      return call(method, `session/${sessionId}/${path}`, method === "POST" ? body : undefined);
    };
  }

  private async startFirefox(proxyPort: number): Promise<Send> {
    const preferences = {
      "marionette.port": 0,
      "network.proxy.type": 1,
      "network.proxy.http": "127.0.0.1",
      "network.proxy.http_port": proxyPort,
      "network.proxy.ssl": "127.0.0.1",
      "network.proxy.ssl_port": proxyPort,
      "network.proxy.allow_hijacking_localhost": true,
      "network.proxy.allow_bypass": false,
      "network.proxy.failover_direct": false,
      "network.dns.disabled": true,
      // Marionette turns most background requests off. These are the rest.
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
      "media.gmp-manager.updateEnabled": false,
      "services.settings.server": "data:,#remote-settings-dummy/v1",
    };
    const lines = Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`);
    writeFileSync(join(this.home, "user.js"), lines.join("\n"));
    this.launch(PROGRAMS.Firefox, ["--headless", "--marionette", "--profile", this.home], {
      MOZ_REMOTE_SETTINGS_DEVTOOLS: "1",
    });
    const port = await eventually(() => Number(readFileSync(join(this.home, "MarionetteActivePort"))) || assert.fail());
    const socket = connect(port, "127.0.0.1");
    socket.setTimeout(2 * PATIENCE_MS, () => socket.destroy(new Error("Firefox stopped answering")));
    this.cleanUps.push(() => socket.destroy());

    // A message is its length in bytes, a colon, and JSON. Commands go one at a time, so the next one is the answer.
    const chunks = socket[Symbol.asyncIterator]();
    const receive = async () => {
      for (let bytes = Buffer.alloc(0); ; ) {
        bytes = Buffer.concat([bytes, (await chunks.next()).value ?? assert.fail("Firefox closed the connection")]);
        const body = bytes.subarray(bytes.indexOf(":") + 1);
        if (body.length === Number.parseInt(bytes.toString("ascii", 0, 12), 10)) return JSON.parse(String(body));
      }
    };
    const call = async (command: string, parameters = {}) => {
      const message = JSON.stringify([0, 0, `WebDriver:${command}`, parameters]);
      socket.write(`${Buffer.byteLength(message)}:${message}`);
      const [, , error, result] = await receive();
      assert.ok(!error, `${command}: ${error?.error}: ${error?.message}`);
      return result?.value;
    };
    await receive();
    await call("NewSession");
    return call;
  }
}
