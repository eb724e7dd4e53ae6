// The matched comparison, on models and transports whose right answer is known.
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { compareRequestSchema } from '@shared/requests'
import { randomFamilies } from '@shared/transports'
import { compare } from '../src/main/engine/lens/compare/compare'
import { range } from '../src/main/engine/tensor/shape'
import { readPromptFile } from '../src/main/prompts/prompt-file'
import { engineContext } from './support/engine-context'
import { plantedTransport } from './support/planted-lens'
import { fixtures, useScratch } from './support/scratch'

const scratch = useScratch()
const width = 32
const jacobian = join(fixtures, 'tiny-gpt2/jacobian.safetensors')
const { rows: fixtureRows } = await readPromptFile(join(fixtures, 'tiny-gpt2/prompts.jsonl'), { exact: false })
const planted = (entry, bias) => plantedTransport(scratch.folder(), width, entry, bias)

function run(context, rows, transports, settings = {}) {
  const numbered = rows.map((row, index) => ({ ...row, row: index + 1 }))
  const prompts = { name: 'test', origin: { kind: 'file', path: 'test' }, exact: false, rows: numbered }
  return compare(
    context,
    compareRequestSchema.parse({ kind: 'compare', model: 'tiny', prompts, transports, ...settings }),
  )
}

const codes = ({ flags }) => flags.map(({ code }) => code)
const sixteenRows = fixtureRows.flatMap((row) => [row, { ...row, clean: row.control, control: row.corrupt }])

describe('a planted answer', () => {
  const count = 14

  /** The blocks add nothing, so a state is its token's embedding. Cue i lies on axis i, and its probe on axis 16 + i. */
  async function cueModel({ leak }) {
    const context = await engineContext('tiny-gpt2')
    const { weights, tokenizer } = context.model
    const silenced = weights.blocks.flatMap(({ attentionOut, down }) => [attentionOut, down])
    for (const leaf of [
      ...silenced.flatMap(({ weight, bias }) => [weight, bias]),
      weights.positions,
      weights.finalNorm.bias,
    ])
      leaf.data.fill(0)
    weights.finalNorm.gain.data.fill(1)

    const words = range(256, tokenizer.vocabulary)
      .map((id) => tokenizer.token(id))
      .filter(({ id, text }) => /^ \w{3,}$/.test(text) && tokenizer.encode(text).join() === String(id))
    const place = ({ id }, axes) =>
      weights.embedding[0].data.set(
        range(0, width).map((axis) => axes[axis] ?? 0),
        id * width,
      )
    const rows = range(0, count).map((index) => {
      const [cue, probe] = words.slice(2 * index)
      place(cue, { [index]: 5, [16 + index]: 5 * leak })
      place(probe, { [16 + index]: 5 })
      return { clean: `a${cue.text}`, probes: [probe.id], template: 'cue' }
    })
    return { context, rows }
  }

  test('a map from each cue to its probe adds, and only at its own layer', async () => {
    const { context, rows } = await cueModel({ leak: 0 })
    const path = await planted((out, from, layer) => (layer === 1 ? out === from + 16 : out === from))
    const result = await run(context, rows, [path])
    const [logit, fitted] = result.lanes
    expect(result).toMatchObject({ verdict: 'adds', drawsBeaten: 20, prespecified: false })
    expect(fitted.prompts).toMatchObject(Array(count).fill({ layer: 1, position: 2 }))
    expect(Math.max(...fitted.prompts.map(({ rank }) => rank))).toBe(1)
    expect(fitted.passAtK[0]).toEqual({ k: 1, prompts: 1, controls: 0 })
    expect(fitted.byLayer.map(({ gain }, layer) => gain.value === logit.byLayer[layer].gain.value)).toEqual([
      true,
      false,
      true,
    ])
    expect((await run(context, rows, [path], { search: 'one-layer', searchLayer: 2 })).verdict).toBe('comparable')
    for (const settings of [{ summary: 'median' }, { search: 'mean-log' }, { positions: 'all' }]) {
      expect((await run(context, rows, [path], settings)).verdict).toBe('adds')
    }
  })

  test('its transpose does not', async () => {
    const { context, rows } = await cueModel({ leak: 0 })
    const path = await planted((out, from) => Number(from === out + 16) + Number(out === from) / 10)
    expect((await run(context, rows, [path])).verdict).toBe('comparable')
  })

  test('a map that erases what the logit lens sees is worse', async () => {
    const { context, rows } = await cueModel({ leak: 1 })
    const result = await run(context, rows, [await planted((out, from) => out === from && out < 16)])
    expect(result.verdict).toBe('worse')
    expect(result.lanes[0].gain.low).toBeGreaterThan(3)
    expect(codes(result)).toContain('probe-in-output')
  })

  test.each([
    ['J = I', () => planted((out, from) => out === from)],
    [
      'a zero tuned lens',
      () =>
        planted(
          () => 0,
          () => 0,
        ),
    ],
  ])('%s is the logit lens: a contrast of 0, and comparable', async (_, write) => {
    const result = await run(await engineContext('tiny-gpt2'), sixteenRows, [await write()])
    const none = { value: 0, low: 0, high: 0, p: 1 }
    expect(result).toMatchObject({ verdict: 'comparable', contrast: none, shiftedContrast: none })
    expect(result.lanes[1].prompts).toEqual(result.lanes[0].prompts)
  })

  test('an all-zero map ties every token for the last rank', async () => {
    const { context, rows } = await cueModel({ leak: 0 })
    const { lanes } = await run(context, rows, [await planted(() => 0)], { draws: 1 })
    expect(lanes[1].prompts).toMatchObject(Array(count).fill({ rank: 358, controlRank: 358 }))
  })

  test('a score that is not finite is an error', async () => {
    const context = await engineContext('tiny-gpt2')
    context.model.weights.embedding[0].data[357 * width] = NaN
    await expect(run(context, fixtureRows, [jacobian])).rejects.toThrow(/not a finite number/)
  })
})

