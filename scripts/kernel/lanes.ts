/** The part of the dialect that names lanes by field. It rewrites source text, line for line, before the compiler reads it. */
import ts from "typescript";

/** The methods that `Column` must gain for the text that has been rewritten so far, by name. */
export type ColumnMethods = Map<string, string>;

const offsetOf = (record: string, field: string): string => `offsetof<${record}>("${field}")`;

function requireOrder(record: string, fields: readonly string[]): string {
  const first = offsetOf(record, fields[0]);
  const faults = fields.map((field, i) => (i ? `${offsetOf(record, field)} != ${first} + ${4 * i}` : `${first} & 15`));
  return faults
    .map((fault) => `if (${fault}) ERROR("${fields.join(", ")} must be words in a row, from a vector's start");`)
    .join(" ");
}

/** Returns the name of a method that loads the vector which holds these fields, from four rows. */
function addGather(methods: ColumnMethods, how: string, fields: readonly string[]): string {
  const name = [how, ...fields].join("$");
  const start = `${offsetOf("T", fields[0])} & ~15`;
  const checks = fields.map(
    (field) =>
      `if ((${offsetOf("T", field)} & ~15) != (${start})) ERROR("${fields.join(", ")} must lie in one vector");`,
  );
  const [type, load] = how === "gather" ? ["v128", "transposeRows"] : ["i32", "transposeRun"];
  methods.set(name, `(rows: ${type}): Column<T> { ${checks.join(" ")} this.${load}(rows, ${start}); return this; }`);
  for (const field of fields) {
    const choices = [0, 1, 2].map(
      (lane) => `(${offsetOf("T", field)} & 12) == ${4 * lane} ? transposed.vector${lane} :`,
    );
    methods.set(`lane$${field}`, `(): v128 { return ${choices.join(" ")} transposed.vector3; }`);
  }
  return name;
}

function addScatter(methods: ColumnMethods, fields: readonly string[]): string {
  const name = ["scatter", ...fields].join("$");
  const store = `this.storeTransposed(rows, a, b, c, d, ${offsetOf("T", fields[0])});`;
  methods.set(name, `(rows: v128, a: v128, b: v128, c: v128, d: v128): void { ${requireOrder("T", fields)} ${store} }`);
  return name;
}

function methodCalled(node: ts.Node | undefined, names: RegExp): ts.PropertyAccessExpression | undefined {
  const callee = node && ts.isCallExpression(node) ? node.expression : undefined;
  return callee && ts.isPropertyAccessExpression(callee) && names.test(callee.name.text) ? callee : undefined;
}

const GATHER = /^gather(Run)?$/;

export function rewriteLanes(path: string, source: string, methods: ColumnMethods): string {
  const file = ts.createSourceFile(path, source, ts.ScriptTarget.Latest, true);
  const fail = (node: ts.Node, why: string): never => {
    throw new Error(`${path}:${file.getLineAndCharacterOfPosition(node.getStart()).line + 1}: ${why}`);
  };

  const gatherCall = (call: ts.CallExpression, callee: ts.PropertyAccessExpression, fields: string[]): string =>
    `${print(callee.expression)}.${addGather(methods, callee.name.text, fields)}(${print(call.arguments[0])})`;

  function expand(node: ts.Node): string | undefined {
    if (ts.isVariableDeclaration(node) && ts.isObjectBindingPattern(node.name)) {
      const callee = methodCalled(node.initializer, GATHER) ?? fail(node, "only a gather can be destructured");
      const fields = node.name.elements.map((element) => (element.propertyName ?? element.name).getText());
      const column = `column$${node.getStart()}`;
      const reads = node.name.elements.map((element, i) => `${element.name.getText()} = ${column}.lane$${fields[i]}()`);
      return [`${column} = ${gatherCall(node.initializer as ts.CallExpression, callee, fields)}`, ...reads].join(", ");
    }
    const gathered = ts.isPropertyAccessExpression(node) && methodCalled(node.expression, GATHER);
    if (gathered) {
      return `${gatherCall(node.expression as ts.CallExpression, gathered, [node.name.text])}.lane$${node.name.text}()`;
    }
    if (!ts.isCallExpression(node)) return undefined;
    if (methodCalled(node, GATHER)) fail(node, "destructure a gather, or read one field of it");
    const scattered = methodCalled(node, /^scatter$/);
    if (scattered) {
      const [rows, values] = node.arguments;
      if (!ts.isObjectLiteralExpression(values) || values.properties.length !== 4) {
        return fail(node, "scatter takes the four fields of one vector");
      }
      const name = addScatter(
        methods,
        values.properties.map((property) => property.name?.getText() ?? ""),
      );
      const lanes = values.properties.map((each) => print(ts.isPropertyAssignment(each) ? each.initializer : each));
      return `${print(scattered.expression)}.${name}(${print(rows)}, ${lanes.join(", ")})`;
    }
    const record = node.typeArguments?.[0].getText() ?? "";
    const fields = node.arguments.map((argument) => argument.getText().slice(1, -1));
    if (node.expression.getText() === "laneIndex") return `(<u8>((${offsetOf(record, fields[0])} >> 2) & 3))`;
    return node.expression.getText() === "assertLayout" ? `{ ${requireOrder(record, fields)} }` : undefined;
  }

  function print(node: ts.Node): string {
    const expanded = expand(node);
    const lines = (text: string): number => text.split("\n").length;
    if (expanded) return expanded + "\n".repeat(Math.max(0, lines(node.getText()) - lines(expanded)));
    let text = "";
    let at = node === file ? 0 : node.getStart();
    node.forEachChild((child) => {
      text += source.slice(at, child.getStart()) + print(child);
      at = child.end;
    });
    return text + source.slice(at, node.end);
  }

  return print(file);
}
