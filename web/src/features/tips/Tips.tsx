// A sentence or two, the first time that each thing happens. This phone remembers which it has shown.
import "./tips.css";
import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { GuideView } from "../../generated/types";
import { Button } from "../../shared/controls";
import { recall, store } from "../../shared/stored";

type Topic = GuideView["met"][number];

const TITLES: Record<Topic, string> = {
  clue: "Clues",
  spend: "Spending",
  test: "Rolling",
  wound: "Wounds",
  shock: "Shocks",
  card: "Cards",
};

const read = signal(recall("tips").split(" "));
const isNew = (guide: GuideView, topic: Topic) => !read.value.includes(`${guide.game}:${topic}`);

function putAway(guide: GuideView, topic: Topic): void {
  if (isNew(guide, topic)) read.value = [...read.value, `${guide.game}:${topic}`];
  store("tips", read.value.join(" "));
}

function Words({ guide, topic }: { guide: GuideView; topic: Topic }) {
  return (
    <p>
      <b>{TITLES[topic]}.</b> {guide.tips[topic]}
    </p>
  );
}

/** The tip for the first new thing that has happened. It stays until it is put away. */
export function NextTip({ guide }: { guide: GuideView }) {
  const topic = guide.met.find((each) => isNew(guide, each));
  return (
    <div role="status">
      {topic && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: with large text it scrolls, so the keyboard must reach it
        <section class="tip" aria-label="Tip" tabIndex={0}>
          <Words guide={guide} topic={topic} />
          <Button onClick={() => putAway(guide, topic)}>Got it</Button>
        </section>
      )}
    </div>
  );
}

/** A tip in the dialog where a thing is first done. It stays while that is open, so that no button moves. */
export function FirstTime({ guide, topic }: { guide: GuideView; topic: Topic }) {
  const [first] = useState(() => isNew(guide, topic));
  useEffect(() => putAway(guide, topic), []);
  return first ? (
    <div class="tip">
      <Words guide={guide} topic={topic} />
    </div>
  ) : null;
}

export function AllTips({ guide }: { guide: GuideView }) {
  const topics = (Object.keys(TITLES) as Topic[]).filter((topic) => guide.tips[topic]);
  return (
    <section class="card stack">
      <h2 class="eyebrow">How to play</h2>
      {topics.map((topic) => (
        <Words key={topic} guide={guide} topic={topic} />
      ))}
    </section>
  );
}
