// Opening a document of hers as a mystery.

import { key } from "../../shared/api";
import { Button, Form } from "../../shared/controls";
import { open } from "../../shared/Dialog";
import { view } from "../../shared/gmView";
import { type Read, ReadDocument } from "../documents/ReadDocument";
import { rulesetOptions } from "../rules/rulesetOptions";
import { HowToOpen, WAYS_TO_PLAY } from "./HowToOpen";
import { load } from "./loading";

interface Options {
  /** The address of the notes that it is a newer version of, if she has said so already. */
  of?: string | undefined;
  importInstead?: () => void;
}

let opened = 0;
export function openMystery(files: File[], options: Options = {}): void {
  open(<OpenMystery key={++opened} files={files} {...options} />);
}

export function OpenMystery({ files, importInstead, of }: Options & { files: File[] }) {
  const otherwise = importInstead && (
    <Button look="quiet accent" onClick={importInstead}>
      Import its characters instead…
    </Button>
  );
  return (
    <ReadDocument to={{ path: "/screen/uploads", key: key.value }} files={files} otherwise={otherwise}>
      {(read) => <WhatNext {...read} of={of} />}
    </ReadDocument>
  );
}

function WhatNext({ upload, summary, terms, of }: Read & Options) {
  const aboutTheCopy = (
    <p class="muted small">
      {terms.folder ? "Coreclue" : "The host"} keeps a copy, which you change in Write. Changes to your own
      file do not reach it until you bring that in as a newer version.
    </p>
  );
  if (of)
    return (
      <Form submit="Bring it in" onSubmit={() => load("newer", { upload, of })}>
        {aboutTheCopy}
      </Form>
    );
  // Once a case is closed, similar notes under another title are more likely the next one.
  const isNewer = summary.is_the_case && (!view().case.ended || summary.title === view().notes.title);
  return (
    <HowToOpen
      choice={{ upload }}
      ways={[...WAYS_TO_PLAY, "newer", "keep"]}
      first={isNewer ? "newer" : undefined}
      rulesets={rulesetOptions(terms)}
      {...(summary.ruleset_is_named ? { named: summary.ruleset } : { guessed: summary.ruleset })}
    >
      {aboutTheCopy}
    </HowToOpen>
  );
}
