export type Content = Node | string | null | undefined | false;
type Attributes = Readonly<Record<string, string | number | undefined>>;

const NEXT_PAGE = 100;

/** Every element is made here, and a string is only ever added as text, so no name can become markup. */
function filled<Made extends Element>(made: Made, attributes: Attributes, children: readonly Content[]): Made {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) made.setAttribute(name, String(value));
  }
  for (const child of children) if (child) made.append(child);
  return made;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Content[]
): HTMLElementTagNameMap[Tag] {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag: keyof SVGElementTagNameMap, attributes: Attributes = {}, ...children: Content[]): SVGElement {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(label: string, description: string, act: () => void): HTMLButtonElement {
  const made = html("button", { type: "button", title: description, "aria-label": description }, label);
  made.addEventListener("click", act);
  return made;
}

export function classes(...names: (string | false | undefined)[]): string {
  return names.filter(Boolean).join(" ");
}

/** A name that wraps between its parts. */
export function breakable(name: string): Content[] {
  return name.split(/(?<=[./@_])/).flatMap((part) => [part, html("wbr")]);
}

/** A list that is drawn a page at a time, because it may have thousands of items. */
export function paged<Item>(items: readonly Item[], firstPage: number, draw: (item: Item) => Content[]): Content[] {
  const list = html("ul");
  const more = html("button", { type: "button", class: "more" });
  const drawUpTo = (length: number): void => {
    for (const item of items.slice(list.childElementCount, length)) list.append(html("li", {}, ...draw(item)));
    const [shown, rest] = [list.childElementCount, items.length - list.childElementCount];
    const next = Math.min(rest, Math.max(shown, NEXT_PAGE));
    more.hidden = rest === 0;
    more.textContent = `Show ${next.toLocaleString("en")} more${next < rest ? ` of ${rest.toLocaleString("en")}` : ""}`;
  };
  more.addEventListener("click", () => {
    const shown = list.childElementCount;
    drawUpTo(shown + Math.max(shown, NEXT_PAGE));
    list.children[shown]?.querySelector("a")?.focus();
  });
  // A button in the place of one item would save nothing.
  drawUpTo(items.length > firstPage + 1 ? firstPage : items.length);
  return [list, more];
}
