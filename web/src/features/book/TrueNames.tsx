import { isTitle } from "../../shared/words";
import { rows } from "./rows";

/** Warns that a text for the players has the true name of someone whom they know only by an alias. */
export function TrueNames({ text }: { text: string }) {
  const written = new Set(text.split(/[^\p{L}\p{N}]+/u));
  const named = (rows.value ?? []).filter(({ name, alias, kind }) => {
    const words = name.split(/[^\p{L}\p{N}]+/u).filter((word) => word.length > 1 && !isTitle(word));
    return alias && (kind === "person" ? words.some((word) => written.has(word)) : text.includes(name));
  });
  return (
    <>
      {named.map(({ id, name, alias }) => (
        <p class="card lit" role="status" key={id}>
          This names {name}, whom they know only as {alias}.
        </p>
      ))}
    </>
  );
}
