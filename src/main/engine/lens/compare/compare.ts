// The matched comparison:  gain = log2(rank on the control / rank on the prompt),  contrast = summary(fitted − logit).
import { protocolSettingsSchema, unrecorded } from '@shared/protocols'
import type { RequestOf } from '@shared/requests'
import type { CompareResult, FittedLane, RankedLane } from '@shared/results'
import type { Context } from '../../model/model'
import { Resampler } from '../../stats/resampler'
import { carryBy, carryUnchanged, laneNames, transportFlags } from '../../transport/transport'
import { promptFlags, protocolFlags } from './flags'
import { planComparison } from './plan'
import { RankSearch } from './rank-search'
import { gainsOf, type Tallies } from './search-rule'
import { summaryBy } from './summary'
import { judge } from './verdict'

export async function compare(context: Context, request: RequestOf<'compare'>): Promise<CompareResult> {
  const { info } = context.model
  const { seed, margin, random: family } = request
  const { hash, transports, rule, drawsOf, prompts, controls, searches, notes } = await planComparison(
    context.model,
    request,
  )
  const [names, layers] = [laneNames(transports), [...rule.band]]

  const search = await RankSearch.prepare(context, searches)
  const templates = prompts.map(({ template }) => template)
  const summary = summaryBy(request.summary, new Resampler(templates, seed))
  const ranked = (tallies: Tallies) => ({ ...rule.figures([tallies], summary), prompts: rule.ranks(tallies) })
  const total = 1 + transports.length * (2 + request.draws)
  let done = 0
  const step = (find: () => Promise<Tallies>) => {
    context.report({ stage: 'Reading the lanes', done: done++, total, unit: 'steps' })
    return find()
  }

  const output = await search.ranks([info.layers - 1], carryUnchanged)
  const outputRanks = rule.ranks(output, [info.layers - 1])
  const logit: RankedLane = {
    name: 'logit',
    kind: 'logit',
    ...ranked(await step(() => search.ranks(layers, carryUnchanged))),
  }
  const terms = {
    summary,
    margin,
    fittedLanes: transports.length,
    matchedControls: controls.every((own) => own.matched),
  }
  const fitted: FittedLane[] = []
  for (const [index, transport] of transports.entries()) {
    const { fitted: name, random: randomName } = names[index]!
    const lane = ranked(await step(() => search.ranks(layers, carryBy(transport))))
    const shifted = ranked(await step(() => search.shiftedRanks(layers, carryBy(transport))))
    const drawn: Tallies[] = []
    for (const carry of drawsOf[index]!) drawn.push(await step(() => search.ranks(layers, carry)))

    const draws = drawn.map((tallies) => gainsOf(rule.ranks(tallies)))
    const gains = {
      fitted: gainsOf(lane.prompts),
      logit: gainsOf(logit.prompts),
      shifted: gainsOf(shifted.prompts),
      draws,
    }
    fitted.push({
      name,
      kind: transport.info.kind,
      transport: transport.info,
      ...lane,
      ...judge(name, gains, terms),
      shifted,
      random: {
        name: randomName,
        kind: 'random-j',
        family,
        ...rule.figures(drawn, summary),
        draws: draws.map(summary.of),
      },
    })
  }

  const { contrast, shiftedContrast, drawsBeaten, verdict, sentence, random } = fitted[0]!
  const positions = searches.flatMap(({ prompt }) => prompt.positions)
  return {
    lanes: [logit, ...fitted, random],
    output: { gain: summary.estimate([gainsOf(outputRanks)]), prompts: outputRanks },
    contrast,
    shiftedContrast,
    drawsBeaten,
    verdict,
    sentence,
    flags: [
      ...promptFlags(prompts, controls, output, [logit, ...fitted]),
      ...fitted.flatMap(({ name, transport }) => transportFlags(name, transport, positions)),
      ...protocolFlags(request.follows, hash),
    ],
    protocol: { ...protocolSettingsSchema.parse(request), hash },
    standing: unrecorded,
    prespecified: false,
    rows: prompts.map(({ row, template, text, probeWords: probes }, index) => {
      const { text: control, lender } = controls[index]!
      return { row, template, text, control, controlRow: lender?.row ?? null, probes }
    }),
    layers,
    margin,
    resampling: summary.resampling,
    notes,
  }
}
