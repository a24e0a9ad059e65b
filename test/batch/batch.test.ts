import { execFileSync } from "node:child_process";
import { relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { PhysicsError } from "thud2d";
import { runBatch } from "thud2d/batch";
import { describe, expect, test } from "vitest";
import { collect, direct, PILE, pileJob, VALUES } from "./support.js";

describe("results", () => {
  test.each([1, 3, undefined])("match a direct run, with %s workers", async (workers) => {
    const params = Array.from({ length: 24 }, (_, seed) => ({ seed, count: 1 + ((seed * 7) % 30) }));
    const counts = [];
    const jobs = params.map((each, i) => pileJob(i, each));
    const results = await collect(runBatch(jobs, { workers, onProgress: (done) => counts.push(done) }));
    for (const [i, each] of params.entries()) {
      expect(results[i]).toEqual({ id: String(i), ms: expect.any(Number), ...(await direct(each)) });
    }
    expect(new Set(Object.values(results).map(({ hash }) => hash)).size).toBe(24);
    expect(counts).toEqual(params.map((_, i) => i + 1));
  });

  test("a module is named by a path or a URL, and its value survives as it was", async () => {
    const jobs = [
      { ...pileJob("relative"), module: relative(".", PILE) },
      { ...pileJob("url"), module: pathToFileURL(PILE).href },
      ...["rich", "none"].map((id) => ({ id, steps: 1, module: VALUES, params: id })),
    ];
    const results = await collect(runBatch(jobs, { workers: 1 }));
    expect(results.relative).toMatchObject(await direct({}));
    expect(results.url).toMatchObject(await direct({}));
    expect(results.rich.value).toEqual({ xs: new Float32Array([3]), nan: Number.NaN, map: new Map([[1, 2n]]) });
    expect(results.rich.value.xs.buffer.byteLength).toBe(4);
    expect(Object.keys(results.none)).toEqual(["id", "hash", "ms"]);
  });

  test("no jobs give no results", async () => {
    expect(await collect(runBatch([]))).toEqual({});
  });
});

describe("a job fails alone", () => {
  async function expectFailures(failures, options) {
    const jobs = Object.entries(failures).flatMap(([id, [job]], seed) => [{ ...job, id }, pileJob(seed, { seed })]);
    const results = await collect(runBatch(jobs, options));
    for (const [seed, [id, [, error]]] of Object.entries(failures).entries()) {
      expect(results[id]).toEqual({ id, error: expect.stringMatching(error) });
      expect(results[seed]).toMatchObject(await direct({ seed }));
    }
  }
  const faulty = (fault) => pileJob("", { fault });

  test("when it throws, or is malformed", () =>
    expectFailures(
      {
        thrown: [faulty("throw"), /^no such pile$/],
        nothing: [faulty("throwNull"), /null/],
        missing: [{ steps: 1, module: "absent.mjs" }, /absent\.mjs/],
        bare: [{ steps: 1, module: VALUES, params: "bare" }, /must be \{ world, result\? \}/],
        badResult: [{ steps: 1, module: VALUES, params: "throw" }, /whole number/],
        badValue: [{ steps: 1, module: VALUES, params: "function" }, /could not be cloned/],
        badParams: [pileJob("", () => {}), /could not be cloned/],
        steps: [pileJob("", {}, -1), /steps must be a whole number/],
        empty: [{ steps: 1 }, /either a scene or a module/],
        typo: [{ steps: 1, module: PILE, parms: {} }, /parms is not an option/],
      },
      { workers: 2 },
    ));

  test("when it kills its worker", () =>
    expectFailures(
      { exit: [faulty("exit"), /worker died.*7/], uncaught: [faulty("uncaught"), /worker died: no such pile/] },
      { workers: 1 },
    ));

  test("when it hangs, and the wait for its turn is not counted against the next", () =>
    expectFailures(
      { spin: [faulty("spin"), /timed out after 1 s/], wait: [faulty("wait"), /timed out/] },
      { workers: 1, timeout: 1 },
    ));

  test("and what it leaves behind fails no other", async () => {
    const jobs = [pileJob("first", { fault: "leaveBomb" }), pileJob("victim", { sleep: 200 })];
    expect((await collect(runBatch(jobs, { workers: 1 }))).victim).toMatchObject(await direct({}));
  });
});

describe("the source", () => {
  function endless(params = {}) {
    const state = { taken: 0, closed: false };
    function* jobs() {
      try {
        for (;;) yield pileJob(state.taken++, params, 1);
      } finally {
        state.closed = true;
      }
    }
    return [jobs(), state];
  }

  test("is taken only as results are read, and closed when the loop is left", async () => {
    const [jobs, state] = endless();
    let read = 0;
    for await (const _ of runBatch(jobs, { workers: 2 })) {
      if (++read === 1) await sleep(200);
      expect(state.taken - read).toBeLessThanOrEqual(4);
      if (read === 500) break;
    }
    expect(state.closed).toBe(true);
  });

  test("may wait for a result before it gives the next job, and may reuse its objects", async () => {
    let proceed = () => {};
    async function* jobs() {
      const job = pileJob(0);
      for (let seed = 0; seed < 4; seed++) {
        job.id = String(seed);
        job.params.seed = seed;
        yield job;
        if (seed === 2) await new Promise((resolve) => (proceed = resolve));
      }
    }
    const results = await collect(runBatch(jobs(), { workers: 2, onProgress: (done) => done === 3 && proceed() }));
    for (let seed = 0; seed < 4; seed++) expect(results[seed]).toMatchObject(await direct({ seed }));
  });

  test("that fails is reported after the jobs that it gave", async () => {
    const ids = [];
    const loop = async () => {
      for await (const { id } of runBatch([pileJob("a"), { steps: 1 }], { workers: 1 })) ids.push(id);
    };
    await expect(loop()).rejects.toThrow("jobs[1].id must be a string");
    expect(ids).toEqual(["a"]);
  });

  test("is closed by an abort, which stops a job that hangs", async () => {
    const [jobs, state] = endless({ fault: "spin" });
    const results = runBatch(jobs, { workers: 1, signal: AbortSignal.timeout(500) });
    await expect(collect(results)).rejects.toMatchObject({ name: "TimeoutError" });
    expect(state).toEqual({ taken: 2, closed: true });

    const [unused, untouched] = endless();
    await expect(collect(runBatch(unused, { signal: AbortSignal.abort("stop") }))).rejects.toBe("stop");
    expect(untouched.taken).toBe(0);
  });
});

test.each([
  [{ workers: 0 }, /workers/],
  [{ workers: 1.5 }, /workers/],
  [{ timeout: Number.NaN }, /timeout/],
  [{ scenes: 1 }, /scenes/],
  [{ signal: {} }, /signal/],
  [{ onProgress: 3 }, /onProgress/],
  [{ queue: "somewhere" }, /queue must be a Redis URL/],
  [{ threads: 2 }, /threads is not an option/],
  [null, /options/],
])("the options %j are refused", (options, message) => {
  expect(() => runBatch([], options)).toThrow(PhysicsError);
  expect(() => runBatch([], options)).toThrow(message);
});

test("jobs that are not iterable are refused", () => {
  expect(() => runBatch(pileJob(1))).toThrow(/jobs must be an iterable/);
});

test("memory is flat, and the process ends by itself", () => {
  const count = Number(process.env.BATCH_JOBS ?? 6000);
  const program = `
    import { runBatch } from "thud2d/batch";
    function* jobs() {
      for (let i = 0; i < ${count}; i++) yield { id: String(i).padEnd(2000), steps: 1, module: ${JSON.stringify(PILE)} };
    }
    const heap = [];
    let done = 0;
    for await (const result of runBatch(jobs(), { workers: 2 })) {
      if (result.error) throw new Error(result.error);
      if (++done === 1000 || done === ${count}) heap.push((gc(), process.memoryUsage().heapUsed));
    }
    console.log(heap[1] - heap[0]);`;
  const growth = execFileSync(process.execPath, ["--expose-gc", "--input-type=module", "-e", program]);
  expect(Number.parseInt(String(growth), 10)).toBeLessThan(1e6);
});
