import cookie from "@fastify/cookie";
import formbody from "@fastify/formbody";
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import { SECOND } from "../../base/durations.js";
import { KNOWN_BROWSER_MS, type SecretRefusal } from "../../oauth/owner.js";
import { repeatedParam } from "../../oauth/params.js";
import type { Facade } from "../facade.js";
import { sendPage } from "../pages/page.js";
import { refusalText, refuseSecret } from "../pages/secret-refusal.js";
import { bearerOf, bodyParams, visitorOf } from "../requests.js";
import { BROWSER_COOKIE, checkOwner } from "./access.js";
import { auditRoute } from "./audit.js";
import { consoleRoutes } from "./console.js";
import { isFromOtherPage, routeDirectRequestsOnly } from "./direct-request.js";
import { signInPage } from "./pages/sign-in.js";
import { createSessions, type Session } from "./sessions.js";

const SESSION_COOKIE = "vaultgate_session";
const PRIVATE = { httpOnly: true, sameSite: "strict" } as const;
const OTHER_PAGE = "That came from another site's page, so nothing was done. Sign in here.";

/** `/admin` and `/audit/recent`. Give it a scope of its own: it hides every route in that from proxies. */
export async function ownerRoutes(app: FastifyInstance, facade: Facade): Promise<void> {
  const { oauth } = facade;
  const home = `${app.prefix}/admin`;
  const signInPath = `${home}/sign-in`;
  const sessions = createSessions(oauth);
  const pathOf = ({ key }: Session) => `${home}/session/${encodeURIComponent(key)}`;

  const askForSecret = (reply: FastifyReply, status: number, problem?: string) =>
    sendPage(reply.header("www-authenticate", "Bearer"), status, signInPage(signInPath, problem));
  const refuse = (reply: FastifyReply, refusal: SecretRefusal) =>
    askForSecret(reply, refuseSecret(reply, refusal, 401), refusalText(refusal));

  routeDirectRequestsOnly(app);
  await app.register(cookie);
  await app.register(formbody);
  app.addHook("onRequest", async (_request, reply) => {
    reply.headers({ "cross-origin-opener-policy": "same-origin", "cross-origin-resource-policy": "same-origin" });
  });
  auditRoute(app, facade);

  app.get("/admin/sign-in", (_request, reply) => reply.redirect(home, 303));
  app.post("/admin/sign-in", (request, reply) => {
    if (isFromOtherPage(request.headers)) return askForSecret(reply, 403, OTHER_PAGE);
    const refusal = checkOwner(oauth, request, repeatedParam(bodyParams(request), "admin_secret")[0] ?? "");
    if (refusal) return refuse(reply, refusal);
    const session = sessions.start();
    const known = { ...PRIVATE, path: signInPath, maxAge: KNOWN_BROWSER_MS / SECOND };
    return reply
      .setCookie(BROWSER_COOKIE, oauth.rememberBrowser(visitorOf(request, BROWSER_COOKIE)), known)
      .setCookie(SESSION_COOKIE, session.cookie, { ...PRIVATE, path: pathOf(session) })
      .redirect(pathOf(session), 303);
  });

  async function withSecret(scope: FastifyInstance): Promise<void> {
    scope.addHook("onRequest", async (request, reply) => {
      const secret = bearerOf(request);
      if (secret === undefined) return askForSecret(reply, 401);
      if (isFromOtherPage(request.headers)) return askForSecret(reply, 403, OTHER_PAGE);
      const refusal = checkOwner(oauth, request, secret);
      return refusal && refuse(reply, refusal);
    });
    consoleRoutes(scope, facade, () => ({ base: home, canSignOut: false }));
  }

  async function withSession(scope: FastifyInstance): Promise<void> {
    scope.addHook("onRequest", async (request, reply) => {
      if (isFromOtherPage(request.headers)) return askForSecret(reply, 403, OTHER_PAGE);
      if (!sessions.isOpen(sessionOf(request)))
        return askForSecret(reply, 401, "This session has ended. Sign in again.");
      return undefined;
    });
    scope.post("/sign-out", (request, reply) => {
      const session = sessionOf(request);
      sessions.end(session);
      return reply.clearCookie(SESSION_COOKIE, { ...PRIVATE, path: pathOf(session) }).redirect(home, 303);
    });
    consoleRoutes(scope, facade, (request) => ({ base: pathOf(sessionOf(request)), canSignOut: true }));
  }

  await app.register(withSecret, { prefix: "/admin" });
  await app.register(withSession, { prefix: "/admin/session/:key" });
}

function sessionOf({ params, cookies }: FastifyRequest): Session {
  return { key: (params as { key: string }).key, cookie: cookies[SESSION_COOKIE] ?? "" };
}
