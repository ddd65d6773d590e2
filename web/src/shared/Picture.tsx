// Pictures are fetched by script, since an <img> cannot send the seat's key.
import { useEffect, useState } from "preact/hooks";
import { getFile, key } from "./api";
import { connected } from "./live";

/** Each picture's address, by the key that fetched it and its hash. It is fetched once, wherever it is shown. */
const addresses = new Map<string, Promise<string>>();

function addressOf(digest: string): Promise<string> {
  const name = `${key.value} ${digest}`;
  const address =
    addresses.get(name) ??
    getFile(`/handouts/${digest}`).then(async (response) => URL.createObjectURL(await response.blob()));
  addresses.set(name, address);
  address.catch(() => addresses.delete(name));
  return address;
}

/** The picture's address, or "" until it has come. */
export function usePicture(digest: string | null | undefined): string {
  const [fetched, setFetched] = useState({ digest, url: "" });
  const online = connected.value;
  useEffect(() => {
    let wanted = true;
    if (digest && online)
      addressOf(digest).then(
        (url) => wanted && setFetched({ digest, url }),
        () => undefined,
      );
    return () => {
      wanted = false;
    };
  }, [digest, online]);
  return fetched.digest === digest ? fetched.url : "";
}

export function Picture({ digest, alt }: { digest: string; alt: string }) {
  const url = usePicture(digest);
  return url ? <img class="picture" src={url} alt={alt} /> : <p class="muted">Fetching the picture…</p>;
}
