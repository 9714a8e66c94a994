declare const HOLDS: unique symbol;

/** A response whose body is this value's JSON, for a handler that cannot simply return the value. */
export interface JsonResponse<Value> extends Response {
  readonly [HOLDS]: Value;
}

/** Vouches for JSON that was written elsewhere, such as on a compute thread. */
export function holding<Value = never>(response: Response): JsonResponse<NoInfer<Value>> {
  return response as JsonResponse<Value>;
}

export function withStatus<Value>(status: number, value: Value): JsonResponse<Value> {
  return holding<Value>(Response.json(value, { status }));
}
