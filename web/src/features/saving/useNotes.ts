// The notes at an address, for a page that edits them. An address is "case", or a mystery's id.
import { signal } from "@preact/signals";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { FileText } from "../../generated/types";
import { attempt, explain, getFile, Refused } from "../../shared/api";
import { notify } from "../../shared/notice";
import { packed } from "../files/transfer";
import { openSession, type Session } from "./session";

export class Notes {
  constructor(
    readonly address: string,
    /** Null until they have been opened. */
    readonly session: Session | null,
    readonly failure: { text: string; code: string } | null,
  ) {}

  /** Always her latest text. A component that reads it is drawn again as she types. */
  get files(): FileText[] | null {
    return this.session?.files.value ?? null;
  }

  get id(): string {
    return this.session?.opened.value.id ?? this.address;
  }

  get title(): string {
    return this.session?.opened.value.title ?? "";
  }

  edit = (name: string, text: string): void => this.session?.edit(name, text);

  /** Saves now, and says whether everything is saved. */
  save = async (): Promise<boolean> => {
    await this.session?.sync();
    return !this.session?.unsaved.value;
  };

  /** Gives the name for the text to use, or null after showing why not. */
  addPicture = async (picture: Blob): Promise<string | null> => {
    const files = await packed([new File([picture], "picture")]).catch((error) => notify(error.message));
    const content = files?.picture;
    if (content === undefined) return null;
    return (await attempt("/screen/writing/picture", { notes: this.id, content }))?.answer.name ?? null;
  };

  /** A blob's address for the picture that a file names. It rejects if there is no such picture. */
  pictureUrl = async (file: string, written: string): Promise<string> => {
    const query = new URLSearchParams({ notes: this.id, file, written });
    return URL.createObjectURL(await (await getFile(`/screen/writing/picture?${query}`)).blob());
  };
}

/** The notes that the page on show is editing. */
export const openNotes = signal<Notes | null>(null);

const TRY_AGAIN_AFTER = 2000;

/** `replaced` is called at once when the text changes other than by `edit`: a merge, a draft, a restored version. */
export function useNotes(address: string, replaced?: (files: FileText[]) => void): Notes {
  const [found, setFound] = useState<Notes | null>(null);
  const listener = useRef(replaced);
  listener.current = replaced;
  useEffect(() => {
    let wanted = true;
    let session: Session | undefined;
    let timer: number | undefined;
    const hear = (files: FileText[]) => listener.current?.(files);
    const begin = async () => {
      try {
        session = await openSession(address);
        if (!wanted) return;
        session.listeners.add(hear);
        session.sync();
        setFound(new Notes(address, session, null));
      } catch (error) {
        if (!wanted) return;
        const code = error instanceof Refused ? error.code : "";
        setFound(new Notes(address, null, { text: explain(error), code }));
        timer = setTimeout(begin, TRY_AGAIN_AFTER);
      }
    };
    begin();
    return () => {
      wanted = false;
      clearTimeout(timer);
      session?.listeners.delete(hear);
      if (session?.unsaved.value) session.sync();
    };
  }, [address]);
  const notes = useMemo(
    () => (found?.address === address ? found : new Notes(address, null, null)),
    [found, address],
  );
  useEffect(() => {
    openNotes.value = notes;
    return () => {
      openNotes.value = null;
    };
  }, [notes]);
  return notes;
}

/** Gives the new mystery's id, or null after showing why not. */
export async function createMystery(text: string): Promise<string | null> {
  return (await attempt("/screen/writing/create", { text }))?.answer.id ?? null;
}
