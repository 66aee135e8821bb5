import { HOUR } from "../../base/durations.js";
import { randomSecret, sha256 } from "../../base/secrets.js";
import type { AuthorizationServer } from "../../oauth/server.js";

const SESSION_MS = 12 * HOUR;
const MAX_SESSIONS = 100;

/**
 * A browser sends a cookie to every port of a host, so a cookie alone would go to any local program whose page the
 * owner opens. A session therefore has a second half in the address, which is also the cookie's path. Other pages
 * cannot learn it, so they can neither collect the cookie nor forge a form; and an address from the history is not enough.
 */
export interface Session {
  key: string;
  cookie: string;
}

export function createSessions({ settings, now }: AuthorizationServer) {
  const ends = new Map<string, number>();
  // With the secret in it, rotating that ends every session.
  const idOf = ({ key, cookie }: Session) =>
    sha256(JSON.stringify([key, cookie, settings.adminSecret()])).toString("hex");

  return {
    start(): Session {
      const session = { key: randomSecret(), cookie: randomSecret() };
      ends.set(idOf(session), now() + SESSION_MS);
      for (const oldest of [...ends.keys()].slice(0, -MAX_SESSIONS)) ends.delete(oldest);
      return session;
    },
    isOpen: (session: Session): boolean => (ends.get(idOf(session)) ?? 0) > now(),
    end: (session: Session): void => void ends.delete(idOf(session)),
  };
}
