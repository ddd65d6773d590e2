import type { SheetView } from "../../generated/types";

/** What stands between them and an attack of any kind, on one line. */
export const defenseLine = ({ hit_threshold, armor_text, defenses }: SheetView) =>
  [
    `Hit Threshold ${hit_threshold}`,
    `Armor ${armor_text || "none"}`,
    ...Object.entries(defenses).map(([name, points]) => `${name} ${points}`),
  ].join(" · ");
