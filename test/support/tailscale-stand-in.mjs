// A stand-in for the `tailscale` command. It keeps its whole machine in the JSON file that STAND_IN_STATE names.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";

const stateFile = process.env.STAND_IN_STATE;
const state = JSON.parse(readFileSync(stateFile, "utf8"));
const key = `${state.name}:443`;
const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    json: { type: "boolean" },
    bg: { type: "boolean" },
    peers: { type: "string" },
    https: { type: "string" },
    "set-path": { type: "string" },
  },
});
const [command, argument] = positionals;

function fail(message) {
  console.error(message);
  process.exit(1);
}

function change(edit) {
  if (state.changeFailure) fail(state.changeFailure);
  if (flags.https !== "443") fail("the stand-in changes port 443 only");
  const config = { Web: {}, AllowFunnel: {}, ...state.config };
  config.Web[key] ??= { Handlers: {} };
  edit(config.Web[key].Handlers, config.AllowFunnel);
  if (Object.keys(config.Web[key].Handlers).length === 0) {
    delete config.Web[key];
    delete config.AllowFunnel[key];
  }
  writeFileSync(stateFile, JSON.stringify({ ...state, config }));
}

async function publish() {
  if (state.approval) {
    console.log("\nFunnel is not enabled on your tailnet.\n\n         https://login.example/f/funnel\n");
    if (state.approval === "exits") return;
    for (let tries = 0; !existsSync(`${stateFile}.approved`); tries++) {
      if (tries === 400) fail("nobody followed the link");
      await sleep(50);
    }
  }
  const path = flags["set-path"] ?? "/";
  change((handlers, allowFunnel) => {
    delete handlers[`${path}/`];
    handlers[path] = { Proxy: argument };
    allowFunnel[key] = true;
  });
  console.log(`Available on the internet:\n\nhttps://${state.name}${path}\n|-- proxy ${argument}`);
}

function remove() {
  change((handlers) => {
    // Like the real command, it removes every mount unless one is named.
    for (const path of flags["set-path"] ? [flags["set-path"]] : Object.keys(handlers)) {
      if (!handlers[path]) fail("error: failed to remove web serve: handler does not exist");
      delete handlers[path];
    }
  });
}

if (state.failure) fail(state.failure);
else if (state.output) console.log(state.output);
else if (command === "status" && flags.json) {
  console.log(JSON.stringify({ BackendState: state.backend, Self: { DNSName: state.name && `${state.name}.` } }));
} else if (command === "serve" && argument === "status" && flags.json) console.log(JSON.stringify(state.config));
else if (command === "funnel" && flags.bg) await publish();
else if (command === "serve" && argument === "off") remove();
else fail(`the stand-in does not know: ${process.argv.slice(2).join(" ")}`);
