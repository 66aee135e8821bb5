import { ProtocolError, ProtocolErrorCode, type Server } from "@modelcontextprotocol/server";
import type { Prompt } from "../actions/offers.js";
import { CONTENT_BUDGET } from "../actions/paging.js";

export function servePrompts(server: Server, prompts: Prompt[]): void {
  server.registerCapabilities({ prompts: {} });

  server.setRequestHandler("prompts/list", () => ({
    prompts: prompts.map(({ scope: _scope, text: _text, ...listed }) => listed),
  }));

  server.setRequestHandler("prompts/get", ({ params }) => {
    const prompt = prompts.find(({ name }) => name === params.name);
    if (!prompt) refuse(`No such prompt. The prompts are: ${prompts.map(({ name }) => name).join(", ")}.`);
    const text = prompt.text(argumentsFor(prompt, params.arguments ?? {}));
    if (JSON.stringify(text).length > CONTENT_BUDGET)
      refuse("The arguments are too long. Name a note that holds them.");
    return { description: prompt.description, messages: [{ role: "user", content: { type: "text", text } }] };
  });
}

function argumentsFor(prompt: Prompt, sent: Record<string, string>): Record<string, string> {
  // A client's form sends the fields that were left blank too.
  const given = Object.fromEntries(Object.entries(sent).filter(([, value]) => value.trim() !== ""));
  const names = prompt.arguments.map(({ name }) => name);
  if (Object.keys(given).some((name) => !names.includes(name))) {
    refuse(`Unknown argument. ${prompt.name} takes ${names.join(", ") || "none"}.`);
  }
  const missing = prompt.arguments.find(({ name, required }) => required && given[name] === undefined);
  if (missing) refuse(`${missing.name} is required.`);
  return given;
}

function refuse(message: string): never {
  throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
}
