import { invalid, PhysicsError } from "../input/error.js";
import { supplyKernel } from "./instance.js";

async function bytesOf(response: Response): Promise<ArrayBuffer> {
  if (!response.ok) throw new Error(`the response has status ${response.status}`);
  return response.arrayBuffer();
}

/** Node's `fetch` reads no files. */
async function read(location: string): Promise<BufferSource> {
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (!files || /^(https?|data|blob):/.test(location)) return bytesOf(await fetch(location));
  return (await files.readFile(location.startsWith("file:") ? new URL(location) : location)) as BufferSource;
}

async function compile(source: string | object): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source === "string" || source instanceof URL) return WebAssembly.compile(await read(String(source)));
  return WebAssembly.compile("arrayBuffer" in source ? await bytesOf(source as Response) : (source as BufferSource));
}

/**
 * Optional. Supplies the kernel from `thud2d/kernel.wasm`, where embedded bytes may not be compiled. Call it before the
 * first world is made, and before `thud2d/math` or `thud2d/geometry` is used: once a kernel runs, it stays.
 *
 * @param source A URL, a `Response`, bytes or a `WebAssembly.Module`. It is typed loosely, to need no DOM library.
 */
export async function loadKernel(source: string | object): Promise<void> {
  if (typeof source !== "string" && (typeof source !== "object" || source === null)) {
    throw invalid("source", "a URL, a Response, bytes or a WebAssembly.Module", source);
  }
  const module = await compile(source).catch((cause: unknown) => {
    throw new PhysicsError("bad-file", `the kernel could not be loaded: ${(cause as Error).message}`, { cause });
  });
  supplyKernel(module);
}
