// Pictures that are pasted, dropped or chosen. Each is stored with the notes, and named in a paragraph of its own.
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

export type StorePicture = (picture: Blob) => Promise<string | null>;

export async function addPictures(view: EditorView, files: File[], store: StorePicture): Promise<void> {
  for (const file of files) {
    const name = await store(file);
    if (!name) continue;
    const { doc, selection } = view.state;
    // The end of the paragraph, past a scene's hidden lines of type and links.
    let line = doc.lineAt(selection.main.head);
    const rest = /^(?:\n.*\S.*)*(?:\s*\n\W*(?:Scene Type|Lead-).*)*/.exec(
      doc.sliceString(line.to, line.to + 5000),
    );
    if (line.text.trim()) line = doc.lineAt(line.to + (rest?.[0].length ?? 0));
    const insert = `${line.text.trim() ? "\n" : ""}\n![Picture](<${name}>)${line.text.trim() ? "" : "\n"}`;
    view.dispatch({
      changes: { from: line.to, insert },
      selection: { anchor: line.to + insert.indexOf("]") },
      scrollIntoView: true,
    });
    view.focus();
  }
}

const picturesIn = (data: DataTransfer | null) =>
  [...(data?.files ?? [])].filter((file) => file.type.startsWith("image/"));

export const pictures = (store: StorePicture): Extension =>
  EditorView.domEventHandlers({
    paste({ clipboardData }, view) {
      // Words copied from a word processor come with a picture of themselves.
      const files = clipboardData?.types.includes("text/rtf") ? [] : picturesIn(clipboardData);
      addPictures(view, files, store);
      return files.length > 0;
    },
    dragover: (event) => void event.stopPropagation(),
    drop(event, view) {
      const files = picturesIn(event.dataTransfer);
      // Any other file goes on to the screen, which offers to open it.
      if (!files.length) return !!event.dataTransfer?.files.length;
      event.stopPropagation();
      dispatchEvent(new DragEvent("dragleave"));
      view.dispatch({
        selection: { anchor: view.posAtCoords({ x: event.clientX, y: event.clientY }, false) },
      });
      addPictures(view, files, store);
      return true;
    },
  });
