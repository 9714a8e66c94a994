import ts from "typescript";
import type { z } from "zod";

export type JsonSchema = z.core.JSONSchema.BaseSchema;

const { TypeFlags, SymbolFlags } = ts;

/** The name of an interface or an alias. That of a generic one, such as `Record`, would say nothing. */
function nameOf(type: ts.Type): string | undefined {
  if (type.aliasSymbol) return type.aliasTypeArguments ? undefined : type.aliasSymbol.name;
  return type.isClassOrInterface() ? type.symbol.name : undefined;
}

/** A type that is inferred from a zod schema keeps no name, but a field that has it is declared with one. */
function declaredName({ valueDeclaration: field }: ts.Symbol): string | undefined {
  const node = field && ts.isPropertySignature(field) ? field.type : undefined;
  return node && ts.isTypeReferenceNode(node) && !node.typeArguments ? node.typeName.getText() : undefined;
}

/** The constants of each type are listed together. */
function either(options: JsonSchema[]): JsonSchema {
  const lists = (["string", "number", "boolean"] as const).flatMap((type): JsonSchema[] => {
    const values = options.flatMap((option) => (option.type === type ? (option.const ?? []) : []));
    if (values.length <= 1) return values.map((value) => ({ type, const: value }));
    return [type === "boolean" ? { type } : { type, enum: values }];
  });
  const anyOf = [...lists, ...options.filter((option) => option.const === undefined)];
  return anyOf.length === 1 && anyOf[0] ? anyOf[0] : { anyOf };
}

/** Writes the JSON Schema of what `JSON.stringify` makes of a type's values. It throws where they would not survive. */
export class TypeSchemas {
  /** What the schemas refer to, under #/components/schemas. */
  readonly components: Record<string, JsonSchema> = {};
  private readonly names = new Map<ts.Type, string>();

  constructor(private readonly checker: ts.TypeChecker) {}

  /** `place` is for errors. */
  schemaOf(type: ts.Type, place: string, name = nameOf(type)): JsonSchema {
    const { checker } = this;
    if (type.flags & TypeFlags.Unknown) return {};
    if (type.flags & (TypeFlags.Never | TypeFlags.Undefined)) return { not: {} };
    if (type.flags & TypeFlags.Null) return { type: "null" };
    if (type.isStringLiteral()) return { type: "string", const: type.value };
    if (type.isNumberLiteral()) return { type: "number", const: type.value };
    if (type.flags & TypeFlags.BooleanLiteral) return { type: "boolean", const: checker.typeToString(type) === "true" };
    if (type.flags & TypeFlags.StringLike) return { type: "string" };
    if (type.flags & TypeFlags.Number) return { type: "number" };
    if (type.isUnion()) {
      const given = type.types.filter(({ flags }) => !(flags & TypeFlags.Undefined));
      return either(given.map((option) => this.schemaOf(option, place)));
    }
    if (!(type.flags & (TypeFlags.Object | TypeFlags.Intersection)) || type.getCallSignatures().length > 0) {
      throw new Error(`${place} is of the type ${checker.typeToString(type)}, which has no schema in JSON.`);
    }
    if (name === "Date") return { type: "string", format: "date-time" };
    if (checker.isArrayType(type) || checker.isTupleType(type)) return this.listSchema(type as ts.TypeReference, place);
    if (!name && !this.names.has(type)) return this.objectSchema(type, place);
    return { $ref: `#/components/schemas/${this.names.get(type) ?? this.addComponent(type, name ?? "", place)}` };
  }

  private addComponent(type: ts.Type, wanted: string, place: string): string {
    let name = wanted;
    for (let count = 2; name in this.components; count++) name = `${wanted}${count}`;
    // Entered first, since a type may hold itself.
    this.names.set(type, name);
    this.components[name] = {};
    this.components[name] = this.described(this.objectSchema(type, place), type.aliasSymbol ?? type.symbol);
    return name;
  }

  private listSchema(type: ts.TypeReference, place: string): JsonSchema {
    const items = this.checker.getTypeArguments(type).map((item) => this.schemaOf(item, `${place}[]`));
    if (!this.checker.isTupleType(type)) return { type: "array", items: items[0] };
    const { minLength, fixedLength } = type.target as ts.TupleType;
    const [first, rest] = [items.slice(0, fixedLength), items.slice(fixedLength)];
    const prefix = first.length > 0 && { prefixItems: first };
    return { type: "array", ...prefix, minItems: minLength, items: rest.length > 0 && either(rest) };
  }

  private objectSchema(type: ts.Type, place: string): JsonSchema {
    const { checker } = this;
    const properties: Record<string, JsonSchema> = {};
    const required: string[] = [];
    for (const field of checker.getPropertiesOfType(type)) {
      const fieldType = checker.getTypeOfSymbol(field);
      const schema = this.schemaOf(fieldType, `${place}.${field.name}`, nameOf(fieldType) ?? declaredName(field));
      properties[field.name] = this.described(schema, field);
      const mayLack =
        field.flags & SymbolFlags.Optional || checker.isTypeAssignableTo(checker.getUndefinedType(), fieldType);
      if (!mayLack) required.push(field.name);
    }
    const [index] = checker.getIndexInfosOfType(type);
    return {
      type: "object",
      ...(Object.keys(properties).length > 0 && { properties, required }),
      additionalProperties: index ? this.schemaOf(index.type, `${place}.*`) : false,
    };
  }

  private described(schema: JsonSchema, symbol: ts.Symbol | undefined): JsonSchema {
    const description = ts.displayPartsToString(symbol?.getDocumentationComment(this.checker));
    return description ? { ...schema, description } : schema;
  }
}
