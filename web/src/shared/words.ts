export const figure = (number: number) => String(number).replace("-", "−");
export const signed = (number: number) => (number < 0 ? figure(number) : `+${number}`);
export const counted = (number: number, noun: string) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
export const range = (from: number, to: number) =>
  Array.from({ length: Math.max(to - from + 1, 0) }, (_, step) => from + step);

/** Whether a word of a name is only a title, or "the". */
export const isTitle = (word: string) =>
  /^(dr|mr|mrs|ms|miss|the|sir|lady|lord|professor|sergeant|captain|inspector|reverend|father)\.?$/i.test(
    word,
  );

/** A first name, where nobody else shares it. */
export function short(name: string, everyone: string[]): string {
  const first = (full: string) => full.split(" ").find((word) => !isTitle(word)) ?? full;
  return everyone.filter((other) => first(other) === first(name)).length > 1 ? name : first(name);
}

/** A time in milliseconds, as her browser writes it. */
export const when = (time: number) =>
  new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** Without case or accents. */
export const fold = (text: string) =>
  text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'");

/** Whether the text has every word of the query. */
export const matches = (text: string, query: string) =>
  fold(query)
    .split(/\s+/)
    .every((word) => fold(text).includes(word));

/** Orders names by the reader's alphabet. */
export const byName = new Intl.Collator(undefined, { numeric: true }).compare;
