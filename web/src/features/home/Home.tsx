// The home page: starting something new, and her campaigns and mysteries.
import "./home.css";
import type { BundledMystery } from "../../generated/types";
import { Button, Tag } from "../../shared/controls";
import { open } from "../../shared/Dialog";
import { view } from "../../shared/gmView";
import { connected } from "../../shared/live";
import { useFetched } from "../../shared/poll";
import { Backups } from "../backups/Backups";
import { ChooseNotes } from "../campaigns/ChooseNotes";
import { PlayMystery, WAYS_TO_PLAY } from "../campaigns/HowToOpen";
import { listChanges } from "../campaigns/loading";
import { openMystery } from "../campaigns/OpenMystery";
import { FilePicker } from "../documents/FilePicker";
import { NewMystery } from "../editor/NewMystery";
import { UnsavedNotes } from "../saving/Saving";
import { CampaignList } from "./CampaignList";
import { MysteryList } from "./MysteryList";

export function Home() {
  const { hosted, notes_version, notes_missing, notes_typed } = view().room;
  const version = [listChanges.value, connected.value, notes_version, notes_missing, notes_typed].join();
  const { answer: home, problem } = useFetched("/screen/campaigns", version);
  return (
    <div>
      <div class="home stack">
        <h2 class="title">Campaigns and mysteries</h2>
        {problem && <p role="alert">{problem}</p>}
        <UnsavedNotes />
        <div class="starts">
          <section class="card stack tight">
            <h3 class="item-title">Write your own</h3>
            <p class="muted">
              From the hook to the ending, a question at a time. You finish with an outline that can already
              be solved.
            </p>
            <div class="row">
              <Button look="primary" onClick={() => open(<NewMystery />)}>
                New mystery…
              </Button>
            </div>
          </section>
          <section class="card stack tight">
            <h3 class="item-title">Open a scenario</h3>
            <p class="muted">
              A PDF, Word or OpenDocument file, a web page, a Foundry journal, Markdown or text. You can also
              drop it here.
            </p>
            <div class="row">
              <FilePicker label="Open a PDF or document…" onPick={openMystery} />
              <Button look="quiet accent" onClick={() => open(<ChooseNotes />)}>
                {hosted ? "A folder…" : "A folder or a path…"}
              </Button>
            </div>
          </section>
          <section class="card stack tight" aria-label="Ready to play">
            <h3 class="item-title">Ready to play</h3>
            {home?.bundled.map((each) => (
              <Bundled key={each.name} {...each} />
            ))}
          </section>
        </div>
        {home && (
          <div class="lists">
            {!hosted && <CampaignList home={home} />}
            <MysteryList home={home} />
          </div>
        )}
        {home && !hosted && (
          <Backups present={[...home.campaigns, ...home.deleted_campaigns].map(({ id }) => id)} />
        )}
      </div>
    </div>
  );
}

function Bundled({ name, title, ruleset, about }: BundledMystery) {
  const play = () =>
    open(
      <PlayMystery
        title={title}
        choice={{ bundled: name }}
        named={ruleset}
        ways={[...WAYS_TO_PLAY, "keep"]}
      />,
    );
  return (
    <Button look="bundled" title={about} onClick={play}>
      {title} <Tag>{ruleset}</Tag>
    </Button>
  );
}
