// A picture that she has dropped, pasted or chosen. She sees it first, and one tap shows it.
import { useEffect, useMemo, useState } from "preact/hooks";
import { Button, Choices, Field, Form } from "../../shared/controls";
import { close, Dialog } from "../../shared/Dialog";
import { names, view } from "../../shared/gmView";
import { FileButton } from "./PicturePicker";
import { uploadPicture } from "./upload";

export function ShowPicture({ files: given = [] }: { files?: File[] }) {
  const [[file, ...rest], setFiles] = useState(given);
  const [title, setTitle] = useState("");
  const [to, setTo] = useState<string | null>(null);
  const [sending, setSending] = useState(false);
  const url = useMemo(() => (file ? URL.createObjectURL(file) : ""), [file]);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  const next = () => {
    setTitle("");
    if (rest.length) setFiles(rest);
    else close();
  };
  const show = async () => {
    if (!file || sending) return;
    setSending(true);
    const query = new URLSearchParams({ title: title.slice(0, 200), to: to ?? "" });
    if (await uploadPicture(`/screen/pictures/show?${query}`, file)) next();
    setSending(false);
  };
  return (
    <Dialog title="Show a picture" eyebrow={rest.length ? `${rest.length} more after this` : undefined}>
      {!file && (
        <>
          <FileButton label="Choose a picture" onPick={(chosen) => setFiles([chosen])} />
          <p class="muted small">You can also drop or paste one anywhere on your screen.</p>
        </>
      )}
      {rest.length > 0 && <Button onClick={next}>Skip this one</Button>}
      {file && (
        <Form submit={sending ? "Sending…" : `Show ${to ?? "everyone"}`} onSubmit={show}>
          <img class="picture dropped" src={url} alt="What they will see" />
          <Field label="Title, as they will see it (optional)" value={title} onInput={setTitle} focus />
          <Choices
            legend="Who sees it?"
            options={[null, ...names(view().party)]}
            chosen={to}
            onPick={setTo}
            show={(name) => name ?? "Everyone"}
          />
        </Form>
      )}
    </Dialog>
  );
}
