// A stand-in for systemctl, loginctl and launchctl. It runs the command in the unit or property list, once, with no
// environment but HOME and that file's own. Its state is in the JSON file that STAND_IN_STATE names.
import { spawn } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const { STAND_IN_STATE: stateFile, STAND_IN_AS: program, HOME } = process.env;
const state = JSON.parse(readFileSync(stateFile, "utf8"));
const [verb, ...args] = process.argv.slice(2).filter((word) => word !== "--user");
const save = (changes) => writeFileSync(stateFile, JSON.stringify(Object.assign(state, changes)));

function fail(message, status = 1) {
  console.error(message);
  process.exit(status);
}

function isRunning() {
  try {
    process.kill(state.pid, 0);
    const stat = `/proc/${state.pid}/stat`;
    return !existsSync(stat) || !readFileSync(stat, "utf8").includes(") Z ");
  } catch {
    return false;
  }
}

async function stop() {
  if (isRunning()) process.kill(state.pid, "SIGTERM");
  while (isRunning()) await sleep(20);
  save({ pid: undefined });
}

function start({ command: [file, ...rest], environment }) {
  const child = spawn(file, rest, { cwd: "/", env: { HOME, ...environment }, detached: true, stdio: "ignore" });
  child.unref();
  save({ pid: child.pid });
}

/** As systemd does it: specifiers, then quotes and escapes, then variables. An unknown one gives nothing. */
function readUnit(text) {
  const words = (line) =>
    [
      ...line.replace(/%(.)/g, (_, letter) => (letter === "%" ? "%" : "")).matchAll(/(["'])((?:\\.|(?!\1).)*)\1|\S+/g),
    ].map(([bare, , inner]) => (inner ?? bare).replace(/\\(.)/g, "$1"));
  const values = (key) => [...text.matchAll(new RegExp(`^${key}=(.*)$`, "gm"))].flatMap(([, line]) => words(line));
  return {
    command: values("ExecStart").map((word) => word.replace(/\$(\$|\{\w*\})/g, (_, name) => (name === "$" ? "$" : ""))),
    environment: Object.fromEntries(values("Environment").map((word) => word.split(/=(.*)/s))),
  };
}

function readPropertyList(text) {
  const plain = (xml) => xml.replace(/&(lt|gt|amp);/g, (_, name) => ({ lt: "<", gt: ">", amp: "&" })[name]);
  const textsIn = (pattern) => [...pattern.exec(text)[1].matchAll(/<\w+>([^<]*)<\//g)].map(([, xml]) => plain(xml));
  const pairs = textsIn(/EnvironmentVariables<\/key>\s*<dict>(.*?)<\/dict>/s);
  return {
    command: textsIn(/<array>(.*?)<\/array>/s),
    environment: Object.fromEntries(pairs.flatMap((name, at) => (at % 2 ? [] : [[name, pairs[at + 1]]]))),
  };
}

const COMMANDS = {
  "systemctl show": () => console.log(`SubState=${isRunning() ? "running" : state.pid ? "auto-restart" : "dead"}`),
  "systemctl daemon-reload": () => {},
  "systemctl enable": () => save({ enabled: args[0] }),
  "systemctl restart": () => stop().then(() => start(readUnit(readFileSync(state.enabled, "utf8")))),
  "systemctl disable": () => stop().then(() => save({ enabled: undefined })),
  "loginctl enable-linger": () => (state.deniesLinger ? fail("Access denied") : save({ lingers: true })),
  "loginctl show-user": () => console.log(`Linger=${state.lingers ? "yes" : "no"}`),
  "launchctl print": () => {
    if (!state.enabled) fail("Could not find service in domain", 113);
    console.log(
      isRunning() ? `\tstate = running\n\tpid = ${state.pid}` : "\tstate = not running\n\tlast exit code = 1",
    );
  },
  "launchctl enable": () => {},
  "launchctl bootstrap": () => {
    if (state.enabled) fail("Bootstrap failed: 5: Input/output error", 5);
    save({ enabled: args[1] });
    start(readPropertyList(readFileSync(args[1], "utf8")));
  },
  "launchctl bootout": () => stop().then(() => save({ enabled: undefined })),
};

if (state.failure) fail(state.failure);
if (program === "systemctl" && !process.argv.includes("--user")) fail("the stand-in has only a user's services");
await (COMMANDS[`${program} ${verb}`] ?? (() => fail(`the stand-in does not know: ${program} ${verb}`)))();
