import { useEffect, useState } from "preact/hooks";
import type { Line } from "../../generated/types";
import { explain, get } from "../../shared/api";
import { Button, Tag } from "../../shared/controls";
import { notify } from "../../shared/notice";

type Told = Pick<Line, "text" | "secret">;

const PAGE = 50;

/** The log, newest first. Older pages count back from the newest line, so they are dropped when that changes. */
export function Log({ lines, names }: { lines: Told[]; names: string[] }) {
  const [older, setOlder] = useState<Told[]>([]);
  const newest = JSON.stringify(lines);
  useEffect(() => setOlder([]), [newest]);
  const [total, setTotal] = useState(-1);
  const all = [...lines, ...older];
  const more = async () => {
    const page = await get(`/screen/log?skip=${all.length}`).catch((error) => notify(explain(error)));
    if (page) setOlder([...older, ...page]);
    if (page && page.length < PAGE) setTotal(all.length + page.length);
  };
  return (
    <>
      <ol class="log">
        {all.map(({ text, secret }, place) => {
          const name = names.find((each) => text.startsWith(`${each} `)) ?? "";
          return (
            <li key={all.length - place}>
              <b>{name}</b>
              {text.slice(name.length)} {secret && <Tag>GM only</Tag>}
            </li>
          );
        })}
      </ol>
      {all.length >= PAGE && all.length !== total && (
        <Button look="quiet" onClick={more}>
          Earlier
        </Button>
      )}
    </>
  );
}

/** The lines at the top of `now` that were not in `before`. An undo only takes lines away, and gives none. */
export function newLines(now: string[], before: string[]): string[] {
  const startsOld = (place: number) =>
    before.slice(0, now.length - place).every((line, step) => line === now[place + step]);
  const place = [...now.keys(), now.length].find(startsOld) ?? 0;
  return now.length < before.length || (place === now.length && before.length) ? [] : now.slice(0, place);
}
