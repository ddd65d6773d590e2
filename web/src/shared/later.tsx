// A part of a screen that is fetched only when it is first shown.
import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useEffect } from "preact/hooks";
import { Button } from "./controls";

export function later<Props extends object>(name: string, fetch: () => Promise<ComponentType<Props>>) {
  const fetched = signal<{ Part?: ComponentType<Props>; failed?: boolean }>({});
  return (props: Props) => {
    useEffect(() => {
      fetch().then(
        (Part) => {
          fetched.value = { Part };
        },
        () => {
          fetched.value = { failed: true };
        },
      );
    }, []);
    const { Part, failed } = fetched.value;
    if (Part) return <Part {...props} />;
    return (
      <div class="splash stack" role="status">
        <p class="muted">
          {failed ? `The table was out of reach, so ${name} could not be fetched.` : `Fetching ${name}…`}
        </p>
        {/* A browser remembers a failed import until the page is loaded again. */}
        {failed && <Button onClick={() => location.reload()}>Try again</Button>}
      </div>
    );
  };
}
