// The GM screen's places, the pages under each, and the menu of things that she needs rarely.
import type { ComponentType } from "preact";
import { CaseCorkboard, CaseList } from "../features/board/CaseBoard";
import { BookPage } from "../features/book/BookPage";
import { Matrix } from "../features/cast/Matrix";
import { Checker } from "../features/checker/Checker";
import { HowIReadIt } from "../features/checker/HowIReadIt";
import { DiscordDialog } from "../features/discord/Discord";
import { NewMystery } from "../features/editor/NewMystery";
import { Write, WriteTools } from "../features/editor/Write";
import { Files } from "../features/files/Files";
import { Home } from "../features/home/Home";
import { MadeUpList } from "../features/madeup/MadeUpList";
import { SceneMap } from "../features/map/SceneMap";
import { ShowPicture } from "../features/pictures/ShowPicture";
import { Quit } from "../features/program/Quit";
import { Report } from "../features/program/Report";
import { Rehearsal } from "../features/rehearsal/Rehearsal";
import { OptionalRules } from "../features/rules/OptionalRules";
import { Background } from "../features/scene/Background";
import { Search } from "../features/search/Search";
import { TimelinePage } from "../features/story/TimelinePage";
import { EndOfPlay } from "../features/time/EndOfPlay";
import { PassTime } from "../features/time/PassTime";
import { open } from "../shared/Dialog";
import { go, type Page, page } from "../shared/gmPage";
import { view } from "../shared/gmView";
import { showRule } from "../shared/RuleLink";
import { switchTheme } from "../shared/stored";
import { Scenes } from "./Scenes";

/** In the top bar's order. A place is shown once it has a page, and opens at its first. */
export const PLACES = ["Play", "Write", "Prepare", "Book", "Board"] as const;
export type Place = (typeof PLACES)[number];

interface Entry {
  place?: Place;
  /** Its name among its place's tabs and in the palette. */
  title?: string;
  Show: ComponentType;
  /** `wide` hides the investigators. `whole` hides the scenes too, and leaves padding to the page. */
  frame?: "wide" | "whole";
  /** Takes the place of the buttons for play in the top bar. */
  Tools?: ComponentType;
}

export const PAGES: Record<Page["at"], Entry> = {
  home: { Show: Home, frame: "whole", Tools: () => null },

  here: { place: "Play", Show: Scenes },
  scene: { place: "Play", Show: Scenes },
  background: { place: "Play", title: "Background and foes", Show: Background },
  search: { place: "Play", title: "Search your notes", Show: Search },

  write: { place: "Write", title: "Write your notes", Show: Write, frame: "whole", Tools: WriteTools },

  check: { place: "Prepare", title: "Checker", Show: Checker },
  rehearsal: { place: "Prepare", title: "Rehearsal", Show: Rehearsal, frame: "wide" },
  map: { place: "Prepare", title: "Map", Show: SceneMap, frame: "wide" },
  matrix: { place: "Prepare", title: "Ability matrix", Show: Matrix },
  source: { place: "Prepare", title: "How I read it", Show: Source, frame: "wide" },

  board: { place: "Board", title: "Corkboard", Show: CaseCorkboard, frame: "whole" },
  list: { place: "Board", title: "Case board as a list", Show: CaseList },

  book: { place: "Book", title: "People and places", Show: BookPage, frame: "wide" },
  timeline: { place: "Book", title: "Timeline and recaps", Show: TimelinePage, frame: "wide" },
};

const MENU: Record<string, () => void> = {
  "Campaigns and mysteries": () => go({ at: "home" }),
  "New mystery…": () => open(<NewMystery />),
  "Search your notes": () => go({ at: "search" }),
  "Look up a rule…": () => showRule("contents"),
  "Show a picture…": () => open(<ShowPicture />),
  "Pass time…": () => open(<PassTime />),
  "End the session or case…": () => open(<EndOfPlay />),
  "Import, export and print…": () => open(<Files />),
  "Discord…": () => open(<DiscordDialog />),
  "Things you made up…": () => open(<MadeUpList />),
  "Optional rules…": () => open(<OptionalRules />),
  "Switch between dark and light": switchTheme,
};

/** These follow on her own computer, and not on a host. */
const AT_HOME: Record<string, () => void> = {
  "Report a problem…": () => open(<Report />),
  "Quit Coreclue…": () => open(<Quit />),
};

export const menu = () => (view().room.hosted ? MENU : { ...MENU, ...AT_HOME });

export const PAGE_LIST = Object.entries(PAGES).map(([at, entry]) => ({ ...entry, to: { at } as Page }));
export const pagesOf = (place: Place | undefined) => PAGE_LIST.filter((each) => each.place === place);

function Source() {
  const now = page.value;
  if (now.at !== "source") return null;
  return <HowIReadIt key={`${now.file}:${now.line}`} file={now.file} line={now.line} />;
}
