// A page of the PDF that the notes were made from.
import { useEffect, useState } from "preact/hooks";
import { explain, getFile } from "../../shared/api";
import { Button } from "../../shared/controls";
import { Dialog } from "../../shared/Dialog";
import { useFetched } from "../../shared/poll";

export function PrintedPage({ first }: { first: number }) {
  return (
    <Dialog title="As printed" eyebrow="Only you" wide>
      <PrintedSheet first={first} notes="case" />
    </Dialog>
  );
}

/** `notes` is their address. It turns to `first` whenever that changes. */
export function PrintedSheet({ first, notes }: { first: number; notes: string }) {
  const [page, setPage] = useState(first);
  useEffect(() => setPage(first), [first]);
  const [shown, setShown] = useState({ page: 0, url: "", problem: "" });
  const pages = useFetched(`/screen/printed?notes=${notes}` as "/screen/printed").answer?.pages;
  useEffect(() => {
    let wanted = true;
    getFile(`/screen/printed/${page}?notes=${notes}`)
      .then((response) => response.blob())
      .then(
        (picture) => wanted && setShown({ page, url: URL.createObjectURL(picture), problem: "" }),
        (error) => wanted && setShown({ page, url: "", problem: explain(error) }),
      );
    return () => {
      wanted = false;
    };
  }, [page]);
  useEffect(() => () => URL.revokeObjectURL(shown.url), [shown.url]);
  return (
    <>
      <div class="row spread">
        <Button disabled={page <= 1} onClick={() => setPage(page - 1)}>
          ← Previous
        </Button>
        <span class="muted" role="status">
          {shown.page === page ? `Page ${page}${pages ? ` of ${pages}` : ""}` : "Fetching the page…"}
        </span>
        <Button disabled={page === pages} onClick={() => setPage(page + 1)}>
          Next →
        </Button>
      </div>
      {shown.problem && <p role="alert">{shown.problem}</p>}
      {shown.url && <img class="printed" src={shown.url} alt={`Page ${shown.page} as printed`} />}
    </>
  );
}
