// What is read as written, and yet looks like a slip that nobody would see in an editor.
import type { PromptRow } from '@shared/prompts'
import { quote } from './row-faults'

const invisible = /(?![\n ])[\p{Cc}\p{Zs}\u00ad\u200b\u2060\ufeff]/u

const others = (rows: unknown[]) => (rows.length > 1 ? ` (and ${rows.length - 1} more)` : '')

function invisibleCharacters(rows: PromptRow[]): string[] {
  const found = rows.flatMap(({ row, clean, corrupt = '', control = '' }) => {
    const character = invisible.exec(clean + corrupt + control)?.[0]
    return character ? { row, code: character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0') } : []
  })
  if (!found[0]) return []
  return [`Row ${found[0].row}${others(found)} has an invisible character, U+${found[0].code}, which the model is fed.`]
}

function leadingSpaces(rows: PromptRow[]): string[] {
  const spaced = rows.filter(({ clean }) => clean.startsWith(' '))
  if (!spaced[0]) return []
  return [`Row ${spaced[0].row}${others(spaced)} starts with a space, which changes its first token.`]
}

function lookalikeTemplates(rows: PromptRow[]): string[] {
  const names = new Set(rows.flatMap(({ template }) => template ?? []))
  const lookalikes = Map.groupBy(names, (name) => name.normalize('NFKC').toLowerCase().replace(/\.$/, ''))
  const first = [...lookalikes.values()].find((group) => group.length > 1)
  return first ? [`${first.map(quote).join(' and ')} count as different templates.`] : []
}

export const oddities = (rows: PromptRow[]) =>
  [invisibleCharacters, leadingSpaces, lookalikeTemplates].flatMap((notice) => notice(rows))
