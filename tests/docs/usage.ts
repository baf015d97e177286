// Compiled against the generated types. Each @ts-expect-error fails the build if the type is too loose.
import type { components, operations } from "./schema";

type Schemas = components["schemas"];
type Start = operations["startGame"]["requestBody"]["content"]["application/json"];

export const start: Start = { mode: "practice" };
export const moves: Schemas["MoveList"] = { seq: 0, moves: [{ type: "play", slot: 18 }, { type: "draw" }] };

export function getCurrentGame(problem: Schemas["Problem"]): Schemas["Game"] | undefined {
  return problem.code === "stale_seq" ? problem.game : undefined;
}

// @ts-expect-error An archive game needs a date.
export const undated: Start = { mode: "archive" };
// @ts-expect-error There is no such status.
export const status: Schemas["Game"]["status"] = "lost";
// @ts-expect-error There is no such code.
export const code: Schemas["Problem"]["code"] = "oops";
