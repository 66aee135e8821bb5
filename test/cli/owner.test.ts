import { mkdirSync, readdirSync, readFileSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { READ, WRITE } from "../../src/base/scopes.js";
import { NOTES, openSession, send, startConsole } from "../admin/support.js";
import { callerOf } from "../support/caller.js";
import { vaultgate } from "../support/command.js";
import { ADMIN_SECRET, type FacadeOptions, freePort, planFacade } from "../support/facade.js";
import { signIn } from "../support/oauth.js";
import { temporaryFolder } from "../support/vault.js";

const APP = "https://app.example/callback";

function commandWith(env: Record<string, string>) {
  const run = (...args: string[]) => vaultgate(args, env).ended;
  async function json(...args: string[]) {
    const { code, stdout, stderr } = await run(...args, "--json");
    expect(code, stderr).toBe(0);
    return JSON.parse(stdout);
  }
  return { run, json };
}

/** A facade in this process, and the command in another with the same settings. */
async function setUp(options: FacadeOptions = {}) {
  const facade = await startConsole(options);
  const { vault, stateDir, port } = facade;
  const env = { CHATGPT_FACADE_STORE_PATH: join(stateDir, "oauth.sqlite") };
  return { ...facade, ...commandWith((await planFacade({ vault, stateDir, port, env })).variables) };
}

const failure = (words: string) => ({ code: 1, stdout: "", stderr: expect.stringContaining(words) });

describe("the owner's commands", { timeout: 180_000 }, () => {
  test("grants limits and revokes at once, in a server that is running", async () => {
    const { connectFrom, run, json } = await setUp();
    const [older, client] = [await connectFrom(APP), await connectFrom(APP)];
    const id = client.id.slice(0, 8);
    await json("grants", "limit", id, "--hide", "Private", "--drop-scope", "dangerous-write");
    const alone = await run("grants", "limit", id, "--hide", "Work", "--only");
    expect(alone.stderr).toContain(`${older.id.slice(0, 8)} was left as it is`);
    expect([await client.sees(), await older.sees()]).toEqual([["Note.md"], ["Note.md", "Work/Plan.md"]]);
    expect((await json("grants")).grants).toMatchObject([
      { id: client.id, host: "app.example", scopes: [READ, WRITE], limits: { hidden: ["Private", "Work"] } },
      { id: older.id, scopes: [READ, WRITE], limits: { hidden: ["Private"] }, isWiderThanSibling: true },
    ]);
    await json("grants", "limit", id, "--unhide", "private", "--read", "Private");
    expect(await client.sees()).toEqual(["Private/Diary.md"]);

    expect((await run("grants", "revoke", id)).stderr).toContain("is still connected");
    expect([await client.sees(), (await json("grants", "--all")).grants[0].state]).toEqual([[], "revoked"]);
  });

  test("a mistake changes nothing, and fails with its cause", async () => {
    const { connectFrom, run } = await setUp();
    const { id, sees } = await connectFrom(APP);
    const mistakes = {
      "is in no vault": ["grants", "limit", id, "--hide", "Privat", "--read", "Work"],
      "An option is empty": ["grants", "limit", id, "--read", ""],
      "takes write or dangerous-write": ["grants", "limit", id, "--drop-scope", "read"],
      "No grant has an id": ["grants", "revoke", id, "zzzz"],
      "Give the ids": ["grants", "revoke"],
      "--limit is a whole number": ["audit", "--limit", "0"],
      "No write has an id": ["undo", "zzzz"],
      "Change it there": ["secret", "rotate"],
    };
    for (const [words, args] of Object.entries(mistakes)) expect(await run(...args)).toEqual(failure(words));
    expect(await sees()).toEqual(Object.keys(NOTES));
  });

  test("with the server stopped, audit shows a write, and undo previews it, takes it back and then refuses", async () => {
    const { connectFrom, run, json, vault, stop } = await setUp();
    const { act, overwrite } = await connectFrom(APP);
    const writeId = await overwrite("Note", "New.\n");
    await act("create_note", { filePath: "Note", content: "" });
    await stop();
    const id = writeId.slice(0, 8);
    expect((await json("audit", "--limit", "1")).entries).toMatchObject([{ action: "create_note", error: "conflict" }]);
    expect((await run("audit")).stdout).toMatch(
      new RegExp(`${id} +ok +overwrite_note +Test \\(app.example\\) +Note.md`),
    );
    expect((await run("audit", id)).stdout).toContain("\n-A note.\n+New.\n");
    expect((await run("undo", id, "--dry-run")).stdout).toContain("\n-New.\n+A note.\n");
    expect(vault.read("Note.md")).toBe("New.\n");
    expect([(await json("undo", id)).undone, vault.read("Note.md")]).toEqual([writeId, "A note.\n"]);
    expect(await run("undo", id)).toEqual(failure("already undone"));
  });

  test("control and direction characters never reach the terminal, and survive in JSON", async () => {
    const { connectFrom, run, json, vault } = await setUp({ files: { "A\u202e.md": "" } });
    const { act, overwrite } = await connectFrom(APP);
    const content = "\u001b[2J\u009b31m\u202e\u{e0041}\n";
    const writeId = await overwrite("A\u202e.md", content);
    await act("append_note", { filePath: "B\u001b]0;title\u0007\nrow", content: "x" });
    vault.write("A\u202e.md", "Changed.\n");
    for (const args of [["audit"], ["audit", "--json"], ["audit", writeId], ["undo", writeId]]) {
      const { stdout, stderr } = await run(...args);
      expect(stdout + stderr).toMatch(/^[ -~\n\t]*202e[ -~\n\t]*$/);
    }
    expect((await json("audit", writeId)).diff).toContain(`+${content}`);
  });

  test("vaults explains a closed vault and fails, until it is settled", async () => {
    const { connectFrom, run, json, vault, stop } = await setUp();
    const client = await connectFrom(APP);
    await client.limit({ hidden: "Private" });
    renameSync(vault.at("Private"), vault.at("Archive"));
    mkdirSync(vault.at("Private"));
    expect(await run("vaults")).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("Private has moved to Archive"),
    });
    await json("vaults", "settle", "default");
    expect(await client.sees()).toEqual(["Note.md", "Work/Plan.md"]);
    await stop();
    expect(await json("vaults")).toMatchObject({ server: "not answering", vaults: [{ id: "default", closures: [] }] });
  });

  test("a rotated secret counts at once and ends sessions; clients stay unless they are revoked too", async () => {
    const plan = await planFacade({});
    const { CHATGPT_FACADE_ADMIN_SECRET: _, ...variables } = plan.variables;
    await vaultgate(["serve"], variables).running();
    const { run, json } = commandWith(variables);
    const old = (await run("secret")).stdout.trim();
    const [{ access_token }, session] = [await signIn(plan.url, old), await openSession(plan.url, old)];
    const call = async () =>
      (await send(`${plan.url}/chatgpt/actions/list_notes`, { authorization: `Bearer ${access_token}` }, "{}")).status;

    const { secret, stillConnected } = await json("secret", "rotate");
    const file = join(plan.stateDir, "admin-secret");
    expect([readFileSync(file, "utf8"), statSync(file).mode & 0o777, stillConnected]).toEqual([
      `${secret}\n`,
      0o600,
      1,
    ]);
    const replies = [
      send(session.url, { cookie: session.cookie }),
      openSession(plan.url, old),
      openSession(plan.url, secret),
    ];
    expect([...(await Promise.all(replies)).map(({ status }) => status), await call()]).toEqual([401, 401, 303, 200]);
    await expect(signIn(plan.url, old)).rejects.toThrow("Could not sign in");
    expect([(await json("secret", "rotate", "--revoke")).revoked, await call()]).toEqual([1, 401]);
  });

  test("with no vault set they use the demo vault, whose server prints the console's address", async () => {
    const [stateDir, port] = [temporaryFolder(), await freePort()];
    const env = {
      VAULTGATE_STATE_DIR: stateDir,
      CHATGPT_FACADE_PORT: `${port}`,
      CHATGPT_FACADE_ADMIN_SECRET: ADMIN_SECRET,
    };
    const server = vaultgate(["serve", "--demo"], env);
    await server.running();
    expect(server.output.stdout).toContain(`http://127.0.0.1:${port}/admin\n`);
    const inbox = () => readFileSync(join(stateDir, "demo-vault", "Inbox.md"), "utf8");
    const before = inbox();
    const { data } = await (await callerOf(`http://127.0.0.1:${port}`)).ok("append_note", {
      filePath: "Inbox",
      content: "x",
    });
    expect(await commandWith(env).run("undo", data.writeId)).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("demo vault"),
    });
    expect(inbox()).toBe(before);
  });

  test("in the wrong folder they fail and create nothing", async () => {
    const [home, port] = [temporaryFolder(), await freePort()];
    for (const args of [["grants"], ["audit"], ["undo", "abcd"], ["vaults"], ["secret"], ["secret", "rotate"]])
      expect(await vaultgate(args, { CHATGPT_FACADE_PORT: `${port}` }, home).ended).toEqual(
        failure("Run vaultgate serve first"),
      );
    expect(readdirSync(home)).toEqual([]);
  });

  test("each has help of its own, whatever the settings", async () => {
    const { run } = commandWith({ CHATGPT_FACADE_PORT: "none" });
    for (const name of ["serve", "mcp", "grants", "audit", "undo", "vaults", "secret"])
      expect(await run(name, "--help")).toMatchObject({
        code: 0,
        stdout: expect.stringContaining(`Usage: vaultgate ${name}`),
      });
  });
});