describe.each(['tiny-gpt2', 'tiny-llama'])('on %s', (fixture) => {
  const transports = [join(fixtures, fixture, 'jacobian.safetensors')]

  test.each([{}, { positions: 'all', search: 'mean-log' }])(
    "a prompt's ranks are the same alone and in a mixed batch, with %j",
    async (options) => {
      const settings = { draws: 2, ...options }
      const context = await engineContext(fixture)
      const together = await run(context, fixtureRows, transports, settings)
      const alone = []
      for (const row of fixtureRows) alone.push(await run(context, [row], transports, settings))
      for (const lane of [0, 1])
        expect(alone.map(({ lanes }) => lanes[lane].prompts[0])).toEqual(together.lanes[lane].prompts)
      for (const draw of [0, 1]) {
        const total = alone.reduce((sum, { lanes }) => sum + lanes[2].draws[draw], 0)
        expect(total / alone.length).toBeCloseTo(together.lanes[2].draws[draw], 9)
      }
      expect(await run(await engineContext(fixture, { chunkBytes: 512 }), fixtureRows, transports, settings)).toEqual(
        together,
      )
    },
  )
})

describe('the protocol', async () => {
  const context = await engineContext('tiny-gpt2')

  test.each(Object.keys(randomFamilies))('draws from %s by its seed', async (random) => {
    const drawsWith = async (seed) =>
      (await run(context, fixtureRows, [jacobian], { random, seed, draws: 6, layers: [1, 1] })).lanes[2]
    const first = await drawsWith(0)
    expect(first.family).toBe(random)
    expect(first.gain.value).toBeCloseTo(first.draws.reduce((sum, gain) => sum + gain) / 6, 9)
    expect(await drawsWith(0)).toEqual(first)
    expect((await drawsWith(1)).draws).not.toEqual(first.draws)
  })

  test('judges each of several transports as it would alone', async () => {
    const other = await planted((out, from) => out === from)
    const { lanes, contrast } = await run(context, sixteenRows, [jacobian, other])
    expect(lanes.map(({ name }) => name)).toEqual(['logit', 'jacobian', 'jacobian-2', 'random-j'])
    expect(contrast).toEqual((await run(context, sixteenRows, [jacobian])).contrast)
    expect(lanes[2]).toMatchObject({ verdict: 'comparable', random: { name: 'random-j-2' } })
  })

  test('borrows a control of the same template that neither shares nor contains a probe', async () => {
    const row = (clean, probe, template) => ({ clean, probes: [probe], template })
    const rows = [
      row('When Jon', 'Cleo', 'a'),
      row('When Kit', 'Cleo', 'a'),
      row('When cleo', 'Hal', 'a'),
      row('When Ben', 'Eli', 'a'),
    ]
    for (const seed of [0, 1, 2]) {
      const result = await run(context, rows, [jacobian], { seed, draws: 1 })
      expect(result.rows.slice(0, 2)).toMatchObject(Array(2).fill({ controlRow: 4, control: 'When Ben' }))
      expect(result.sentence).not.toMatch(/topic/)
    }
    expect((await run(context, [...rows, row('After Gus', 'Lou', 'b')], [jacobian])).sentence).toMatch(/topic/)
    await expect(run(context, rows.slice(0, 3), [jacobian])).rejects.toThrow(/Row 1 has no control/)
  })

  test('flags what a reader must know', async () => {
    const result = await run(
      context,
      fixtureRows.map((row) => ({ ...row, control: row.clean })),
      [jacobian],
    )
    expect(codes(result)).toEqual(expect.arrayContaining(['no-signal', 'probe-in-prompt', 'probe-in-control']))
  })

  test.each([
    [{ layers: [1, 3] }, /Not every lane has layers 1–3/],
    [{ search: 'one-layer' }, /needs a layer of the band/],
    [{ searchLayer: 1 }, /reads the whole band/],
    [{ positions: ['S3'] }, /Row 1: It has no position "S3"/],
  ])('refuses %j', (settings, message) =>
    expect(run(context, fixtureRows, [jacobian], settings)).rejects.toThrow(message),
  )
})
