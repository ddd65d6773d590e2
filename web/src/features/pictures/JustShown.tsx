import { useState } from "preact/hooks";
import type { ItemView } from "../../generated/types";
import { Dialog } from "../../shared/Dialog";
import { Picture } from "../../shared/Picture";

/** Opens a picture on the phone as the GM shows it. Those already on the board when the page loaded stay there. */
export function JustShown({ items }: { items: ItemView[] }) {
  const ids = () => new Set(items.map(({ id }) => id));
  const [seen, setSeen] = useState(ids);
  const shown = items.find(({ id, image }) => image && !seen.has(id));
  if (!shown?.image) return null;
  return (
    <Dialog title={shown.title || "A picture"} onClose={() => setSeen(new Set([...seen, shown.id]))}>
      <Picture digest={shown.image} alt={shown.title || "A picture from the GM"} />
      {shown.text && <p class="prose written">{shown.text}</p>}
    </Dialog>
  );
}
