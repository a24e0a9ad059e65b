import { PAIR_EVENTS } from "./stage.js";

/** Follows a target's pairs, and notes each event that is out of turn: only an open pair may stay or exit. */
export function keepLedger(target) {
  const ledger = { open: new Set(), faults: [], count: 0 };
  for (const name of PAIR_EVENTS) {
    target.on(name, ({ selfCollider, otherCollider, tile }) => {
      const ids = [selfCollider.id, otherCollider.id].sort();
      const key = name.startsWith("trigger") ? `trigger ${ids} ${tile?.x},${tile?.y}` : `collision ${ids}`;
      if (ledger.open.has(key) === name.endsWith("Enter")) ledger.faults.push(`${name} out of turn: ${key}`);
      if (name.endsWith("Exit")) ledger.open.delete(key);
      else ledger.open.add(key);
      ledger.count++;
    });
  }
  return ledger;
}
