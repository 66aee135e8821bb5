import { execFile } from "node:child_process";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { z } from "zod";
import { errorCode, errorMessage, SetupError } from "../../base/errors.js";

/** The macOS app does not put its command on the PATH. */
export const MACOS_APP = "/Applications/Tailscale.app/Contents/MacOS/Tailscale";

/** Funnel offers two more ports, but Claude connects to this one only. */
export const HTTPS_PORT = 443;

/** Only for questions. A change may wait for the owner to allow Funnel in a browser. */
const ANSWER_TIMEOUT_MS = 10_000;

const statusSchema = z.object({ BackendState: z.string(), Self: z.object({ DNSName: z.string() }).nullish() });

// Tailscale's ipn.ServeConfig. `TCP` is keyed by port, and `Web` and `AllowFunnel` by "name:port".
const handlerSchema = z.object({ Proxy: z.string().optional() });
const sessionSchema = z.object({
  TCP: z.record(z.string(), z.object({ TCPForward: z.string().optional() })).optional(),
  Web: z.record(z.string(), z.object({ Handlers: z.record(z.string(), handlerSchema).nullish() })).optional(),
  AllowFunnel: z.record(z.string(), z.boolean()).optional(),
});
const serveConfigSchema = sessionSchema
  .extend({ Foreground: z.record(z.string(), sessionSchema).optional() })
  .nullable();

type Session = z.output<typeof sessionSchema>;

export interface Mount {
  path: string;
  /** The URL that requests are passed to. A mount that serves files or text has none. */
  target?: string;
}

/** What this machine serves on the HTTPS port. Funnel is switched for the whole port, not for each mount. */
export interface Site {
  mounts: Mount[];
  isPublic: boolean;
  /** A `tailscale serve` or `tailscale funnel` without `--bg` holds the port. */
  isHeldInForeground: boolean;
  /** On every port, in the foreground too. */
  routes: Route[];
}

/** One way in from the tailnet, or from the internet. */
export interface Route extends Mount {
  url: string;
  port: number;
  isPublic: boolean;
  /** Bytes are passed on as they come, with no forwarding header. */
  isRawTcp: boolean;
}

export class TailscaleMissingError extends SetupError {}

/** This machine's name in its tailnet, such as `laptop.example.ts.net`. */
export async function readNodeName(): Promise<string> {
  const status = await readJson(["status", "--json", "--peers=false"], statusSchema);
  if (status.BackendState !== "Running") {
    const state = status.BackendState === "NeedsLogin" ? "logged out" : `not connected (${status.BackendState})`;
    throw new SetupError(`Tailscale is ${state}. Run "tailscale up", then try again.`);
  }
  const name = status.Self?.DNSName.replace(/\.$/, "");
  if (!name) throw new SetupError("This machine has no Tailscale name. Turn on MagicDNS in Tailscale's admin console.");
  return name;
}

export async function readSite(nodeName: string): Promise<Site> {
  const config = await readJson(["serve", "status", "--json"], serveConfigSchema);
  const key = `${nodeName}:${HTTPS_PORT}`;
  const foreground = Object.values(config?.Foreground ?? {});
  return {
    mounts: mountsAt(config ?? {}, key),
    isPublic: config?.AllowFunnel?.[key] === true,
    isHeldInForeground: foreground.some((session) => session.TCP?.[HTTPS_PORT]),
    routes: [config ?? {}, ...foreground].flatMap((session) => routesOf(session, nodeName)),
  };
}

function mountsAt({ Web }: Session, key: string): Mount[] {
  return Object.entries(Web?.[key]?.Handlers ?? {}).map(([path, { Proxy: target }]) => ({ path, target }));
}

function routesOf(session: Session, nodeName: string): Route[] {
  const reach = (port: string) => ({ port: +port, isPublic: session.AllowFunnel?.[`${nodeName}:${port}`] === true });
  const web = Object.keys(session.Web ?? {}).flatMap((key) => {
    const [name, port = ""] = key.split(":");
    if (name !== nodeName) return [];
    const { origin } = new URL(`https://${key}`);
    return mountsAt(session, key).map((mount) => ({
      ...mount,
      ...reach(port),
      url: origin + mount.path,
      isRawTcp: false,
    }));
  });
  const raw = Object.entries(session.TCP ?? {}).flatMap(([port, { TCPForward: to }]) =>
    to ? [{ path: "/", target: `http://${to}`, ...reach(port), url: `tcp://${nodeName}:${port}`, isRawTcp: true }] : [],
  );
  return [...web, ...raw];
}

/** For the owner to run. It takes away this route alone. */
export function removalCommand({ port, path, isRawTcp }: Route): string {
  return `tailscale serve ${isRawTcp ? `--tcp=${port}` : `--https=${port} --set-path=${path}`} off`;
}

/** Where the tailnet does not allow Funnel yet, Tailscale prints a link, then either waits or exits with success. */
export async function publishMount(mount: Required<Mount>, onLink: (link: string) => void): Promise<void> {
  await run(["funnel", "--bg", `--https=${HTTPS_PORT}`, `--set-path=${mount.path}`, mount.target], {
    onLine: (line) => /^https:\/\/\S+$/.test(line.trim()) && onLink(line.trim()),
  });
}

export async function removeMount(mount: Mount): Promise<void> {
  // Without --set-path, even for "/", every mount would go. `funnel … off` fails once a tailnet withdraws Funnel.
  await run(["serve", `--https=${HTTPS_PORT}`, `--set-path=${mount.path}`, "off"]);
}

async function readJson<T>(args: string[], schema: z.ZodType<T>): Promise<T> {
  const output = await run(args, { timeout: ANSWER_TIMEOUT_MS });
  try {
    return schema.parse(JSON.parse(output));
  } catch (cause) {
    throw new SetupError(`Cannot read the answer to "tailscale ${args.join(" ")}". Update Tailscale.`, { cause });
  }
}

interface RunOptions {
  timeout?: number;
  onLine?(line: string): void;
}

async function run(args: string[], { timeout, onLine }: RunOptions = {}): Promise<string> {
  // Without this variable the macOS app may open its window instead of acting as a command.
  const env = { ...process.env, TAILSCALE_BE_CLI: "1" };
  for (const command of ["tailscale", MACOS_APP]) {
    try {
      const running = promisify(execFile)(command, args, { env, timeout });
      if (onLine && running.child.stdout) createInterface(running.child.stdout).on("line", onLine);
      return (await running).stdout;
    } catch (error) {
      if (errorCode(error) !== "ENOENT") throw new SetupError(explainFailure(error), { cause: error });
    }
  }
  throw new TailscaleMissingError(
    "Tailscale is not installed. Get it from https://tailscale.com/download, then try again.",
  );
}

function explainFailure(error: unknown): string {
  if ((error as { killed?: boolean }).killed) return "Tailscale does not answer. Restart it, then try again.";
  const report = (error as { stderr?: string }).stderr?.trim() || errorMessage(error);
  if (/access denied/i.test(report)) {
    return 'Tailscale needs operator rights for this. Run "sudo tailscale set --operator=$USER" once, then try again.';
  }
  if (/failed to connect to local/i.test(report)) return "Tailscale is not running. Start it, then try again.";
  return `Tailscale failed: ${report.replace(/\s+/g, " ")}`;
}
