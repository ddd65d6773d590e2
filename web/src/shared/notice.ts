import { signal } from "@preact/signals";

export interface Offer {
  label: string;
  run: () => void;
}

export const notice = signal<{ text: string; offer: Offer | undefined; tone: string } | null>(null);

export function notify(text: string, offer?: Offer, tone: "refused" | "done" = "refused"): void {
  notice.value = text ? { text, offer, tone } : null;
}
