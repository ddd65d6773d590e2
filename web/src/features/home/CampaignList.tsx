import type { HomeView, Listing, Relisting } from "../../generated/types";
import { attempt, table } from "../../shared/api";
import { Button, Tag } from "../../shared/controls";
import { open } from "../../shared/Dialog";
import { go } from "../../shared/gmPage";
import { notify } from "../../shared/notice";
import { when } from "../../shared/words";
import { listChanges } from "../campaigns/loading";
import { Deleted, ListedRow, Rename } from "./parts";

async function openCampaign(id: string): Promise<void> {
  const opened = await attempt("/screen/campaigns/open", { id });
  if (opened) location.assign(opened.answer.link);
}

async function change(wanted: Relisting): Promise<boolean> {
  const done = await attempt("/screen/campaigns/change", wanted);
  if (done?.answer.link) location.assign(done.answer.link.replace("#", "?home#"));
  else listChanges.value++;
  return !!done;
}

function menuFor({ id, title }: Listing) {
  const restore = { label: "Restore", run: () => change({ id, deleted: false }).then(() => notify("")) };
  return {
    "Rename…": () => open(<Rename name={title} rename={(name) => change({ id, name })} />),
    "Make a copy": () => attempt("/screen/campaigns/copy", { id }).then(() => listChanges.value++),
    Delete: async () => {
      if (await change({ id, deleted: true }))
        notify(`${title} is deleted, and its links are closed.`, restore, "done");
    },
  };
}

export function CampaignList({ home }: { home: HomeView }) {
  const about = ({ id, title, opened }: Listing) => {
    const played = home.mysteries.filter((each) => each.campaigns.includes(id)).map((each) => each.title);
    return [played.join() !== title && played.join(", "), `Opened ${when(opened)}`]
      .filter(Boolean)
      .join(" · ");
  };
  return (
    <section class="stack tight" aria-label="Campaigns">
      <h3 class="eyebrow">Campaigns</h3>
      <ul class="stack tight">
        {home.campaigns.map((each) => (
          <ListedRow
            key={each.id}
            title={each.title}
            tags={each.id === table && <Tag look="accent">this one</Tag>}
            about={about(each)}
            menu={menuFor(each)}
          >
            <Button
              label={`Open ${each.title}`}
              onClick={() => (each.id === table ? go({ at: "here" }) : openCampaign(each.id))}
            >
              Open
            </Button>
          </ListedRow>
        ))}
      </ul>
      <Deleted things={home.deleted_campaigns} restore={(id) => change({ id, deleted: false })} />
    </section>
  );
}
