/** Strings among `children` become text nodes, so data can never turn into markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** Leaves equal text alone, which keeps the user's selection and spares a layout. */
export function setText(node: HTMLElement, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/** Hides `node` while there is no text. */
export function setOptionalText(node: HTMLElement, text: string | undefined): void {
  node.hidden = !text;
  setText(node, text ?? '');
}

/** Gives `list` one child for each item, rebuilding it only when they change. */
export function setItems<Item>(list: HTMLElement, items: Item[], create: (item: Item) => HTMLElement): void {
  const key = JSON.stringify(items);
  if (list.dataset.items === key) return;
  list.dataset.items = key;
  list.replaceChildren(...items.map(create));
}

/** The children of a `dl`. */
export function terms(rows: (Node | string)[][]): HTMLElement[] {
  return rows.flatMap(([term, meaning]) => [element('dt', {}, term), element('dd', {}, meaning)]);
}

export function elementsOf(holders: { element: HTMLElement }[]): HTMLElement[] {
  return holders.map((holder) => holder.element);
}
