// One prompt through every lane: the top tokens and the tracked ones, at each layer and position.
import type { RequestOf } from '@shared/requests'
import type { Flag, LensCell, LensLane, LensResult } from '@shared/results'
import { encodePrompt, probeSpellings } from '../../prompts/encode'
import { softcap } from '../model/forward/block'
import { trace } from '../model/forward/trace'
import { requireFinite, scoreAll, scoringSpans } from '../model/forward/vocabulary'
import type { Context } from '../model/model'
import { range } from '../tensor/shape'
import { concat, constant, type Tensor } from '../tensor/tensor'
import { carryRandomly } from '../transport/random-j'
import { carryAndNorm, rankOf } from './readout'
import { carryBy, carryUnchanged, laneNames, transportFlags, type Carry } from '../transport/transport'
import { readTransports } from '../transport/transport-file'

/** @param probes the spellings of each tracked probe */
async function readCells(
  { model, runner }: Context,
  normed: Tensor,
  top: number,
  probes: number[][],
): Promise<LensCell[]> {
  const rows = normed.extent(0)
  const raw = scoreAll(model, normed)
  const shown = softcap(raw, model.architecture.finalSoftcap)
  const bestSpellings = probes.map((spellings) => {
    const ids = constant(spellings, [spellings.length]).expand([rows, spellings.length])
    return ids.pick(raw.pick(ids).topIndices(1))
  })
  const chosen = concat(-1, [raw.topIndices(top), ...bestSpellings])
  const [sums, ids, scores, probs, ...ranks] = await runner.read([
    raw.reduce('sum'),
    chosen,
    shown.pick(chosen),
    shown.softmax().pick(chosen),
    ...bestSpellings.map((best) => rankOf(raw, raw.pick(best))),
  ])
  requireFinite(sums)

  return range(0, rows).map((row) => {
    const entry = (column: number) => {
      const place = row * chosen.extent(-1) + column
      return { ...model.tokenizer.token(ids[place]!), score: scores[place]!, prob: probs[place]! }
    }
    return {
      top: range(0, top).map(entry),
      tracked: ranks.map((rank, probe) => ({ ...entry(top + probe), rank: rank[row]! })),
    }
  })
}

function probeFlags(probes: { text: string; spellings: number[] }[], prompt: number[]): Flag[] {
  return probes.flatMap(({ text, spellings }) => {
    if (spellings.length === 0) {
      return [{ code: 'probe-dropped', message: `"${text}" is not one token for this model, so it is not tracked.` }]
    }
    const message = `"${text}" is in the prompt, so a good rank may only be a copy of it.`
    return spellings.some((id) => prompt.includes(id)) ? [{ code: 'probe-in-prompt', message }] : []
  })
}

export async function lens(context: Context, request: RequestOf<'lens'>): Promise<LensResult> {
  const { model, runner } = context
  const { tokenizer, info } = model
  const ids = encodePrompt(tokenizer, request.prompt, request.bos)
  const asked = request.track.map((text) => ({ text, spellings: probeSpellings(tokenizer, text) }))
  const probes = asked.filter(({ spellings }) => spellings.length > 0)
  const transports = await readTransports(request.transports, info)
  const names = laneNames(transports)
  const states = (await trace(context, [ids], ['output'])).layers.map(({ output }) => output)

  const readLane = (layers: number[], carry: Carry): Promise<LensLane['layers']> =>
    runner.scoped(async () => {
      const normed = await carryAndNorm(context, states, layers, carry)
      const [top, spellings] = [Math.min(request.top, info.vocabulary), probes.map((probe) => probe.spellings)]
      const cells: LensCell[] = []
      for (const [start, end] of scoringSpans(context, normed.extent(0))) {
        cells.push(...(await readCells(context, normed.slice(-2, start, end), top, spellings)))
      }
      return layers.map((layer, index) => ({
        layer,
        positions: cells.slice(index * ids.length, (index + 1) * ids.length),
      }))
    })

  const lanes: LensLane[] = [
    { name: 'logit', kind: 'logit', layers: await readLane(range(0, info.layers), carryUnchanged) },
  ]
  const random: LensLane[] = []
  for (const [index, transport] of transports.entries()) {
    const { info } = transport
    const { random: family, seed } = request
    lanes.push({
      name: names[index]!.fitted,
      kind: info.kind,
      transport: info,
      layers: await readLane(info.layers, carryBy(transport)),
    })
    const layers = await readLane(info.layers, carryRandomly(transport, family, seed, 0))
    random.push({ name: names[index]!.random, kind: 'random-j', transport: info, family, layers })
  }

  const next = lanes[0]!.layers.at(-1)!.positions.at(-1)!.top[0]!
  return {
    tokens: ids.map((id) => tokenizer.token(id)),
    probes: probes.map(({ text }) => text),
    lanes: [...lanes, ...random],
    sentence:
      `The model's own output scores ${JSON.stringify(next.text)} first (${(100 * next.prob).toFixed(1)}%); an earlier cell shows how ` +
      'the final readout scores that state, as a display distribution, not what the model will say or why.',
    flags: [
      ...transports.flatMap(({ info }, index) => transportFlags(names[index]!.fitted, info, [...ids.keys()])),
      ...probeFlags(asked, ids),
    ],
  }
}
