import type { Caller } from "../../base/scopes.js";
import { isSameSecret } from "../../base/secrets.js";
import { sendProblem } from "../problem.js";
import type { Gate } from "../protected.js";
import { bearerOf } from "../requests.js";

/** Admits whoever has the key, as `caller`. The query is for clients that can be given nothing but a URL. */
export function keyGate(key: string, caller: Caller): Gate {
  return {
    identify(request, reply) {
      const offered = [bearerOf(request), (request.query as { api_key?: unknown }).api_key];
      if (offered.some((given) => typeof given === "string" && isSameSecret(given, key))) return caller;
      const message = "Send the value of MCP_AUTH_KEY in an Authorization: Bearer header, or as ?api_key=.";
      sendProblem(reply.header("www-authenticate", "Bearer"), 401, "unauthorized", message);
      return undefined;
    },
  };
}
