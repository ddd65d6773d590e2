import type { Option } from "../../shared/controls";

interface Offered {
  rulesets: string[];
  suits?: Record<string, string[]>;
}

/** The rulesets for a picker, each with the published games that it suits. */
export const rulesetOptions = ({ rulesets, suits = {} }: Offered): Option[] =>
  rulesets.map((name) => [name, suits[name]?.length ? `${name}, for ${suits[name].join(" or ")}` : name]);
