// The rehearsal under way and those before it. They outlive the page, so that she can look elsewhere meanwhile.
import { signal } from "@preact/signals";
import type { Rehearsal, RehearsalNews, RehearsalWanted } from "../../generated/types";
import { explain, key } from "../../shared/api";
import { postForLines } from "../../shared/lines";

export const RUNS = 300;
const KEPT = 4;

export interface Trial {
  /** What was tried, in words. */
  label: string;
  /** What it was based on, to tell when that has changed. */
  basis: string;
  result: Rehearsal;
}

/** Newest first. */
export const trials = signal<Trial[]>([]);
export const underWay = signal<{ stop: AbortController; runs: number } | null>(null);
export const problem = signal("");

export async function rehearse(wanted: RehearsalWanted, label: string, basis: string): Promise<void> {
  if (underWay.value) return;
  const stop = new AbortController();
  const earlier = trials.value
    .filter((each) => each.label !== label || each.basis !== basis)
    .slice(0, KEPT - 1);
  const hear = ({ result, problem: why }: RehearsalNews) => {
    if (why) problem.value = why;
    if (!result) return;
    trials.value = [{ label, basis, result }, ...earlier];
    underWay.value = { stop, runs: result.runs };
  };
  problem.value = "";
  underWay.value = { stop, runs: 0 };
  try {
    await postForLines("/screen/rehearsal", { ...wanted, runs: RUNS }, key.value, stop.signal, hear);
  } catch (error) {
    if (!stop.signal.aborted) problem.value = explain(error);
  }
  underWay.value = null;
}
