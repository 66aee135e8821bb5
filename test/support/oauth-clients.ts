// The metadata documents of real clients, reduced to the fields that they are known to publish.
const CODE_FLOW = {
  grant_types: ["authorization_code", "refresh_token"],
  response_types: ["code"],
  token_endpoint_auth_method: "none",
};
const LOOPBACK = ["http://localhost/callback", "http://127.0.0.1/callback"];

export const CHATGPT = {
  ...CODE_FLOW,
  client_id: "https://chatgpt.com/oauth/client.json",
  client_name: "ChatGPT",
  redirect_uris: ["https://chatgpt.com/connector_platform_oauth_redirect"],
  token_endpoint_auth_method: "private_key_jwt",
  token_endpoint_auth_methods_supported: ["none", "private_key_jwt"],
  token_endpoint_auth_signing_alg: "RS256",
  jwks_uri: "https://chatgpt.com/oauth/jwks.json",
};

export const CLAUDE = {
  ...CODE_FLOW,
  client_id: "https://claude.ai/oauth/mcp-oauth-client-metadata",
  client_name: "Claude",
  redirect_uris: ["https://claude.ai/api/mcp/auth_callback"],
  grant_types: [...CODE_FLOW.grant_types, "urn:ietf:params:oauth:grant-type:jwt-bearer"],
};

export const CLAUDE_CODE = {
  ...CODE_FLOW,
  client_id: "https://claude.ai/oauth/claude-code-client-metadata",
  client_name: "Claude Code",
  redirect_uris: LOOPBACK,
};

export const CODEX = {
  ...CODE_FLOW,
  client_id: "https://chatgpt.com/oauth/codex/client.json",
  client_name: "Codex",
  redirect_uris: LOOPBACK,
};

export const VS_CODE = {
  ...CODE_FLOW,
  client_id: "https://vscode.dev/oauth/client-metadata.json",
  client_name: "Visual Studio Code",
  redirect_uris: ["http://127.0.0.1:33418/", "https://vscode.dev/redirect"],
  grant_types: [...CODE_FLOW.grant_types, "urn:ietf:params:oauth:grant-type:device_code"],
};

export const CLIENT_DOCUMENTS = [CHATGPT, CLAUDE, CLAUDE_CODE, CODEX, VS_CODE];
