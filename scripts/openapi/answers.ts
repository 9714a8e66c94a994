import ts from "typescript";
import { type JsonSchema, TypeSchemas } from "./type-schemas";

const ROUTES_FILE = "lib/api/routes.ts";
const DECLARATION_FILE = "lib/api/declaration.ts";

export interface AnswerSchemas {
  /** For each route whose answer is a `jsonAnswer`. */
  byRoute: Map<string, JsonSchema>;
  refusal: JsonSchema;
  components: Record<string, JsonSchema>;
}

/** Of the packages it reads only zod, which saves seconds. A type from any other is then refused, as `any`. */
function readProgram(): ts.Program {
  const { compilerOptions } = ts.readConfigFile("tsconfig.json", ts.sys.readFile).config;
  const { options } = ts.convertCompilerOptionsFromJson({ ...compilerOptions, lib: ["es2023"], types: [] }, ".");
  options.paths = { "@/*": [`${process.cwd()}/*`] };
  const host = ts.createCompilerHost(options);
  const cache = ts.createModuleResolutionCache(process.cwd(), host.getCanonicalFileName, options);
  host.resolveModuleNameLiterals = (names, file) =>
    names.map(({ text }) =>
      /^(\.|@\/|zod$)/.test(text)
        ? ts.resolveModuleName(text, file, options, host, cache)
        : { resolvedModule: undefined },
    );
  return ts.createProgram([ROUTES_FILE], options, host);
}

/** Asks the compiler for the types that the routes declare. */
export function readAnswerSchemas(): AnswerSchemas {
  const program = readProgram();
  const checker = program.getTypeChecker();
  const exported = (file: string, name: string): ts.Symbol => {
    const source = program.getSourceFile(file);
    const module = source && checker.getSymbolAtLocation(source);
    const symbol = module && checker.tryGetMemberInModuleExports(name, module);
    if (!symbol) throw new Error(`${file} does not export ${name}.`);
    return symbol;
  };
  const fieldOf = (type: ts.Type | undefined, name: string): ts.Type | undefined => {
    const field = type?.getProperty(name);
    return field && checker.getNonNullableType(checker.getTypeOfSymbol(field));
  };
  const schemas = new TypeSchemas(checker);
  const byRoute = new Map<string, JsonSchema>();
  for (const route of checker.getTypeOfSymbol(exported(ROUTES_FILE, "ROUTES")).getProperties()) {
    const value = fieldOf(fieldOf(checker.getTypeOfSymbol(route), "answer"), "value");
    if (value) byRoute.set(route.name, schemas.schemaOf(value, `${route.name}: answer`));
  }
  const refusal = schemas.schemaOf(
    checker.getDeclaredTypeOfSymbol(exported(DECLARATION_FILE, "RefusalAnswer")),
    "refusal",
  );
  return { byRoute, refusal, components: schemas.components };
}
