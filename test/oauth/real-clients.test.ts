import * as current from "@modelcontextprotocol/client";
import { type OAuthClientProvider, UnauthorizedError } from "@modelcontextprotocol/sdk/client/auth.js";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import * as oauth from "oauth4webapi";
import { describe, expect, onTestFinished, test } from "vitest";
import { HOUR } from "../../src/base/durations.js";
import { READ, WRITE } from "../../src/base/scopes.js";
import { login } from "../../src/cli/login.js";
import { ADMIN_SECRET, freePort } from "../support/facade.js";
import { REDIRECT_URI, submitConsent } from "../support/oauth.js";
import { CLAUDE_CODE } from "../support/oauth-clients.js";
import { startOAuth } from "../support/oauth-facade.js";
import { startProxy } from "../support/proxy.js";

/** The proxy strips `/obsidian`. The well-known mounts repeat their path in the target, which preserves it. */
async function behindProxy(wellKnown: string[]) {
  const port = await freePort();
  const target = `http://127.0.0.1:${port}`;
  const paths = wellKnown.map((name) => `/.well-known/${name}/obsidian`);
  const proxy = await startProxy({
    "/obsidian": target,
    ...Object.fromEntries(paths.map((path) => [path, target + path])),
  });
  return startOAuth({ port, env: { CHATGPT_FACADE_PUBLIC_URL: `${proxy}/obsidian` } });
}

const PLACES = {
  "at the root": () => startOAuth(),
  "under a prefix": () => startOAuth({ prefix: "/obsidian" }),
  "behind a proxy that strips the prefix": () =>
    behindProxy(["oauth-protected-resource", "oauth-authorization-server"]),
  "behind one that passes on nothing outside the prefix": () => behindProxy([]),
};

/** All that the owner does. */
async function approve(page: URL): Promise<URL> {
  const reply = await submitConsent(page, { admin_secret: ADMIN_SECRET, scope: WRITE });
  return new URL(reply.headers.get("location") ?? "");
}

/** Only keeps what the client hands it; the client does the protocol. */
function memoryProvider(clientMetadataUrl?: string) {
  type Kept<Name extends "tokens" | "clientInformation" | "discoveryState"> = Awaited<
    ReturnType<NonNullable<OAuthClientProvider[Name]>>
  >;
  const kept = { verifier: "", callbacks: [] as URL[] } as {
    verifier: string;
    callbacks: URL[];
    tokens: Kept<"tokens">;
    client: Kept<"clientInformation">;
    discovery: Kept<"discoveryState">;
  };
  const provider: OAuthClientProvider = {
    redirectUrl: REDIRECT_URI,
    clientMetadataUrl,
    clientMetadata: { client_name: "Test", redirect_uris: [REDIRECT_URI] },
    clientInformation: () => kept.client,
    saveClientInformation: (client) => void Object.assign(kept, { client }),
    tokens: () => kept.tokens,
    saveTokens: (tokens) => void Object.assign(kept, { tokens }),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier) => void Object.assign(kept, { verifier }),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: (discovery) => void Object.assign(kept, { discovery }),
    redirectToAuthorization: async (page) => void kept.callbacks.push(await approve(page)),
  };
  return { provider, kept };
}

const INFO = { name: "test", version: "0" };
const MCP_CLIENTS = {
  async current(url: URL, { provider, kept }: ReturnType<typeof memoryProvider>) {
    const authProvider = provider as current.OAuthClientProvider;
    const transport = () => new current.StreamableHTTPClientTransport(url, { authProvider });
    const make = () => new current.Client(INFO, { versionNegotiation: { mode: { pin: "2026-07-28" } } });
    const first = transport();
    await expect(make().connect(first)).rejects.toThrow(current.UnauthorizedError);
    await first.finishAuth(new URLSearchParams(kept.callbacks[0]?.search));
    const client = make();
    await client.connect(transport());
    return client;
  },
  async older(url: URL, { provider: authProvider, kept }: ReturnType<typeof memoryProvider>) {
    const transport = () => new StreamableHTTPClientTransport(url, { authProvider });
    const first = transport();
    await expect(new Client(INFO).connect(first)).rejects.toThrow(UnauthorizedError);
    await first.finishAuth(kept.callbacks[0]?.searchParams.get("code") ?? "");
    const client = new Client(INFO);
    await client.connect(transport());
    return client;
  },
};

