import { later } from "../../shared/later";

export const LaterWords = later("your messages", async () => (await import("./Words")).Words);
export const LaterJournal = later("your journal", async () => (await import("./Journal")).Journal);
