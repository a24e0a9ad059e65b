/**
 * A list that is never changed in place, so that a snapshot can keep it by reference, and it can be walked while it is
 * edited. An edit to a long one is only noted, and the notes are applied together when it is next read, so that n edits
 * cost n and not n². Its items are distinct, and one that was removed is never added again.
 */
export type PersistentList<Item> = readonly Item[] | Edit<Item>;

/** A list under this length is simply copied. */
const SHORT = 32;

class Edit<Item> {
  /** The list that it edits, and once it has been applied, the result. */
  list: PersistentList<Item>;
  isApplied = false;
  readonly item: Item;
  readonly adds: boolean;
  /** How many more edits may be noted. It bounds the memory of a list that nobody reads. */
  readonly credit: number;

  constructor(list: PersistentList<Item>, item: Item, adds: boolean, credit: number) {
    this.list = list;
    this.item = item;
    this.adds = adds;
    this.credit = credit;
  }
}

function apply<Item>(last: Edit<Item>): void {
  const [added, removed] = [[] as Item[], new Set<Item>()];
  let list: PersistentList<Item> = last;
  for (; list instanceof Edit && !list.isApplied; list = list.list) {
    if (list.adds) added.push(list.item);
    else removed.add(list.item);
  }
  const items = itemsOf(list).concat(added.reverse());
  last.list = removed.size ? items.filter((item) => !removed.has(item)) : items;
  last.isApplied = true;
}

/** In the order that they were added. */
export function itemsOf<Item>(list: PersistentList<Item>): readonly Item[] {
  if (!(list instanceof Edit)) return list;
  if (!list.isApplied) apply(list);
  return list.list as readonly Item[];
}

function edited<Item>(list: PersistentList<Item>, item: Item, adds: boolean): PersistentList<Item> {
  if (list instanceof Edit && !list.isApplied && list.credit) return new Edit(list, item, adds, list.credit - 1);
  const items = itemsOf(list);
  if (items.length >= SHORT) return new Edit(items, item, adds, items.length);
  return adds ? [...items, item] : items.filter((each) => each !== item);
}

export const withItem = <Item>(list: PersistentList<Item>, item: Item): PersistentList<Item> =>
  edited(list, item, true);

export const withoutItem = <Item>(list: PersistentList<Item>, item: Item): PersistentList<Item> =>
  edited(list, item, false);
