// Turns a symbol of `deno doc --json` into one line for it and one for each of its members. Names
// of parameters are left out, since no caller depends on them.

/** Any node of the documentation's syntax tree, with the fields that are read here. */
interface Doc {
  kind: string;
  name: string;
  repr?: string;
  value: Doc & Doc[];
  def: Doc;
  declarations: Doc[];
  tsType?: Doc;
  left?: Doc;
  typeName: string;
  typeParams?: Doc[];
  typeParam: Doc;
  constraint?: Doc;
  default?: Doc;
  operator: string;
  objType: Doc;
  indexType: Doc;
  checkType: Doc;
  extendsType: Doc;
  trueType: Doc;
  falseType: Doc;
  params?: Doc[];
  returnType?: Doc;
  functionDef?: Doc;
  extends?: string | Doc[];
  constructors?: Doc[];
  properties?: Doc[];
  methods?: Doc[];
  callSignatures?: Doc[];
  indexSignatures?: Doc[];
  accessibility?: string;
  optional?: boolean;
  readonly?: boolean;
  isStatic?: boolean;
  isAbstract?: boolean;
}

function type(node: Doc | undefined): string {
  if (!node) return "unknown";
  const { kind, value } = node;
  if (kind === "keyword" || kind === "this" || kind === "typePredicate") return node.repr!;
  if (kind === "literal") return value.kind === "string" ? `"${node.repr}"` : node.repr!;
  if (kind === "typeRef") return value.typeName + angled(value.typeParams?.map(type));
  if (kind === "typeQuery") return `typeof ${node.repr}`;
  if (kind === "union") return value.map(type).join(" | ");
  if (kind === "intersection") return value.map(type).join(" & ");
  if (kind === "tuple") return `[${value.map(type).join(", ")}]`;
  if (kind === "array") return `${type(value)}[]`;
  if (kind === "parenthesized") return `(${type(value)})`;
  if (kind === "typeOperator") return `${value.operator} ${type(value.tsType)}`;
  if (kind === "indexedAccess") return `${type(value.objType)}[${type(value.indexType)}]`;
  if (kind === "fnOrConstructor") return call(value, " =>");
  if (kind === "typeLiteral") return `{ ${members(value).join("; ")} }`;
  if (kind === "mapped") {
    const key = `[${value.typeParam.name} in ${type(value.typeParam.constraint)}]`;
    return `{ ${marked(value, key)}: ${type(value.tsType)} }`;
  }
  if (kind === "rest") return `...${type(value)}`;
  if (kind === "optional") return `${type(value)}?`;
  if (kind === "conditional") {
    const test = `${type(value.checkType)} extends ${type(value.extendsType)}`;
    return `${test} ? ${type(value.trueType)} : ${type(value.falseType)}`;
  }
  // A rarer kind is kept whole, without the places in the source.
  return JSON.stringify(node, (key, part) => key === "resolution" ? undefined : part);
}

function angled(items: string[] = []): string {
  return items.length > 0 ? `<${items.join(", ")}>` : "";
}

function generics({ typeParams }: Doc): string {
  return angled(
    typeParams?.map((param) =>
      param.name + (param.constraint ? ` extends ${type(param.constraint)}` : "") +
      (param.default ? ` = ${type(param.default)}` : "")
    ),
  );
}

function call(node: Doc, arrow: string = ":"): string {
  const params = (node.params ?? []).map(({ kind, tsType, left, optional }) =>
    (kind === "rest" ? "..." : "") + type(tsType ?? left?.tsType) + (optional || left ? "?" : "")
  );
  const result = node.returnType ?? node.tsType;
  return `${generics(node)}(${params.join(", ")})${result ? `${arrow} ${type(result)}` : ""}`;
}

function marked(node: Doc, name: string = node.name): string {
  const accessor = node.kind === "getter" || node.kind === "setter" ? node.kind : "";
  const marks = [node.accessibility, node.isStatic && "static", node.isAbstract && "abstract"];
  return [...marks, node.readonly && "readonly", accessor, name].filter(Boolean).join(" ") +
    (node.optional ? "?" : "");
}

function members(def: Doc): string[] {
  return [
    ...def.properties?.map((property) => `${marked(property)}: ${type(property.tsType)}`) ?? [],
    ...[...def.constructors ?? [], ...def.methods ?? []].map((method) =>
      marked(method) + call(method.functionDef ?? method)
    ),
    ...def.callSignatures?.map((signature) => call(signature)) ?? [],
    ...def.indexSignatures?.map((signature) => `[index]${call(signature)}`) ?? [],
  ];
}

/** The lines of one exported name. */
export function signatures({ name, declarations }: Doc): string[] {
  return declarations.flatMap(({ kind, def }) => {
    if (kind === "function") return `${name}${call(def)}`;
    if (kind === "variable") return `${name}: ${type(def.tsType)}`;
    if (kind === "typeAlias") return `${name}${generics(def)} = ${type(def.tsType)}`;
    if (kind !== "class" && kind !== "interface") return `${name} (${kind})`;
    const base = typeof def.extends === "string" ? def.extends : def.extends?.map(type).join(", ");
    const head = `${name}${generics(def)} (${marked(def, kind)}${base ? ` extends ${base}` : ""})`;
    return [head, ...members(def).map((member) => `${name} :: ${member}`)];
  });
}
