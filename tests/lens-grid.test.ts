// The lens keeps what it has read, which must never show in what it answers.
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { claimFor, joinLens } from '@shared/lens-cells'
import { compareRequestSchema, lensRequestSchema } from '@shared/requests'
import { compare } from '../src/main/engine/lens/compare/compare'
import { lens } from '../src/main/engine/lens/grid/lens'
import { engineContext } from './support/engine-context'
import { plantedTransport } from './support/planted-lens'
import { differences } from './support/reference-match'
import { fixtures, useScratch } from './support/scratch'

const scratch = useScratch()
const prompt = 'When Cleo and Jon walked to the school, Jon handed a map to'
const jacobianOf = (fixture) => [join(fixtures, fixture, 'jacobian.safetensors')]
const read = (context, settings) =>
  lens(context, lensRequestSchema.parse({ kind: 'lens', model: 'tiny', prompt, track: [' Cleo'], ...settings }))

describe.each(['tiny-gpt2', 'tiny-mistral', 'tiny-gemma3'])('on %s', (fixture) => {
  // Ranks must be equal, and seed 0 draws a map under which two of tiny-gemma3's scores are 1e-7 apart.
  const settings = { transports: jacobianOf(fixture), mid: true, top: 2, seed: 1 }

  test('a prompt that was typed and edited reads as one that was read at once', async () => {
    const context = await engineContext(fixture)
    let shown = await read(context, { ...settings, prompt: 'When' })
    for (const typed of ['When Cleo and Kit met', 'When Cleo and J', `${prompt} Eli`, prompt]) {
      const rest = await read(context, { ...settings, prompt: typed, held: shown.tokens.map(({ id }) => id) })
      expect(rest.firstPosition).toBeGreaterThan(1)
      expect(rest.lanes[2].layers[0].positions).toHaveLength(rest.tokens.length - rest.firstPosition)
      shown = joinLens(shown, rest)
    }
    expect(differences(shown, await read(await engineContext(fixture), settings))).toEqual([])
    expect(differences(shown, await read(await engineContext(fixture, { chunkBytes: 512 }), settings))).toEqual([])
  })
})

test.each([
  { bos: false },
  { seed: 1 },
  { random: 'sign' },
  { track: [' Jon'] },
  { top: 3 },
  { transports: jacobianOf('tiny-llama') },
])('nothing is reused after %j', async (change) => {
  const context = await engineContext('tiny-gpt2')
  const settings = { transports: jacobianOf('tiny-gpt2') }
  const before = await read(context, settings)
  const after = await read(context, { ...settings, ...change })
  expect(differences(after, before)).not.toEqual([])
  expect(differences(after, await read(await engineContext('tiny-gpt2'), { ...settings, ...change }))).toEqual([])
})

describe('a lane', async () => {
  const context = await engineContext('tiny-gpt2')
  const transports = jacobianOf('tiny-gpt2')

  test('of a zero tuned lens is the logit lane', async () => {
    const zero = await plantedTransport(
      scratch.folder(),
      32,
      () => 0,
      () => 0,
    )
    const [logit, tuned] = (await read(context, { transports: [zero], randomOf: [] })).lanes
    expect(tuned.name).toBe('tuned')
    expect(differences(tuned.layers, logit.layers.slice(0, 3))).toEqual([])
  })

  test("of Random-J is a comparison's first draw", async () => {
    const control = 'When Eli and Kit met'
    const rankIn = async (text) =>
      (await read(context, { transports, prompt: text })).lanes[2].layers[1].positions.at(-1).tracked[0].rank
    const prompts = {
      name: 'one',
      origin: { kind: 'file', path: '' },
      exact: true,
      rows: [{ row: 1, clean: prompt, control, probes: [' Cleo'] }],
    }
    const { lanes } = await compare(
      context,
      compareRequestSchema.parse({ kind: 'compare', model: 'tiny', prompts, transports, layers: [1, 1] }),
    )
    expect(lanes[2].draws[0]).toBe(Math.log2((await rankIn(control)) / (await rankIn(prompt))))
  })

  test('makes only the careful claim of a cell', async () => {
    const [logit, mid, fitted, random] = (await read(context, { transports, mid: true })).lanes
    const top = JSON.stringify(fitted.layers[1].positions[4].top[0].text)
    expect(claimFor(fitted, 1, 4).supports).toBe(
      `Under the model's final readout, the state leaving block 1 at position 4, carried by the jacobian transport, scores ${top} first.`,
    )
    expect(claimFor(fitted, 1, 4).doesNotSupport).toMatch(
      /will say.*feature for it exists.*drives the answer.*not calibrated/,
    )
    expect(claimFor(random, 1, 4).supports).toMatch(/keeps every singular value/)
    expect([logit, mid].map((lane) => /own output/.test(claimFor(lane, 3, 4).supports))).toEqual([true, false])
    expect(claimFor(fitted, 3, 4)).toBeNull()
  })

  test('stops growing at the end of the context, and says so', async () => {
    const { tokens, flags } = await read(context, { generate: 200, track: [] })
    expect(tokens).toHaveLength(128)
    expect(flags).toMatchObject([{ code: 'context-full', message: expect.stringContaining('113 of the 200') }])
  })
})
