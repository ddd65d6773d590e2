// Her file, line by line, beside what Coreclue made of it.
import "./checker.css";
import { useEffect, useState } from "preact/hooks";
import { Button, Select, Tag } from "../../shared/controls";
import { view } from "../../shared/gmView";
import { useFetched } from "../../shared/poll";
import { WhereNotesAre } from "../campaigns/WhereNotesAre";
import { FindingCard, useReport } from "./Checker";

const WINDOW = 1500;

export function HowIReadIt({ file, line = 0 }: { file?: string | undefined; line?: number | undefined }) {
  const { room } = view();
  const { answer: source, problem } = useFetched("/screen/source", room.notes_version);
  const report = useReport().answer;
  const [chosen, setChosen] = useState(file);
  const [start, setStart] = useState(line - (line % WINDOW || (line && WINDOW)));
  const loaded = !!source;
  useEffect(() => {
    if (loaded) document.querySelector(".source .sought")?.scrollIntoView({ block: "center" });
  }, [loaded]);

  const shown = source?.files.find(({ name }) => name === chosen) ?? source?.files[0];
  const lines = shown?.text.split("\n") ?? [];
  const inFile = <T extends { file: string }>(things: T[] = []) =>
    things.filter((thing) => thing.file === shown?.name);
  const readings = inFile(source?.readings);
  const findings = inFile(report?.findings);
  const choose = (name: string) => {
    setChosen(name);
    setStart(0);
  };
  return (
    <>
      <h2 class="title">How I read it</h2>
      <WhereNotesAre />
      {problem && <p role="alert">{problem}</p>}
      {source && source.files.length > 1 && (
        <Select
          label="File"
          value={shown?.name ?? ""}
          onPick={choose}
          options={source.files.map(({ name }) => [name, name])}
        />
      )}
      {start > 0 && <Button onClick={() => setStart(start - WINDOW)}>Earlier lines</Button>}
      <div class="source">
        {lines.slice(start, start + WINDOW).map((text, place) => {
          const number = start + place + 1;
          return (
            <div key={number} class={number === line ? "sought" : ""}>
              <span class="muted">{number}</span>
              <code>{text}</code>
              <div class="stack tight">
                {readings
                  .filter((reading) => reading.line === number)
                  .map((reading, at) => (
                    <Tag key={at} look={reading.kind === "scene" ? "core" : "accent"}>
                      {reading.text}
                    </Tag>
                  ))}
                {findings
                  .filter((finding) => Math.max(finding.line, 1) === number)
                  .map((finding, at) => (
                    <FindingCard key={at} finding={finding} placed />
                  ))}
              </div>
            </div>
          );
        })}
      </div>
      {start + WINDOW < lines.length && <Button onClick={() => setStart(start + WINDOW)}>Later lines</Button>}
    </>
  );
}
