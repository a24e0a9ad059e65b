/**
 * Part of `npm run check:imports`: no file of the kernel exports mutable state but the world, so that data reaches a phase
 * through its arguments.
 */
import { readdirSync, readFileSync } from "node:fs";
import ts from "typescript";

/** The one variable that each of these files may export. */
const ALLOWED: Readonly<Record<string, string>> = {
  "assembly/state/world.ts": "world",
};

const isExported = (node: ts.HasModifiers): boolean =>
  ts.getModifiers(node)?.some(({ kind }) => kind === ts.SyntaxKind.ExportKeyword) ?? false;

/** As in the dialect: the variables of such a namespace become locals. */
function isRegisters(namespace: ts.ModuleDeclaration): boolean {
  return /@registers\b[^/]*\*\/\s*$/.test(namespace.getFullText().slice(0, namespace.getLeadingTriviaWidth()));
}

/** Whether a constant's value is, or points into, memory that can be written. `holders` are the earlier ones that do. */
function holdsMemory(node: ts.Node, holders: ReadonlySet<string>): boolean {
  if (ts.isNewExpression(node) || ts.isArrayLiteralExpression(node)) return true;
  if (ts.isIdentifier(node)) return holders.has(node.text);
  if (ts.isPropertyAccessExpression(node))
    return node.getText() === "memory.data" || holdsMemory(node.expression, holders);
  if (ts.isFunctionLike(node)) return false;
  return node.forEachChild((child) => holdsMemory(child, holders)) ?? false;
}

/** The names of the mutable variables that these statements export. */
function exportedState(statements: readonly ts.Statement[], outer: ReadonlySet<string>): ts.Node[] {
  const holders = new Set(outer);
  const mutable = new Set<string>();
  const found: ts.Node[] = [];
  for (const statement of statements) {
    if (ts.isVariableStatement(statement)) {
      const isConstant = (statement.declarationList.flags & ts.NodeFlags.Const) !== 0;
      for (const { name, initializer } of statement.declarationList.declarations) {
        if (initializer && holdsMemory(initializer, holders)) holders.add(name.getText());
        else if (isConstant) continue;
        mutable.add(name.getText());
        if (isExported(statement)) found.push(name);
      }
    } else if (ts.isModuleDeclaration(statement) && !isRegisters(statement)) {
      const inner = exportedState((statement.body as ts.ModuleBlock).statements, holders);
      if (inner.length) mutable.add(statement.name.text);
      if (isExported(statement)) found.push(...inner);
    }
  }
  const listed = statements
    .filter(ts.isExportDeclaration)
    .flatMap(({ exportClause, moduleSpecifier }) =>
      !moduleSpecifier && exportClause && ts.isNamedExports(exportClause) ? [...exportClause.elements] : [],
    )
    .map(({ name, propertyName }) => propertyName ?? name);
  return [...found, ...listed.filter(({ text }) => mutable.has(text))];
}

function faultsIn(file: string): string[] {
  const source = ts.createSourceFile(file, readFileSync(file, "utf8"), ts.ScriptTarget.Latest, true);
  return exportedState(source.statements, new Set())
    .filter((name) => name.getText() !== ALLOWED[file])
    .map((name) => {
      const { line } = source.getLineAndCharacterOfPosition(name.getStart());
      return `${file}:${line + 1} exports ${name.getText()}, which is mutable state: pass it as an argument`;
    });
}

const faults = readdirSync("assembly", { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".ts"))
  .flatMap((name) => faultsIn(`assembly/${name.replaceAll("\\", "/")}`));
console.log(faults.join("\n") || "The kernel exports no state but the world.");
process.exitCode = faults.length ? 1 : 0;
