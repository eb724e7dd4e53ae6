// A table that shows one page at a time is exported whole, by turning through its pages.

/** Show each page in turn, call `read` on it, and go back to where the user was. */
export type Leafing = (read: () => void) => Promise<void>

export const turners = new WeakMap<Element, Leafing>()

/** A page turner belongs to the first table after it. */
export function leafingOf(table: Element): Leafing {
  const inOrder = [...document.querySelectorAll('table, .page-turner')]
  return turners.get(inOrder[inOrder.indexOf(table) - 1] ?? table) ?? (async (read) => read())
}
