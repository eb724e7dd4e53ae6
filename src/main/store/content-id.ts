import { hash } from 'node:crypto'

/** The order of keys counts, so pass what a schema returned. */
export function contentId(content: object): string {
  return hash('sha256', JSON.stringify(content))
}
