// The phone's tabs, and the pages under each. Five tabs is all that a thumb can use at 360 pixels,
// so a new page goes under one of these.
import type { ComponentChildren } from "preact";
import { WhosWho } from "../features/book/WhosWho";
import { Hand } from "../features/cards/Hand";
import { Log } from "../features/log/Log";
import { LaterJournal, LaterWords } from "../features/private/later";
import { LaterRules } from "../features/rulebook/later";
import { Story } from "../features/story/Story";
import type { PlayerView } from "../generated/types";
import { CaseTab, CorkboardTab } from "./CaseTab";
import { Options } from "./Options";
import { SheetTab } from "./SheetTab";
import { TableTab } from "./TableTab";

export interface Seated {
  view: PlayerView;
  /** Leaves the seat. */
  stand: () => void;
}

interface Page {
  /** On its button, which shows only where a tab has several pages. */
  name: string;
  /** Left out, the investigator's name. */
  title?: string;
  show: (seated: Seated) => ComponentChildren;
}

interface Tab {
  name: string;
  pages: [Page, ...Page[]];
  /** Left out, it is always there. */
  offered?: (view: PlayerView) => boolean;
}

export const TABS: [Tab, ...Tab[]] = [
  {
    name: "Sheet",
    pages: [{ name: "Abilities", show: ({ view }) => <SheetTab view={view} /> }],
  },
  {
    // What the players know and think.
    name: "Case",
    pages: [
      { name: "Clues", title: "What we know", show: ({ view }) => <CaseTab view={view} /> },
      { name: "Corkboard", title: "Corkboard", show: ({ view }) => <CorkboardTab view={view} /> },
      { name: "People", title: "Who’s who", show: ({ view }) => <WhosWho whosWho={view.whos_who} /> },
      {
        name: "Story",
        title: "The story so far",
        show: ({ view }) => (
          <Story
            version={JSON.stringify([
              view.story,
              view.whos_who.version,
              view.log[0],
              view.board.items.length,
            ])}
          />
        ),
      },
    ],
  },
  {
    name: "Cards",
    offered: ({ sheet: { hand } }) => hand.pushes !== null || hand.cards.length > 0,
    pages: [{ name: "Hand", title: "Your cards", show: ({ view }) => <Hand sheet={view.sheet} /> }],
  },
  {
    name: "Table",
    pages: [
      { name: "Party", title: "The table", show: ({ view }) => <TableTab view={view} /> },
      {
        name: "Log",
        title: "What happened",
        show: ({ view }) => (
          <Log
            lines={view.log.map((text) => ({ text }))}
            names={[view.sheet, ...view.allies].map(({ name }) => name)}
          />
        ),
      },
    ],
  },
  {
    // What is the player's own, and outside the story.
    name: "More",
    pages: [
      { name: "Options", title: "More", show: (seated) => <Options {...seated} /> },
      { name: "Rules", title: "The rules", show: () => <LaterRules /> },
      { name: "Journal", title: "Your journal", show: ({ view }) => <LaterJournal who={view.sheet.name} /> },
      {
        name: "Tell GM",
        title: "A private word",
        show: ({ view }) => <LaterWords who={view.sheet.name} words={view.words} />,
      },
    ],
  },
];
