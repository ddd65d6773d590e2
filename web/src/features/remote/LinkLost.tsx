// Tells a remote player what to do when the table has been out of reach for a while.
import { useEffect, useState } from "preact/hooks";
import { connected } from "../../shared/live";
import { isRemote } from "./AskToEnter";

const PATIENCE = 8000;

export function LinkLost() {
  const lost = isRemote && !connected.value;
  const [long, setLong] = useState(false);
  useEffect(() => {
    setLong(false);
    const timer = setTimeout(() => setLong(lost), PATIENCE);
    return () => clearTimeout(timer);
  }, [lost]);
  if (!lost || !long) return null;
  return (
    <p class="card lit" role="alert">
      The table is out of reach. If the GM sends a new link, open it and pick the same name.
    </p>
  );
}
