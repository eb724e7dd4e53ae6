// Turns a text with slots into rows in which every slot is one token.
import { parseReference, slotPattern, slotsOf, type TaskDefinition, type WordLists } from '@shared/tasks'
import { RandomStream } from '../../random/stream'
import { quote } from '../row-faults'
import type { Tokenizer } from '../tokenizer'
import { Unbuildable, type DrawnRow, type Template } from './task'

/** One template of a task. Its `words` are those that the tokenizer can use. */
export type Frame = Omit<TaskDefinition, 'templates'> & { text: string }
type Fill = (text: string) => string

const mostExamplesTried = 200

/** The frame's text with each slot replaced by what this prompt writes there, which may still hold references. */
function promptPattern({ text, clean }: Frame, changes?: Record<string, string>): string {
  const fillings = new Map(Object.entries({ ...clean, ...changes }))
  return text.replace(slotPattern, (whole, slot: string) => fillings.get(slot) ?? whole)
}

/** Draws as many different entries from each list as the patterns refer to. */
function wordDrawer(words: WordLists, patterns: string[]): (random: RandomStream) => Fill {
  const references = new Map(patterns.flatMap(slotsOf).map((reference) => [reference, parseReference(reference)]))
  const needs = Object.entries(words).map(([list, entries]) => {
    const count = Math.max(0, ...[...references.values()].filter((each) => each.list === list).map(({ draw }) => draw))
    if (entries.length >= count) return { list, entries, count }
    throw new Unbuildable(`its list ${quote(list)} has ${entries.length} words of one token, and it needs ${count}`)
  })
  return (random) => {
    const drawn = new Map(needs.map(({ list, entries, count }) => [list, random.sample(entries, count)]))
    return (pattern) =>
      pattern.replace(slotPattern, (_, reference: string) => {
        const { list, draw, form } = references.get(reference)!
        const entry = drawn.get(list)![draw - 1]!
        return typeof entry === 'string' ? entry : entry[form!]!
      })
  }
}

/** An example's tokens and each slot's place among them, or null where a slot is not a token of its own. */
function layoutOf(tokenizer: Tokenizer, frame: Frame, fill: Fill) {
  const upTo = (length: number) => fill(promptPattern({ ...frame, text: frame.text.slice(0, length) }))
  const ids = tokenizer.encode(upTo(frame.text.length))
  const places: [slot: string, index: number][] = []
  for (const { 0: whole, 1: slot, index } of frame.text.matchAll(slotPattern)) {
    const through = tokenizer.encode(upTo(index + whole.length))
    const word = upTo(index + whole.length).slice(upTo(index).length)
    if (through.some((id, at) => id !== ids[at]) || tokenizer.token(through.at(-1)!).text.trim() !== word) return null
    places.push([slot!, through.length - 1])
  }
  return { ids, places }
}

function findLayout(tokenizer: Tokenizer, frame: Frame, drawWords: (random: RandomStream) => Fill) {
  const random = new RandomStream(0, 'layout')
  for (let tried = 0; tried < mostExamplesTried; tried++) {
    const layout = layoutOf(tokenizer, frame, drawWords(random))
    if (layout) return layout
  }
  throw new Unbuildable(`no words were found that make each slot of ${quote(frame.text)} one token`)
}

export function slotTemplate(tokenizer: Tokenizer, frame: Frame): Template {
  const clean = promptPattern(frame)
  const changed = (['corrupt', 'control'] as const).flatMap((role) =>
    frame[role] ? [[role, promptPattern(frame, frame[role])] as const] : [],
  )
  // A list's words were chosen as tokens with a space before them.
  const scored = (['answers', 'distractors', 'probes'] as const).flatMap((role) =>
    frame[role] ? [[role, frame[role].map((choice) => choice.replace(/^\{/, ' {'))] as const] : [],
  )
  const drawWords = wordDrawer(frame.words, [clean, ...[...changed, ...scored].flatMap(([, patterns]) => patterns)])
  const { ids, places } = findLayout(tokenizer, frame, drawWords)
  const inSlot = new Set(places.map(([, index]) => index))
  const keepsLayout = (text: string) => {
    const own = tokenizer.encode(text)
    return own.length === ids.length && own.every((id, index) => id === ids[index] || inSlot.has(index))
  }

  return {
    name: frame.name,
    positions: Object.fromEntries(
      Object.keys(frame.clean ?? {}).map((label) => places.find(([slot]) => slot === label)!),
    ),
    draw(random): DrawnRow {
      const fill = drawWords(random)
      return {
        clean: fill(clean),
        ...Object.fromEntries(changed.map(([role, pattern]) => [role, fill(pattern)])),
        ...Object.fromEntries(scored.map(([role, patterns]) => [role, patterns.map(fill)])),
      }
    },
    // Two entries may share a form, as two countries share a language.
    fits: (row) =>
      row.clean !== row.corrupt &&
      row.clean !== row.control &&
      !row.answers?.some((answer) => row.distractors?.includes(answer)) &&
      keepsLayout(row.clean) &&
      (row.corrupt === undefined || keepsLayout(row.corrupt)),
  }
}
