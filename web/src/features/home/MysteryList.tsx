import type { HomeView, ListedMystery, Relisting } from "../../generated/types";
import { attempt } from "../../shared/api";
import { Button, Tag } from "../../shared/controls";
import { open } from "../../shared/Dialog";
import { go } from "../../shared/gmPage";
import { notify } from "../../shared/notice";
import { when } from "../../shared/words";
import { ChooseNotes, JoinNotes } from "../campaigns/ChooseNotes";
import { PlayMystery } from "../campaigns/HowToOpen";
import { listChanges } from "../campaigns/loading";
import { downloadNotes } from "../saving/Saving";
import { Versions } from "../saving/Versions";
import { Deleted, ListedRow, Rename } from "./parts";

async function change(wanted: Relisting): Promise<boolean> {
  const done = await attempt("/screen/mysteries/change", wanted);
  listChanges.value++;
  return !!done;
}

function menuFor({ id, title, path, missing }: ListedMystery, inPlay: boolean) {
  const restore = { label: "Restore", run: () => change({ id, deleted: false }).then(() => notify("")) };
  const deleted = `${title} is ${path ? "off the list. Your file is untouched" : "deleted"}.`;
  return {
    "Rename…": () => open(<Rename name={title} rename={(name) => change({ id, name })} />),
    ...(!missing && {
      "Make a copy": () => attempt("/screen/mysteries/copy", { id }).then(() => listChanges.value++),
      "Bring in a newer version…": () => open(<ChooseNotes of={id} title={title} />),
      "Earlier versions…": () => open(<Versions address={id} />),
      Download: () => downloadNotes(id),
    }),
    ...(inPlay && { "Join this case to other notes…": () => open(<JoinNotes />) }),
    Delete: async () => (await change({ id, deleted: true })) && notify(deleted, restore, "done"),
  };
}

function Row({ mystery, home }: { mystery: ListedMystery; home: HomeView }) {
  const { id, title, path, missing, changed, campaigns } = mystery;
  const inPlay = id === home.in_play;
  const played = home.campaigns.filter((each) => campaigns.includes(each.id)).map((each) => each.title);
  const about = [
    path || `Changed ${when(changed)}`,
    !inPlay && played.length && `Played in ${played.join(", ")}`,
  ];
  const tags = (
    <>
      {inPlay && <Tag look="accent">in play</Tag>} {missing && <Tag look="bad">moved or renamed</Tag>}
    </>
  );
  return (
    <ListedRow
      title={title}
      tags={tags}
      about={about.filter(Boolean).join(" · ")}
      menu={menuFor(mystery, inPlay)}
    >
      {missing ? (
        <Button
          label={`Find ${title}`}
          onClick={() => open(inPlay ? <JoinNotes /> : <ChooseNotes of={id} title={title} />)}
        >
          Find…
        </Button>
      ) : (
        <>
          <Button
            label={`Write in ${title}`}
            onClick={() => go({ at: "write", notes: inPlay ? "case" : id })}
          >
            Write
          </Button>
          <Button label={`Play ${title}`} onClick={() => open(<PlayMystery id={id} title={title} />)}>
            Play…
          </Button>
        </>
      )}
    </ListedRow>
  );
}

export function MysteryList({ home }: { home: HomeView }) {
  return (
    <section class="stack tight" aria-label="Your mysteries">
      <h3 class="eyebrow">Your mysteries</h3>
      {!home.in_play && (
        <div class="card lit row">
          <p class="grow">
            The case in play has no notes of its own. The game holds their text as it last was.
          </p>
          <Button onClick={() => open(<JoinNotes />)}>Join it to its notes…</Button>
        </div>
      )}
      <ul class="stack tight">
        {home.mysteries.map((each) => !each.deleted && <Row key={each.id} mystery={each} home={home} />)}
      </ul>
      <Deleted
        things={home.mysteries.filter(({ deleted }) => deleted)}
        restore={(id) => change({ id, deleted: false })}
      />
    </section>
  );
}
