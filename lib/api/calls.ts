import type { z } from "zod";
import type { FileAnswer, JsonAnswer } from "./declaration";
import type { ROUTES } from "./routes";

// What a caller gives a route and gets from it, by the route's declaration.

type Routes = typeof ROUTES;

export type RouteName = keyof Routes;

/** Any but those that answer with a file. */
export type JsonRouteName = {
  [Name in RouteName]: Routes[Name]["answer"] extends FileAnswer ? never : Name;
}[RouteName];

/** It may be left out where all of its own fields may. */
type Part<Key extends string, Value> =
  Record<never, never> extends Value ? { [K in Key]?: Value } : { [K in Key]: Value };

type ParamsIn<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | ParamsIn<Rest> : never;

/** A query is sent as text, so a caller gives the values that the text is to be read as. */
type QueryValues<Query> = { [Key in keyof z.input<Query>]: z.output<Query>[Key & keyof z.output<Query>] };

export type AddressOf<Name extends RouteName> = ([ParamsIn<Name>] extends [never]
  ? { params?: never }
  : { params: Record<ParamsIn<Name>, string | number> }) &
  (Routes[Name] extends { query: infer Query } ? Part<"query", QueryValues<Query>> : { query?: never });

export type BodyOf<Name extends RouteName> = Routes[Name] extends { body: infer Body }
  ? z.input<Body>
  : Routes[Name] extends { takesFile: true }
    ? Blob
    : undefined;

export type CallOf<Name extends RouteName> = AddressOf<Name> &
  (BodyOf<Name> extends undefined ? { body?: never } : { body: BodyOf<Name> });

type AsJson<Value> = Value extends Date
  ? string
  : Value extends object
    ? { [Key in keyof Value]: AsJson<Value[Key]> }
    : Value;

export type AnswerOf<Name extends RouteName> =
  Routes[Name]["answer"] extends JsonAnswer<infer Value> ? AsJson<Value> : unknown;