describe.each(Object.entries(PLACES))("%s", (_, start) => {
  describe.each(Object.entries(MCP_CLIENTS))("the %s MCP client", (_, connect) => {
    test.each([
      ["registration", undefined],
      ["a metadata document", CLAUDE_CODE.client_id],
    ])("signs in by %s, reads, and refreshes by itself to write", async (_, documentUrl) => {
      const facade = await start();
      const memory = memoryProvider(documentUrl);
      const client = await connect(new URL(`${facade.url}/mcp`), memory);
      onTestFinished(() => client.close());
      expect(facade.fetched).toEqual(documentUrl ? [documentUrl] : []);

      const read = await client.callTool({ name: "fetch", arguments: { id: "Note.md" } });
      expect(read.structuredContent).toMatchObject({ success: true, text: "A note.\n" });
      facade.advance(HOUR);
      await client.callTool({ name: "create_note", arguments: { filePath: "New.md", content: "Written.\n" } });
      expect([facade.vault.read("New.md"), memory.kept.callbacks.length]).toEqual(["Written.\n", 1]);
    });
  });

  test("oauth4webapi goes from the first challenge to revocation", async () => {
    const { url } = await start();
    const http = { [oauth.allowInsecureRequests]: true };
    const resource = new URL(`${url}/mcp`);
    const pointer = /resource_metadata="([^"]+)"/.exec((await fetch(resource)).headers.get("www-authenticate") ?? "");
    const described = await oauth.processResourceDiscoveryResponse(resource, await fetch(pointer?.[1] ?? ""));
    const issuer = new URL(described.authorization_servers?.[0] ?? "");
    const server = await oauth.processDiscoveryResponse(issuer, await oauth.discoveryRequest(issuer, http));
    const client = await oauth.processDynamicClientRegistrationResponse(
      await oauth.dynamicClientRegistrationRequest(server, { redirect_uris: [REDIRECT_URI] }, http),
    );
    const secret = oauth.ClientSecretBasic(`${client.client_secret}`);

    const verifier = oauth.generateRandomCodeVerifier();
    const query = new URLSearchParams({
      response_type: "code",
      client_id: client.client_id,
      resource: described.resource,
      code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
      code_challenge_method: "S256",
    });
    const outcome = oauth.validateAuthResponse(
      server,
      client,
      await approve(new URL(`${server.authorization_endpoint}?${query}`)),
    );
    const first = await oauth.processAuthorizationCodeResponse(
      server,
      client,
      await oauth.authorizationCodeGrantRequest(server, client, secret, outcome, REDIRECT_URI, verifier, http),
    );
    const {
      access_token,
      refresh_token = "",
      scope,
    } = await oauth.processRefreshTokenResponse(
      server,
      client,
      await oauth.refreshTokenGrantRequest(server, client, secret, first.refresh_token ?? "", http),
    );
    const call = () =>
      oauth.protectedResourceRequest(
        access_token,
        "POST",
        new URL(`${url}/chatgpt/actions/latest_note`),
        new Headers({ "content-type": "application/json" }),
        "{}",
        http,
      );
    expect([scope, (await call()).status]).toEqual([`${READ} ${WRITE}`, 200]);

    await oauth.processRevocationResponse(await oauth.revocationRequest(server, client, secret, refresh_token, http));
    await expect(call()).rejects.toMatchObject({
      cause: [{ scheme: "bearer", parameters: { error: "invalid_token" } }],
    });
  });

  test("login gets a token unaided", async () => {
    const facade = await start();
    const access_token = await login({
      url: facade.url,
      owner: { localUrl: facade.origin, adminSecret: ADMIN_SECRET },
      tell() {},
    });
    expect(await facade.statusOf({ access_token })).toBe(200);
  });
});
