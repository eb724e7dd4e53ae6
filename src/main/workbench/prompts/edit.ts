import type { PromptSet } from '@shared/prompts'
import type { PromptEdit } from '@shared/window/prompts'
import { contentId } from '../../store/content-id'

export const editedMark = ' (edited)'

/** An edited set is no longer what its file or task gives, and says so until every edit is undone. */
export function edited(set: PromptSet, { start, removed, rows: added }: PromptEdit): PromptSet {
  const { name, origin } = set
  const rows = [...set.rows.slice(0, start), ...added, ...set.rows.slice(start + removed)]
  if (origin.kind !== 'edited') {
    return {
      ...set,
      rows,
      name: name + editedMark,
      origin: { kind: 'edited', from: origin, rowsId: contentId(set.rows) },
    }
  }
  if (!origin.from || origin.rowsId !== contentId(rows)) return { ...set, rows }
  return {
    ...set,
    rows,
    name: name.endsWith(editedMark) ? name.slice(0, -editedMark.length) : name,
    origin: origin.from,
  }
}
