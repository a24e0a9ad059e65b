/**
 * Three additions to AssemblyScript that let SIMD code read like its equation, at no cost when it runs:
 *
 * - `+ - * /` work on `v128`, as four f32 lanes.
 * - The doc tags `@inline` and `@global` act as the decorators, which no TypeScript tool parses on a function.
 * - The variables of a namespace tagged `@registers` become locals of whichever function they are inlined into.
 *   That is how an inline function returns several vectors without going through memory.
 *
 * All three lean on the compiler's internals, which is why its version is pinned.
 */
import {
  type ClassDeclaration,
  type Function as CompiledFunction,
  Compiler,
  type DeclarationStatement,
  type Global,
  type NamespaceDeclaration,
  Node,
  NodeKind,
  type Parser,
  type Program,
  Source,
  SourceKind,
  Tokenizer,
} from "assemblyscript";

const OPERATORS: readonly string[] = [
  ...Object.entries({ "+": "add", "-": "sub", "*": "mul", "/": "div" }).map(
    ([sign, name]) =>
      `@inline @operator("${sign}") static ${name}(a: v128, b: v128): v128 { return f32x4.${name}(a, b); }`,
  ),
  `@inline @operator.prefix("-") static neg(a: v128): v128 { return f32x4.neg(a); }`,
];

function hasTag(declaration: Node, tag: string): boolean {
  const before = declaration.range.source.text
    .slice(0, declaration.range.start)
    .replace(/export\s*$/, "")
    .trimEnd();
  return before.endsWith("*/") && before.slice(before.lastIndexOf("/**")).includes(`@${tag}`);
}

function addOperators(parser: Parser): void {
  const library = parser.sources.find((source) => source.internalPath === "~lib/vector");
  const vector = library?.statements[0] as ClassDeclaration;
  for (const text of OPERATORS) {
    const tokens = new Tokenizer(new Source(SourceKind.Library, "~lib/vector.ts", text));
    vector.members.push(parser.parseClassMember(tokens, vector) as DeclarationStatement);
  }
}

function applyTags(declaration: DeclarationStatement): void {
  for (const tag of ["inline", "global"].filter((name) => hasTag(declaration, name))) {
    const name = Node.createIdentifierExpression(tag, declaration.range);
    declaration.decorators = [...(declaration.decorators ?? []), Node.createDecorator(name, null, declaration.range)];
  }
}

/** Extends the parsed sources, and returns the name prefixes of the register namespaces. */
export function extendSyntax(parser: Parser): string[] {
  addOperators(parser);
  const prefixes: string[] = [];
  for (const source of parser.sources.filter((each) => !each.isLibrary)) {
    for (const statement of source.statements) {
      if (statement.kind === NodeKind.FunctionDeclaration) applyTags(statement as DeclarationStatement);
      if (statement.kind === NodeKind.NamespaceDeclaration && hasTag(statement, "registers")) {
        prefixes.push(`${source.internalPath}/${(statement as NamespaceDeclaration).name.text}.`);
      }
    }
  }
  return prefixes;
}

interface Register {
  readonly local: number;
  written: boolean;
}

let activeCompiler: Compiler;
const compile = Compiler.prototype.compile;
Compiler.prototype.compile = function (this: Compiler) {
  activeCompiler = this;
  return compile.call(this);
};

/** Redirects reads and writes of registers to locals. The returned check fails on one that is read but never set. */
export function localiseRegisters(program: Program, prefixes: readonly string[]): () => void {
  const used = new Map<CompiledFunction, Map<string, Register>>();
  const registerFor = (name: string): Register | undefined => {
    if (!prefixes.some((prefix) => name.startsWith(prefix))) return undefined;
    const owner = activeCompiler.currentFlow.targetFunction;
    const registers = used.get(owner) ?? new Map<string, Register>();
    const type = (program.elementsByName.get(name) as Global).type;
    const register = registers.get(name) ?? { local: owner.addLocal(type).index, written: false };
    used.set(owner, registers.set(name, register));
    return register;
  };

  const { module } = program;
  const [getGlobal, setGlobal] = [module.global_get.bind(module), module.global_set.bind(module)];
  module.global_get = (name, type) => {
    const register = registerFor(name);
    return register ? module.local_get(register.local, type) : getGlobal(name, type);
  };
  module.global_set = (name, value) => {
    const register = registerFor(name);
    if (!register) return setGlobal(name, value);
    register.written = true;
    return module.local_set(register.local, value, false);
  };

  return () => {
    for (const [owner, registers] of used) {
      const unset = [...registers].find(([, register]) => !register.written);
      if (unset) throw new Error(`${owner.internalName} reads ${unset[0]}, but never sets it. Is an @inline missing?`);
    }
  };
}
