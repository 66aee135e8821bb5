import { errorCode } from "../../base/errors.js";
import { AppAwayError, PluginError } from "../errors.js";

const NO_CONNECTION = ["ECONNREFUSED", "EHOSTUNREACH", "ENETUNREACH", "ENOTFOUND", "EAI_AGAIN", "EADDRNOTAVAIL"];
const NO_ANSWER = ["UND_ERR_CONNECT_TIMEOUT", "UND_ERR_HEADERS_TIMEOUT", "UND_ERR_BODY_TIMEOUT", "ETIMEDOUT"];

/** The request was sent and no answer came, so Obsidian may have acted on it, or may still. */
export class UnansweredError extends AppAwayError {}

export class TimedOutError extends UnansweredError {
  constructor() {
    super("Obsidian did not answer in time. It may be busy or asleep; try again later.");
  }
}

export function wrongKey(): PluginError {
  return new PluginError(
    "Obsidian's Local REST API plugin refused the API key. The key has changed, or another vault is open on that " +
      "port. The owner can copy the key from the plugin's settings.",
  );
}

export function unexpectedAnswer(status: number): PluginError {
  const what = status >= 300 && status < 400 ? "a redirect, which is never followed" : "something unexpected";
  return new PluginError(
    `The address of Obsidian's Local REST API plugin answered with ${what} (HTTP ${status}). Tell the owner.`,
  );
}

/** Words a network error from its code alone. The error itself is dropped, as it could hold the request's headers. */
export function connectionFault(error: unknown, isHttps: boolean): PluginError {
  if (error instanceof PluginError) return error;
  const code = errorCode(error) ?? "unknown error";
  if (NO_ANSWER.includes(code)) return new TimedOutError();
  if (NO_CONNECTION.includes(code)) {
    const port = isHttps ? "" : ", or the plugin's HTTP port is off, as it is by default";
    return new AppAwayError(
      `Obsidian cannot be reached (${code}): it is closed, or its Local REST API plugin is disabled${port}. ` +
        "Ask the owner to open it.",
    );
  }
  const advice = tlsAdvice(code);
  if (advice) return new PluginError(`No secure connection to Obsidian (${code}). ${advice}`);
  const scheme = isHttps ? "" : " If that is the plugin's HTTPS port, its address has to start with https.";
  return new UnansweredError(`The connection to Obsidian broke off (${code}). Try again later.${scheme}`);
}

function tlsAdvice(code: string): string | undefined {
  if (code === "CERT_HAS_EXPIRED") {
    return "The plugin's certificate has expired. The owner can generate a new one in the plugin's settings.";
  }
  if (/CERT|UNABLE_TO_VERIFY/.test(code)) {
    return "The plugin's certificate is not trusted. The owner can save it and name the file in OBSIDIAN_CERT_PATH.";
  }
  return /^ERR_SSL_|^EPROTO$/.test(code)
    ? "That port does not speak HTTPS. The owner has to check the address."
    : undefined;
}
