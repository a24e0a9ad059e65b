/** Opens a level's files. A file's content decides its format, never its name. */
import { parseXml, type XmlElement } from "@rgrove/parse-xml";
import { record, text } from "../input/check.js";
import { invalid } from "../input/error.js";
import { badFile, type Fields, insideAsync } from "./errors.js";
import { resolve } from "./locations.js";
import { fromXml } from "./tiled/xml.js";

export type Read = (location: string) => Promise<string | Uint8Array>;

export class LevelFile {
  private constructor(
    readonly location: string,
    /** In the form of JSON, whichever form the file has. */
    readonly content: Fields,
    private readonly read: Read,
    /** Shared by all files of one level, so that each is read once. */
    private readonly opened: Map<string, LevelFile>,
  ) {}

  static async open(location: string, read: Read, opened = new Map<string, LevelFile>()): Promise<LevelFile> {
    const file = opened.get(location) ?? new LevelFile(location, parse(await load(location, read)), read, opened);
    opened.set(location, file);
    return file;
  }

  /** Opens a file that this one names in its field `name`, and uses it. Errors then name that file too. */
  async follow<Result>(fields: Fields, name: string, use: (file: LevelFile) => Promise<Result>): Promise<Result> {
    const location = this.#resolve(text(fields[name], name));
    return insideAsync(location, async () => use(await LevelFile.open(location, this.read, this.opened)));
  }

  #resolve(reference: string): string {
    try {
      return resolve(this.location, reference);
    } catch (error) {
      throw badFile(`${reference} cannot be found from here`, error);
    }
  }
}

async function load(location: string, read: Read): Promise<string> {
  let data: unknown;
  try {
    data = await read(location);
  } catch (error) {
    throw badFile("the file cannot be read", error);
  }
  if (typeof data === "string") return data;
  if (data instanceof ArrayBuffer) return decode(new Uint8Array(data));
  if (ArrayBuffer.isView(data)) return decode(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
  throw invalid("what `read` returns", "a string or a Uint8Array", data);
}

/** Both editors write UTF-8. A text editor may have saved it again as UTF-16, or in the Windows code page. */
function decode(bytes: Uint8Array): string {
  if (bytes[0] === 0xff || bytes[1] === 0) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe || bytes[0] === 0) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

function parse(source: string): Fields {
  const trimmed = source.trim(); // A byte-order mark counts as white space.
  if (trimmed === "") throw badFile("the file is empty");
  if (/^<(!doctype )?html/i.test(trimmed))
    throw badFile("the file is a web page, as a server may send for a missing one");
  const isXml = trimmed.startsWith("<");
  if (!isXml && !trimmed.startsWith("{")) throw badFile("the file is neither XML nor a JSON object");
  let parsed: unknown;
  try {
    parsed = isXml ? parseXml(trimmed).root : JSON.parse(trimmed);
  } catch (error) {
    throw badFile(`the file is cut off or is not valid ${isXml ? "XML" : "JSON"}`, error);
  }
  return isXml ? fromXml(parsed as XmlElement) : record(parsed, "the file");
}
