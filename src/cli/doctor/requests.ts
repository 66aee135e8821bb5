import { errorCode, errorMessage } from "../../base/errors.js";
import type { Send } from "../oauth-client.js";
import { Failure } from "./checks.js";

/** Far above any answer of ours. The public URL may lead to anything. */
const MAX_BYTES = 2 * 1024 * 1024;

/** One way to the facade. */
export interface Way {
  /** With no trailing slash. */
  url: string;
  /** Throws a Failure if there is no whole answer in time. */
  send: Send;
  /** What to do if the way does not lead to the facade. */
  fix: string;
}

export interface Patience {
  seconds: number;
  interruption: AbortSignal;
}

export function wayTo(url: string, fix: string, { seconds, interruption }: Patience): Way {
  async function send(target: string, init?: RequestInit): Promise<Response> {
    const timeout = AbortSignal.timeout(seconds * 1000);
    try {
      const signal = AbortSignal.any([timeout, interruption]);
      return await whole(await fetch(target, { ...init, redirect: "manual", signal }));
    } catch (error) {
      if (timeout.aborted) throw new Failure(`${shown(target)} did not answer within ${seconds} seconds.`, fix);
      throw unreachable(new URL(target), (error as Error).cause ?? error, fix);
    }
  }
  return { url, send, fix };
}

async function whole(reply: Response): Promise<Response> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of reply.body ?? []) {
    size += chunk.length;
    if (size > MAX_BYTES) throw new Error("its answer goes on and on");
    chunks.push(chunk);
  }
  return new Response(size > 0 ? Buffer.concat(chunks) : null, reply);
}

function unreachable({ host, hostname }: URL, cause: unknown, fix: string): Failure {
  const code = errorCode(cause) ?? "";
  if (code === "ECONNREFUSED") return new Failure(`Nothing is listening at ${host}.`, fix);
  if (code === "ENOTFOUND" || code === "EAI_AGAIN")
    return new Failure(`The name ${hostname} is not found. A new name can take ten minutes to appear.`, fix);
  if (/CERT|UNABLE_TO_VERIFY/.test(code)) {
    const advice = `Give the proxy a certificate for ${hostname} from a public authority, with its whole chain.`;
    return new Failure(`The certificate at ${host} is not trusted (${code}).`, advice);
  }
  return new Failure(`The connection to ${host} failed (${code || errorMessage(cause)}).`, fix);
}

/** Without its query. */
const shown = (url: string) => url.replace(/\?.*/s, "");

/** For an answer that is not the facade's: says what its status suggests. */
export function unexpected(request: string, { status, headers }: Response, { fix }: Way): Failure {
  const to = headers.get("location");
  if (to !== null) {
    const advice =
      "Take away any login page in front of Vaultgate, and set CHATGPT_FACADE_PUBLIC_URL to the final address.";
    return new Failure(`${shown(request)} is redirected to ${shown(to).slice(0, 200)}.`, advice);
  }
  if (status >= 502 && status <= 504)
    return new Failure(`${shown(request)} gets ${status}: the proxy cannot reach Vaultgate.`, fix);
  if ([401, 403, 405, 406, 415].includes(status)) {
    const advice = "Have the proxy pass every request on, with no login, bot check or filter of its own.";
    return new Failure(`${shown(request)} is refused with ${status} before it reaches Vaultgate.`, advice);
  }
  return new Failure(`${shown(request)} gets ${status}, and not Vaultgate's answer.`, fix);
}

/** Undefined unless the answer is a JSON object. */
export async function jsonOf<Shape = Record<string, unknown>>(reply: Response): Promise<Partial<Shape> | undefined> {
  const body: unknown = await reply.json().catch(() => undefined);
  return typeof body === "object" && body !== null ? body : undefined;
}
