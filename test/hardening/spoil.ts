/** Makes every bad variant of a good argument: each has one value, at any depth, replaced or added. */

class Noted {
  constructor(value, note) {
    Object.assign(this, { value, ...note });
  }
}

/** A good value, for which these usually bad ones are good too. */
export const also = (value, ...allowed) => new Noted(value, { allowed });
/** An object that may have other keys. */
export const open = (value) => new Noted(value, { isOpen: true });
/** A value that is not looked into. */
export const opaque = (value) => new Noted(value, { isOpaque: true });
/** A good value, with more bad ones to try in its place. */
export const butNot = (value, ...refused) => new Noted(value, { refused });
/** One of the fixture's objects. Its twins that are destroyed, or in another world, are tried in its place. */
export const the = (name, ...allowed) => new Noted(undefined, { name, allowed });

const isPlain = (value) => Array.isArray(value) || value?.constructor === Object;

export function good(sample, fixture) {
  if (sample instanceof Noted)
    return sample.name ? fixture[sample.name] : sample.isOpaque ? sample.value : good(sample.value, fixture);
  if (Array.isArray(sample)) return sample.map((each) => good(each, fixture));
  if (!isPlain(sample)) return sample;
  return Object.fromEntries(Object.entries(sample).map(([key, each]) => [key, good(each, fixture)]));
}

const NEVER_GOOD = [null, Symbol("bad"), 1n];
const BAD_BY_TYPE = {
  number: [NaN, Infinity, -Infinity, 1e39, -1e39, "1", true, {}],
  boolean: [1, "true", {}],
  string: [NaN, true, {}],
  function: [1, "f", {}],
  object: [NaN, 7, true],
};

function replacementsOf(note, fixture) {
  const { value, name, allowed = [], refused = [] } = note;
  const twins = name ? { plain: {}, destroyed: fixture.destroyed[name], foreign: fixture.foreign[name] } : {};
  const others = Object.entries(twins).flatMap(([kind, twin]) => (twin && !allowed.includes(kind) ? [twin] : []));
  const usual = [...NEVER_GOOD, ...BAD_BY_TYPE[name ? "object" : typeof value]];
  return [...usual.filter((bad) => !allowed.includes(bad)), ...others, ...refused];
}

const show = (value) =>
  isPlain(value) ? JSON.stringify(value) : String(value?.constructor?.name.length > 7 ? value.constructor.name : value);

/** Yields `{ value, path, blame }`, where `blame` is the name that the error has to mention. */
export function* spoil(sample, fixture, path, blame = path) {
  const note = sample instanceof Noted ? sample : { value: sample };
  if (note.isOpaque) return;
  for (const value of replacementsOf(note, fixture)) yield { value, blame, path: `${path} = ${show(value)}` };
  if (!isPlain(note.value)) return;

  const isList = Array.isArray(note.value);
  const whole = (key, value) => Object.assign(good(note.value, fixture), { [key]: value });
  const isVector = Object.keys(note.value).join() === "x,y";
  if (!isList && !isVector && !note.isOpen)
    yield { value: whole("mispelt", 1), blame: "mispelt", path: `${path}.mispelt` };
  for (const [key, each] of Object.entries(note.value)) {
    for (const inner of spoil(each, fixture, `${path}.${key}`, isList ? blame : key))
      yield { ...inner, value: whole(key, inner.value) };
  }
}
