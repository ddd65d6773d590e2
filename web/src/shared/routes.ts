// The paths that can be asked for, from the types generated for the server's routes.
import type { Gets, Posts, Raw } from "../generated/types";

/** A path with any text in place of each {parameter}. */
type Filled<Path> = Path extends `${infer Before}{${string}}${infer After}`
  ? `${Before}${string}${Filled<After>}`
  : Path;
export type WithQuery<Path extends string> = Path | `${Path}?${string}`;

/** The routes that reply in JSON. */
export type GetPath = { [Path in keyof Gets]: Gets[Path] extends Raw ? never : Path }[keyof Gets];
export type PostPath = { [Path in keyof Posts]: ReplyOf<Path> extends Raw ? never : Path }[keyof Posts];
/** The routes that reply with a file. */
export type FilePath = WithQuery<Filled<Exclude<keyof Gets, GetPath>>>;

export type RequestOf<Path extends keyof Posts> = Posts[Path]["request"];
export type ReplyOf<Path extends keyof Posts> = Posts[Path]["reply"];
