import { WidgetType } from "@codemirror/view";
import { render, type VNode } from "preact";

/** A component in the editor's text. It is drawn afresh only when its key changes. */
export class Drawn extends WidgetType {
  constructor(
    private readonly key: string,
    private readonly content: (element: HTMLElement) => VNode,
  ) {
    super();
  }

  override eq(other: Drawn): boolean {
    return this.key === other.key;
  }

  toDOM(): HTMLElement {
    const element = document.createElement("span");
    render(this.content(element), element);
    return element;
  }

  override destroy(element: HTMLElement): void {
    render(null, element);
  }
}
