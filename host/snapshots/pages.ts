import { Page, Table } from "../kernel/generated/layout.js";
import { i32, kernel, u8 } from "../kernel/instance.js";
import { deref } from "../kernel/rows.js";

/** A copy of one page of a table, which snapshots share. */
export interface SavedPage {
  readonly bytes: Uint8Array;
  /** How many lists hold it; at 0 it is reused. A list that is garbage never releases it, so the collector frees it. */
  references: number;
}

const SMALLEST_PAGE = 256;

const pageViews = new Map<number, Uint8Array>();

/** The start of the kernel's page buffer. The views are kept, so that copying a page allocates nothing. */
function pageBuffer(length: number): Uint8Array {
  let view = pageViews.get(length);
  if (view?.length !== length) {
    view = u8.subarray(kernel.pageBufferAddress(), kernel.pageBufferAddress() + length);
    pageViews.set(length, view);
  }
  return view;
}

/** One paged table of a world, as of its last snapshot or restore. */
export class PageCache {
  readonly index: number;
  readonly #table: number;
  readonly #current: SavedPage[] = [];
  readonly #spare: SavedPage[] = [];

  /** The world must be entered. */
  constructor(index: number) {
    this.index = index;
    this.#table = kernel.tableAt(index) >> 2;
  }

  get #pageCount(): number {
    const shift = i32[this.#table + Table.pageShift];
    return (i32[this.#table + Table.count] + (1 << shift) - 1) >> shift;
  }

  #isUnsaved(page: number): boolean {
    const notes = deref(deref(this.#table + Table.pages) + Table.WORDS);
    return i32[notes + page * Page.WORDS + Page.unsaved] !== 0;
  }

  #release(page: SavedPage | undefined): void {
    if (page && --page.references === 0) this.#spare.push(page);
  }

  #retain(list: SavedPage[], index: number, page: SavedPage): void {
    page.references++;
    this.#release(list[index]);
    list[index] = page;
  }

  #shorten(list: SavedPage[], length: number): void {
    while (list.length > length) this.#release(list.pop());
  }

  #copyOut(index: number): SavedPage {
    const used = kernel.savePage(this.index, index);
    let page = this.#spare.pop();
    if (!page || page.bytes.length < used) {
      page = { bytes: new Uint8Array(Math.max(SMALLEST_PAGE, 1 << (32 - Math.clz32(used - 1)))), references: 0 };
    }
    page.bytes.set(pageBuffer(page.bytes.length));
    page.bytes.fill(0, used);
    return page;
  }

  save(into: SavedPage[]): void {
    const count = this.#pageCount;
    for (let index = 0; index < count; index++) {
      if (this.#isUnsaved(index)) this.#retain(this.#current, index, this.#copyOut(index));
      if (into[index] !== this.#current[index]) this.#retain(into, index, this.#current[index]);
    }
    this.#shorten(this.#current, count);
    this.#shorten(into, count);
  }

  restore(saved: readonly SavedPage[]): void {
    for (let index = 0; index < saved.length; index++) {
      if (saved[index] === this.#current[index] && !this.#isUnsaved(index)) continue;
      u8.set(saved[index].bytes, kernel.pageBufferAddress());
      kernel.restorePage(this.index, index);
      this.#retain(this.#current, index, saved[index]);
    }
    this.#shorten(this.#current, saved.length);
  }
}

/** One for each paged table of the entered world. */
export function createPageCaches(): PageCache[] {
  const indices = Array.from({ length: kernel.tableCount() }, (_, index) => index);
  return indices
    .filter((index) => i32[(kernel.tableAt(index) >> 2) + Table.pages])
    .map((index) => new PageCache(index));
}
