// A page of the PDF that the notes were made from.
import { useEffect, useState } from "preact/hooks";
import { explain, getFile } from "../../shared/api";
import { Button } from "../../shared/controls";
import { Dialog } from "../../shared/Dialog";
import { useFetched } from "../../shared/poll";

export function PrintedPage({ first }: { first: number }) {
  const [page, setPage] = useState(first);
  const [shown, setShown] = useState({ page: 0, url: "", problem: "" });
  const pages = useFetched("/screen/printed").answer?.pages;
  useEffect(() => {
    let wanted = true;
    getFile(`/screen/printed/${page}`)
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
    <Dialog title={`Page ${page}${pages ? ` of ${pages}` : ""}`} eyebrow="As printed · only you" wide>
      <div class="row spread">
        <Button disabled={page <= 1} onClick={() => setPage(page - 1)}>
          ← Previous
        </Button>
        <span class="muted" role="status">
          {shown.page !== page && "Fetching the page…"}
        </span>
        <Button disabled={page === pages} onClick={() => setPage(page + 1)}>
          Next →
        </Button>
      </div>
      {shown.problem && <p role="alert">{shown.problem}</p>}
      {shown.url && <img class="printed" src={shown.url} alt={`Page ${shown.page} as printed`} />}
    </Dialog>
  );
}
