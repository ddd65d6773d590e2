// A link to an entry of the rules look-up. It opens on top of whatever is showing, so nothing half done is lost.
import "./rule-link.css";
import { signal } from "@preact/signals";

/** The id of the entry that is open, "contents", or nothing. */
export const ruleShown = signal("");

export function showRule(id: string): void {
  ruleShown.value = id;
}

export function RuleLink({ id, look = "", children }: { id: string; look?: string; children: string }) {
  return (
    <button
      type="button"
      class={`rule-link ${look}`}
      aria-label={look.startsWith("tag") ? `Rule: ${children}` : undefined}
      onClick={() => showRule(id)}
    >
      {children}
    </button>
  );
}
