import { go, page } from "../shared/gmPage";
import { PAGES, pagesOf } from "./places";

/** The tabs of a place that has several pages. Play's are in the left-hand column instead. */
export function Tabs() {
  const { place } = PAGES[page.value.at];
  const tabs = pagesOf(place).filter(({ title }) => title);
  if (!place || place === "Play" || tabs.length < 2) return null;
  return (
    <fieldset class="tabs" aria-label={`Pages of ${place}`}>
      {tabs.map(({ title, to }) => (
        <button
          type="button"
          key={to.at}
          aria-current={to.at === page.value.at ? "page" : undefined}
          onClick={() => go(to)}
        >
          {title}
        </button>
      ))}
    </fieldset>
  );
}

export function CurrentPage() {
  const { Show } = PAGES[page.value.at];
  return <Show />;
}
