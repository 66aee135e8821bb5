import type { FastifyError, FastifyInstance, FastifyRequest } from "fastify";
import { z } from "zod";
import { HTTP_STATUS } from "../../actions/envelope.js";
import type { StoppedSignIn } from "../../oauth/stopped-sign-ins.js";
import { closuresOf, settleVault } from "../../owner/closures.js";
import { connectedGrant, limitGrant } from "../../owner/grants.js";
import { ownerHistory } from "../../owner/history.js";
import { findWrite, recentRefusals } from "../../owner/writes.js";
import { VaultError } from "../../vault/errors.js";
import type { Facade } from "../facade.js";
import { sendPage } from "../pages/page.js";
import { bodyParams } from "../requests.js";
import { readClientForm } from "./client-form.js";
import { clientPage } from "./pages/client.js";
import { NOTICES, type Place, problemPage, type View } from "./pages/frame.js";
import { overviewPage } from "./pages/overview.js";
import { writePage } from "./pages/timeline.js";
import type { VaultReport } from "./pages/vaults.js";

const WRITES_PER_PAGE = 15;

const overviewQuery = z.object({
  before: z.coerce.number().int().optional().catch(undefined),
  done: z
    .enum(Object.keys(NOTICES) as (keyof typeof NOTICES)[])
    .optional()
    .catch(undefined),
});

export type ServerStatus = View["server"] &
  Pick<Facade, "toolsets"> & { vaults: VaultReport[]; stops: StoppedSignIn[] };

type ById = { Params: { id: string } };

/** The console's pages and buttons. The scope's hooks must have established that the owner is asking. */
export function consoleRoutes(app: FastifyInstance, facade: Facade, placeOf: (request: FastifyRequest) => Place): void {
  const { vaults, audit, ceiling, publicUrl } = facade;
  const { grants: book, settings, stops, now } = facade.oauth;
  const history = ownerHistory(vaults, audit);
  const server = { publicUrl, ceiling, scopes: settings.scopes };
  const viewOf = (request: FastifyRequest) => ({ ...placeOf(request), server, grants: book.list(), now: now() });
  const after = (request: FastifyRequest, done: keyof typeof NOTICES) => `${placeOf(request).base}?done=${done}`;

  app.setErrorHandler<FastifyError>((error, request, reply) => {
    if (!(error instanceof VaultError)) throw error;
    return sendPage(reply, HTTP_STATUS[error.code], problemPage(placeOf(request), error.message));
  });

  app.get("/", async (request, reply) => {
    const { before, done } = overviewQuery.parse(request.query);
    const view = viewOf(request);
    const [reports, closures, writes, refusals] = await Promise.all([
      vaults.report(),
      closuresOf(facade, view.grants),
      history.timeline(WRITES_PER_PAGE + 1, before),
      recentRefusals(audit),
    ]);
    const timeline = { writes: writes.slice(0, WRITES_PER_PAGE), hasOlder: writes.length > WRITES_PER_PAGE, before };
    return sendPage(
      reply,
      200,
      overviewPage(view, { reports, closures, timeline, refusals, stops: stops.list(), done }),
    );
  });

  // For vaultgate doctor.
  app.get("/status", async (): Promise<ServerStatus> => {
    return { ...server, toolsets: facade.toolsets, vaults: await vaults.report(), stops: stops.list() };
  });

  app.get<ById>("/clients/:id", (request, reply) => {
    const view = viewOf(request);
    const grant = connectedGrant(view.grants, request.params.id);
    const edit = { limits: grant.limits, dropScopes: [], spread: true };
    return sendPage(reply, 200, clientPage(view, grant, vaults.within().list, edit));
  });

  app.post<ById>("/clients/:id", async (request, reply) => {
    const view = viewOf(request);
    const grant = connectedGrant(view.grants, request.params.id);
    const served = vaults.within().list;
    const edit = readClientForm(bodyParams(request), grant, served);
    try {
      const reached = await limitGrant(book, grant, edit, vaults.checkLimits);
      return reply.redirect(after(request, reached.length > 1 ? "spread" : "saved"), 303);
    } catch (error) {
      if (!(error instanceof VaultError)) throw error;
      return sendPage(reply, 400, clientPage(view, grant, served, edit, `Nothing was saved. ${error.message}`));
    }
  });

  app.post<ById>("/clients/:id/revoke", (request, reply) => {
    book.revoke([connectedGrant(book.list(), request.params.id)]);
    return reply.redirect(after(request, "revoked"), 303);
  });

  app.get<ById>("/writes/:id", async (request, reply) => {
    const write = await findWrite(vaults, history, request.params.id);
    return sendPage(reply, 200, writePage(viewOf(request), write));
  });

  app.post<ById>("/writes/:id/undo", async (request, reply) => {
    const write = await findWrite(vaults, history, request.params.id);
    const result = await history.undo(write.writeId, { log: request.log });
    if (result.success) return reply.redirect(after(request, "undone"), 303);
    return sendPage(reply, HTTP_STATUS[result.error.code], writePage(viewOf(request), write, result.error.message));
  });

  app.post<ById>("/vaults/:id/settle", async (request, reply) => {
    const left = await settleVault(facade, book.list(), request.params.id);
    return reply.redirect(after(request, left.length > 0 ? "unsettled" : "settled"), 303);
  });
}
