// A face in a frame: its picture, or else a monogram in a colour that the name always gets.
import "./portrait.css";
import type { Picture } from "../generated/types";
import { usePicture } from "./Picture";
import { isTitle } from "./words";

interface Props {
  name: string;
  picture?: Picture | null | undefined;
  /** A person's frame is round, unless it is `square`. */
  kind?: "person" | "place" | "group" | "thing";
  square?: boolean;
  /** Any CSS length. Left out, it is the `--portrait` of the page around it, or 2.25rem. */
  size?: string;
}

/** The first and last initials. Someone known only as "the lame man" has a question mark. */
export function monogram(name: string, kind = "person"): string {
  const all = name.split(/\s+/).filter((word) => /[\p{L}\p{N}]/u.test(word));
  const described = /^(the|an?)\s.*\s\p{Ll}+$|^(the|an?)\s\p{Ll}+$|^[tT]he\s\p{Ll}|^An?\s\p{Ll}/u;
  if (kind === "person" && described.test(name)) return "?";
  const words = all.filter((word) => !isTitle(word) && !/^\d+$/.test(word));
  const [first = "?", ...rest] = (words.length ? words : all).map((word) => word.match(/[\p{L}\p{N}]/u)?.[0]);
  return (first + (rest.at(-1) ?? "")).toUpperCase();
}

const hue = (name: string) =>
  [...name].reduce((sum, each) => (sum * 31 + (each.codePointAt(0) ?? 0)) % 360, 7);

export function Portrait({ name, picture, kind = "person", square, size }: Props) {
  const url = usePicture(picture?.digest);
  const letters = monogram(name, kind);
  const background = letters === "?" ? "#33343b" : `hsl(${hue(name)} 26% 31%)`;
  return (
    <span
      class={`portrait ${square || kind !== "person" ? "square" : ""}`}
      style={{ "--portrait": size, background }}
      data-letters={url ? "" : letters}
      aria-hidden="true"
    >
      {url && (
        <img
          src={url}
          alt=""
          draggable={false}
          style={{ objectPosition: `${picture?.x ?? 50}% ${picture?.y ?? 20}%` }}
        />
      )}
    </span>
  );
}
