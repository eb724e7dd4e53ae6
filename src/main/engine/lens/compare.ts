// The matched comparison:  gain = log2(rank on the control / rank on the prompt),  contrast = mean(fitted − logit).
import { InputError } from '@shared/failure'
import type { RequestOf } from '@shared/requests'
import type { CompareResult, FittedLane, Flag, RankedLane } from '@shared/results'
import { tokenizePrompts, type TokenizedPrompt } from '../../prompts/tokenize'
import type { Context } from '../model/model'
import { Resampler } from '../stats/resampler'
import { range } from '../tensor/shape'
import { chooseControls, containsProbe } from './controls'
import { carryRandomly } from '../transport/random-j'
import { RankSearch } from './rank-search'
import { carryBy, carryUnchanged, laneNames, transportFlags, type Transport } from '../transport/transport'
import { readTransports } from '../transport/transport-file'
import { judge } from './verdict'

type Ranks = RankedLane['prompts']

const gainsOf = (ranks: Ranks) => ranks.map(({ rank, controlRank }) => Math.log2(controlRank / rank))
const average = (values: readonly number[]) => values.reduce((sum, value) => sum + value, 0) / values.length

function bandOf(asked: readonly [number, number] | null, transports: readonly Transport[]): number[] {
  const shared = transports[0]!.info.layers.filter((layer) => transports.every(({ maps }) => maps.has(layer)))
  if (shared.length === 0) throw new InputError('These transports have no layer in common. Compare them one at a time.')
  if (!asked) return shared
  const band = shared.filter((layer) => layer >= asked[0] && layer <= asked[1])
  if (band.length > 0 && band.length === asked[1] - asked[0] + 1) return band
  throw new InputError(`Not every lane has layers ${asked.join('–')}. Choose a range within ${shared.join(', ')}.`)
}

function promptFlags(prompts: readonly TokenizedPrompt[], output: Ranks, lanes: readonly RankedLane[]): Flag[] {
  const copied = prompts.filter((prompt) => containsProbe(prompt, prompt)).length
  const spoken = output.filter(({ rank }) => rank <= 10).length
  const flags: (Flag | false)[] = [
    !lanes.some(({ gain }) => gain.low !== null && gain.low > 0) && {
      code: 'no-signal',
      message: "No lane's gain has an interval above zero, so no lane is shown to find these probes at all.",
    },
    copied > 0 && {
      code: 'probe-in-prompt',
      message: `In ${copied} of ${prompts.length} prompts a probe occurs in the prompt itself, so a gain may only be a copy of it.`,
    },
    spoken > 0 && {
      code: 'probe-in-output',
      message: `In ${spoken} of ${prompts.length} prompts a probe is in the model's own top ten, so a gain may only foretell the output.`,
    },
  ]
  return flags.filter((flag) => flag !== false)
}

export async function compare(context: Context, request: RequestOf<'compare'>): Promise<CompareResult> {
  const { info, tokenizer } = context.model
  const { seed, margin, random: family } = request
  const { prompts, notes } = tokenizePrompts(request.prompts, tokenizer, { bos: request.bos, purpose: 'lens' })
  const controls = chooseControls(prompts, seed)
  const transports = await readTransports(request.transports, info)
  const names = laneNames(transports)
  const layers = bandOf(request.layers, transports)
  const drawsOf = transports.map((transport) =>
    range(0, request.draws).map((draw) => carryRandomly(transport, family, seed, draw)),
  )

  const searches = prompts.map(({ clean, probes }, index) => ({
    prompt: clean,
    control: controls[index]!.tokens,
    probes,
  }))
  const search = await RankSearch.prepare(context, searches)
  const resampler = new Resampler(
    prompts.map(({ template }) => template),
    seed,
  )
  const scored = (ranks: Ranks) => ({ gain: resampler.mean(gainsOf(ranks)), prompts: ranks })
  const total = 1 + transports.length * (2 + request.draws)
  let done = 0
  const step = (find: () => Promise<Ranks>) => {
    context.report({ stage: 'Reading the lanes', done: done++, total, unit: 'steps' })
    return find()
  }

  const output = scored(await search.ranks([info.layers - 1], carryUnchanged))
  const logit: RankedLane = {
    name: 'logit',
    kind: 'logit',
    ...scored(await step(() => search.ranks(layers, carryUnchanged))),
  }
  const matchedControls = controls.every(({ matched }) => matched)
  const terms = {
    prompts: prompts.length,
    margin,
    fittedLanes: transports.length,
    resampling: resampler.resampling,
    matchedControls,
  }
  const fitted: FittedLane[] = []
  for (const [index, transport] of transports.entries()) {
    const { fitted: name, random: randomName } = names[index]!
    const lane = scored(await step(() => search.ranks(layers, carryBy(transport))))
    const shifted = await step(() => search.shiftedRanks(layers, carryBy(transport)))
    const drawn: number[][] = []
    for (const carry of drawsOf[index]!) drawn.push(gainsOf(await step(() => search.ranks(layers, carry))))

    const gains = gainsOf(lane.prompts)
    const against = (baseline: Ranks) =>
      resampler.contrast(gainsOf(baseline).map((other, prompt) => gains[prompt]! - other))
    const draws = drawn.map(average)
    const evidence = {
      name,
      contrast: against(logit.prompts),
      shiftedContrast: against(shifted),
      gain: average(gains),
      drawGains: draws,
    }
    const randomGain = resampler.mean(prompts.map((_, prompt) => average(drawn.map((own) => own[prompt]!))))
    const random = { name: randomName, kind: 'random-j' as const, family, gain: randomGain, draws }
    fitted.push({
      name,
      kind: transport.info.kind,
      transport: transport.info,
      ...lane,
      ...judge(evidence, terms),
      random,
    })
  }

  const { contrast, shiftedContrast, drawsBeaten, verdict, sentence, random } = fitted[0]!
  const positions = prompts.map(({ clean }) => clean.length - 1)
  return {
    lanes: [logit, ...fitted, random],
    output,
    contrast,
    shiftedContrast,
    drawsBeaten,
    verdict,
    sentence,
    flags: [
      ...promptFlags(prompts, output.prompts, [logit, ...fitted]),
      ...fitted.flatMap(({ name, transport }) => transportFlags(name, transport, positions)),
    ],
    prespecified: false,
    rows: prompts.map(({ row }, index) => ({ row, controlRow: controls[index]!.row })),
    layers,
    margin,
    resampling: resampler.resampling,
    notes,
  }
}
