// Indirect object identification: of two people, the one who is not named again receives the thing.
import lists from '@resources/tasks/ioi.json'
import { InputError } from '@shared/failure'
import type { Tokenizer } from '../tokenizer'
import { fillSlots, singleTokenWords, slotPosition, type Template } from './task'

/** Two for the clean prompt, three for the corrupt one and two for the control. */
const namesInRow = 7
const orders = { ABBA: '{IO} and {S1}', BABA: '{S1} and {IO}' }

type Words = Record<'names' | 'places' | 'things', string[]>

function usableWords(tokenizer: Tokenizer): Words {
  const take = (list: keyof Words, needed: number) => {
    const words = singleTokenWords(tokenizer, lists[list])
    if (words.length >= needed) return words
    throw new InputError(
      `The ioi task cannot be built for this model: ${words.length} of its ${lists[list].length} ${list} are single ` +
        `tokens, and it needs ${needed}. Load prompts of your own from a file instead.`,
    )
  }
  return { names: take('names', namesInRow), places: take('places', 1), things: take('things', 1) }
}

function template(tokenizer: Tokenizer, name: string, frame: string, { names, places, things }: Words): Template {
  // Every slot is one token, so any words give the same positions.
  const example = { IO: names[0]!, S1: names[1]!, S2: names[1]!, place: places[0]!, thing: things[0]! }
  const at = (slot: string) => slotPosition(tokenizer, frame, example, slot)
  const end = tokenizer.encode(fillSlots(frame, example)).length - 1
  const positions = { IO: at('IO'), S1: at('S1'), 'S1+1': at('S1') + 1, S2: at('S2'), end }

  return {
    name,
    draw(random) {
      const drawn = random.sample(names, namesInRow)
      const scene = { place: random.pick(places), thing: random.pick(things) }
      const sentence = (io: number, s1: number, s2: number) =>
        fillSlots(frame, { ...scene, IO: drawn[io]!, S1: drawn[s1]!, S2: drawn[s2]! })
      return {
        clean: sentence(0, 1, 1),
        corrupt: sentence(2, 3, 4),
        control: sentence(5, 6, 6),
        answers: [` ${drawn[0]}`],
        distractors: [` ${drawn[1]}`],
        probes: [` ${drawn[0]}`],
        positions,
      }
    },
  }
}

export function ioi(tokenizer: Tokenizer): Template[][] {
  const words = usableWords(tokenizer)
  return lists.frames.map((frame, index) =>
    Object.entries(orders).map(([order, pair]) =>
      template(tokenizer, `${order}-${index + 1}`, frame.replace('{pair}', pair), words),
    ),
  )
}
