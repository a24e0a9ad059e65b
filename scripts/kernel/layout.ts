/** Writes what the host must know of the kernel (records, enums, exports) from the kernel's own declarations. */
import {
  type Class,
  type DeclaredElement,
  DecoratorFlags,
  ElementKind,
  type EnumDeclaration,
  type File,
  type FunctionPrototype,
  NodeKind,
  type Program,
  type PropertyPrototype,
} from "assemblyscript";

const isOurs = (path: string): boolean => path.startsWith("assembly/");

/** A record becomes an enum of its fields' offsets, in 32-bit words, and `WORDS` is its size. */
function describeRecord(record: Class): string {
  const fields = [...(record.members?.values() ?? [])].flatMap((member) => {
    const property = member.kind === ElementKind.PropertyPrototype ? (member as PropertyPrototype).instance : null;
    return property?.isField ? [`${property.name} = ${property.memoryOffset / 4}`] : [];
  });
  return `export enum ${record.name} { ${[...fields, `WORDS = ${record.nextMemoryOffset / 4}`].join(", ")} }`;
}

function describeRecords(program: Program): string[] {
  const records = [...program.instancesByName.values()]
    .filter((element): element is Class => element.kind === ElementKind.Class && isOurs(element.internalName))
    .filter((record) => record.hasDecorator(DecoratorFlags.Unmanaged) && !record.typeArguments?.length);
  // Two records of one name are left out, so that the host cannot read one with the other's layout.
  return records
    .filter((record) => !records.some((other) => other !== record && other.name === record.name))
    .map(describeRecord);
}

function copyEnums(program: Program): string[] {
  return program.sources
    .filter((source) => isOurs(source.internalPath))
    .flatMap((source) => source.statements)
    .filter((statement) => statement.kind === NodeKind.EnumDeclaration)
    .map((statement) => (statement as EnumDeclaration).range.toString());
}

function exportsOf(file: File): [string, DeclaredElement][] {
  return [...(file.exports ?? []), ...(file.exportsStar ?? []).flatMap(exportsOf)];
}

function describeExports(program: Program): string[] {
  return exportsOf(program.filesByName.get("assembly/index") as File).map(([name, element]) => {
    const { parameters, returnType } = (element as FunctionPrototype).functionTypeNode;
    const list = parameters.map((parameter) => `${parameter.name.text}: number`).join(", ");
    return `  ${name}(${list}): ${returnType.range.toString() === "void" ? "void" : "number"};`;
  });
}

export function describeLayout(program: Program): string {
  const exports = ["export interface KernelExports {", ...describeExports(program), "}"];
  return ["// Generated from assembly/.", ...describeRecords(program), ...copyEnums(program), ...exports, ""].join(
    "\n",
  );
}
