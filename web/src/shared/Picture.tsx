// A handout's picture. It is fetched by script, since an <img> cannot send the seat's key.
import { useEffect, useState } from "preact/hooks";
import { getFile } from "./api";
import { connected } from "./live";

export function Picture({ digest, alt }: { digest: string; alt: string }) {
  const [url, setUrl] = useState("");
  const online = connected.value;
  useEffect(() => {
    if (!online || url) return;
    getFile(`/handouts/${digest}`)
      .then(async (response) => setUrl(URL.createObjectURL(await response.blob())))
      .catch(() => undefined);
  }, [digest, online, url]);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  return url ? <img class="picture" src={url} alt={alt} /> : <p class="muted">Fetching the picture…</p>;
}
