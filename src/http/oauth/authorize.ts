import { type ParsedUrlQueryInput, parse as parseQuery, stringify as stringifyQuery } from "node:querystring";
import cookie from "@fastify/cookie";
import type { FastifyError, FastifyInstance, FastifyReply } from "fastify";
import { SECOND } from "../../base/durations.js";
import { attemptOf, type ConsentStep } from "../../oauth/consent.js";
import { KNOWN_BROWSER_MS } from "../../oauth/owner.js";
import { repeatedParam, requiredParam } from "../../oauth/params.js";
import type { AuthorizationServer } from "../../oauth/server.js";
import { sendPage } from "../pages/page.js";
import { refuseSecret } from "../pages/secret-refusal.js";
import { bodyParams, visitorOf } from "../requests.js";
import { consentPage, DENIED_PAGE, problemPage } from "./consent-page.js";
import { BODY_LIMIT, describeFailure } from "./failures.js";

const BROWSER_COOKIE = "vaultgate_browser";

export async function authorizeRoutes(app: FastifyInstance, oauth: AuthorizationServer): Promise<void> {
  const { settings, consent } = oauth;
  const endpoint = new URL(`${settings.publicUrl}/authorize`);
  await app.register(cookie);

  app.setErrorHandler<FastifyError>((error, request, reply) => {
    const { status, message } = describeFailure(error, request);
    return sendPage(reply, status, problemPage(message));
  });

  function answer(reply: FastifyReply, step: ConsentStep, query: string): FastifyReply {
    if (step.next === "denied") return sendPage(reply, 200, DENIED_PAGE);
    if (step.next === "ask") {
      const { refusal } = step;
      const status = refusal ? refuseSecret(reply, refusal, 403) : 200;
      return sendPage(reply, status, consentPage(step, { endpoint, query, scopes: settings.scopes }));
    }
    if (step.browserToken)
      reply.setCookie(BROWSER_COOKIE, step.browserToken, {
        path: endpoint.pathname,
        maxAge: KNOWN_BROWSER_MS / SECOND,
        httpOnly: true,
        sameSite: "strict",
        secure: endpoint.protocol === "https:",
      });
    // 307 would have the browser post the secret on to the client.
    return reply.redirect(step.location, 303);
  }

  app.get<{ Querystring: ParsedUrlQueryInput }>("/authorize", async (request, reply) =>
    answer(
      reply,
      await consent.begin(request.query, visitorOf(request, BROWSER_COOKIE)),
      stringifyQuery(request.query),
    ),
  );

  app.post("/authorize", { bodyLimit: BODY_LIMIT }, async (request, reply) => {
    const { origin } = request.headers;
    const [form, visitor] = [bodyParams(request), visitorOf(request, BROWSER_COOKIE)];
    // Another site cannot know the secret, but it could use up the owner's tries from the owner's own browser.
    if ((origin ?? endpoint.origin) !== endpoint.origin) {
      const refusal = `This form works only on ${endpoint.origin}.`;
      const attempt = attemptOf(parseQuery(repeatedParam(form, "request")[0] ?? ""), visitor);
      oauth.stops.stopped(attempt, { step: "consent", code: "other_origin", refusal });
      return sendPage(reply, 403, problemPage(refusal));
    }
    const query = requiredParam(form, "request");
    return answer(reply, await consent.decide(parseQuery(query), form, visitor, origin !== undefined), query);
  });
}
