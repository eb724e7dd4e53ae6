// A label is a token's index. When a prompt is edited, each label has to follow its token.
import type { InspectedPrompt, PromptRow } from '@shared/prompts'

/** Where the token at `index` went. A token that was replaced together with its neighbours went nowhere. */
export function followToken(before: number[], after: number[], index: number): number | undefined {
  const shorter = Math.min(before.length, after.length)
  let head = 0
  while (head < shorter && before[head] === after[head]) head++
  let tail = 0
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++

  const growth = after.length - before.length
  if (index < head || growth === 0) return index
  const isOnlyChange = head + tail === before.length - 1 && growth > 0
  return index >= before.length - tail || isOnlyChange ? index + growth : undefined
}

export const needsLabelsMoved = (before: PromptRow, after: PromptRow) =>
  before.clean !== after.clean &&
  before.positions === after.positions &&
  Boolean(before.positions ?? before.textPositions)

/** @param bos the model's BOS token, which labels do not count */
export function withMovedLabels(
  row: PromptRow,
  before: InspectedPrompt,
  after: InspectedPrompt,
  bos?: number,
): PromptRow {
  const [was, is] = [before, after].map(({ clean }) => clean.slice(clean[0]?.id === bos ? 1 : 0).map(({ id }) => id))
  const moved = Object.entries(before.positions).flatMap(([label, index]) => {
    const place = followToken(was!, is!, index - (before.clean.length - was!.length))
    return label === 'end' || place === undefined ? [] : [[label, place] as const]
  })
  return { ...row, positions: moved.length > 0 ? Object.fromEntries(moved) : undefined, textPositions: undefined }
}
