import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { Redis } from "ioredis";
import { runBatch } from "thud2d/batch";
import { expect, onTestFinished, test } from "vitest";
import { collect, direct, PILE, pileJob, VALUES } from "../batch/support.js";
import { parseLines, until, workspace } from "../cli/support.js";

const PASSWORD = "open-sesame";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A Redis server of this test's own, on loopback. */
async function fleet() {
  const space = workspace();
  const port = await freePort();
  const queue = `redis://:${PASSWORD}@127.0.0.1:${port}`;
  async function startRedis() {
    const settings = ["--bind", "127.0.0.1", "--port", String(port), "--save", "", "--requirepass", PASSWORD];
    const server = spawn("redis-server", settings, { cwd: space.folder });
    onTestFinished(() => void server.kill("SIGKILL"));
    await new Promise((resolve, reject) => {
      server.stdout.on("data", (data) => String(data).includes("Ready to accept") && resolve());
      server.on("error", reject).on("exit", () => reject(new Error("redis-server did not start")));
    });
    return server;
  }
  async function startWorker(...options) {
    const worker = space.thud2d(`worker --workers 1 --queue ${queue}`, ...options);
    await until(() => worker.seen.stderr.includes("ready"));
    return { child: worker.child, seen: worker.seen, ended: worker };
  }
  async function keys() {
    const redis = new Redis(queue);
    return redis.keys("*").finally(() => redis.disconnect());
  }
  return { ...space, queue, server: await startRedis(), startRedis, startWorker, keys };
}

test("with one of two workers killed mid-job, every job has one result, with the local hash", async () => {
  const { queue, startWorker, path } = await fleet();
  const workers = [await startWorker("--module", PILE), await startWorker("--module", PILE)];
  const stalled = path("stalled");
  const jobs = Array.from({ length: 40 }, (_, seed) => pileJob(seed, { seed, stallOnce: seed === 7 && stalled }));
  const results = collect(runBatch(jobs, { queue }));

  const pid = await until(() => existsSync(stalled) && Number(readFileSync(stalled, "utf8")));
  workers.find(({ child }) => child.pid === pid).child.kill("SIGKILL");
  expect(Object.keys(await results)).toHaveLength(40);
  for (let seed = 0; seed < 40; seed++) expect((await results)[seed]).toMatchObject(await direct({ seed }));
});

test("the command line runs more jobs than are in flight at once, and leaves none in Redis", async () => {
  const { queue, startWorker, thud2d, keys } = await fleet();
  const batch = thud2d(`batch --steps 30 --seeds 300 --queue ${queue} --module`, PILE);
  const worker = await startWorker("--module", PILE);
  const { code, stdout } = await batch;
  expect(code).toBe(0);
  const results = Object.values(await collect(parseLines(stdout)));
  expect(results).toHaveLength(300);
  for (const result of results) expect(result).toMatchObject(await direct(result.params));
  worker.child.kill("SIGTERM");
  expect((await worker.ended).code).toBe(0);
  expect((await keys()).filter((key) => /results|-\d+$/.test(key))).toEqual([]);
});

test("a worker runs only its own modules, wherever the sender keeps its copy", async () => {
  const { queue, startWorker, path, write } = await fleet();
  await startWorker("--module", PILE, "--module", VALUES);
  const marks = `require("node:fs").writeFileSync(${JSON.stringify(path("ran"))}, "");`;
  write("other.cjs", marks);
  write("values.cjs", marks);
  write("pile.mjs", readFileSync(PILE, "utf8").replaceAll("\n", "\r\n"));
  const jobs = ["other.cjs", "values.cjs", "pile.mjs"].map((id) => ({ id, steps: 30, module: path(id) }));
  const results = await collect(runBatch([...jobs, { id: "by name", steps: 30, module: "pile.mjs" }], { queue }));
  expect(results["other.cjs"].error).toBe("the worker was not started with --module other.cjs");
  expect(results["values.cjs"].error).toBe("the worker was started with a different values.cjs");
  expect(existsSync(path("ran"))).toBe(false);
  expect(results["pile.mjs"]).toMatchObject(await direct({}));
  expect(results["by name"]).toMatchObject(await direct({}));
});

test("failures and values are those of a local run, and two batches keep their results apart", async () => {
  const { queue, startWorker } = await fleet();
  await startWorker("--module", PILE, "--module", VALUES);
  const jobs = [
    ...["throw", "exit", "spin", "none"].map((fault) => pileJob(fault, { fault })),
    { id: "rich", steps: 1, module: VALUES, params: "rich" },
  ];
  const [local, remote, beside] = await Promise.all([
    collect(runBatch(jobs, { timeout: 1 })),
    collect(runBatch(jobs, { timeout: 1, queue })),
    collect(runBatch([pileJob("none", { seed: 5 })], { queue })),
  ]);
  const untimed = (results) => jobs.map(({ id }) => ({ ...results[id], ms: 0 }));
  expect(untimed(remote)).toEqual(untimed(local));
  expect(remote.rich.value.xs.buffer.byteLength).toBe(4);
  expect(beside.none).toMatchObject(await direct({ seed: 5 }));
});

test("a worker that is told to stop finishes its job first", async () => {
  const { queue, startWorker } = await fleet();
  const worker = await startWorker("--module", PILE);
  const results = collect(runBatch([pileJob("slow", { fault: "log", sleep: 500 })], { queue }));
  await until(() => worker.seen.stderr.includes("building a pile"));
  worker.child.kill("SIGINT");
  expect((await results).slow).toMatchObject(await direct({}));
  expect((await worker.ended).code).toBe(0);
});

test("an abort withdraws the jobs that wait", async () => {
  const { queue, keys } = await fleet();
  const stop = new AbortController();
  const results = collect(runBatch([pileJob(1), pileJob(2)], { queue, signal: stop.signal }));
  const waiting = async () => (await keys()).filter((key) => /-\d+$/.test(key)).length;
  await until(async () => (await waiting()) === 2);
  stop.abort("enough");
  await expect(results).rejects.toBe("enough");
  expect(await waiting()).toBe(0);
});

test("when Redis goes, a batch ends with an error that hides the password, and a worker waits for it", async () => {
  const { queue, server, startRedis, startWorker, thud2d } = await fleet();
  const worker = await startWorker("--module", PILE);
  const refused = { code: 1, stderr: expect.stringMatching(/thud2d: cannot use the queue at 127.0.0.1:\d+: .*\n$/) };
  expect(await thud2d(`worker --queue ${queue.replace(PASSWORD, "wrong")}`)).toMatchObject(refused);

  const batch = thud2d(`batch --seeds 1000 --param sleep=20 --queue ${queue}`, PILE);
  await until(() => batch.seen.stdout.length > 0);
  server.kill("SIGKILL");
  const lost = await batch;
  expect(lost).toMatchObject(refused);
  expect(lost.stderr + worker.seen.stderr).not.toMatch(new RegExp(`${PASSWORD}|    at `));

  await startRedis();
  expect((await collect(runBatch([pileJob("later")], { queue }))).later).toMatchObject(await direct({}));
});
