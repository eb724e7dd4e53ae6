// Discovery ranks a model's nodes or edges on some prompts, takes the best of them, and scores that circuit on others.
import { edgeMethods, type Circuit, type DiscoveryMethod } from '@shared/circuits'
import { InputError } from '@shared/failure'
import type { PromptSet, Split } from '@shared/prompts'
import type { RequestOf } from '@shared/requests'
import type { CurvePoint, DiscoverResult, EdgeAreas } from '@shared/results'
import { splitPrompts } from '../../../prompts/split'
import { RandomStream } from '../../../random/stream'
import type { Context } from '../../model/model'
import { range } from '../../tensor/shape'
import { circuitFlags } from '../circuit-flags'
import { intervalWords } from '../difference'
import { entrantsOf } from '../entrants'
import { logitDiffOf, meanOf } from '../figures'
import { rankCircuits } from '../leaderboard'
import { graphOf, namesOf, promptHash } from '../members'
import type { Pair } from '../pairs'
import { openStudy, taskFindings } from '../study'
import { acdc } from './acdc'
import { areaOf, curveSizes, measureCurves } from './curves'
import { eap, eapIg } from './eap'
import { greedy } from './greedy'
import { edgeSpace, nodeSpace, type Method, type Ranking, type Space } from './ranking'
import { topK } from './top-k'

type Request = RequestOf<'discover'>

const methods: Record<DiscoveryMethod, Method> = { 'top-k': topK, greedy, acdc, eap, 'eap-ig': eapIg }
/** How near to the model, in normalised recovery, a circuit of no given size must come on the finding prompts. */
const tolerance = 0.1
const shareWithoutCurves = { nodes: 0.1, edges: 0.01 }

function halvesOf({ prompts, heldOut, inSample, seed }: Request): Record<Split, PromptSet> {
  if (heldOut && inSample) throw new InputError('A score is held out or in-sample, not both. Give one of the two.')
  return heldOut || inSample ? { find: prompts, score: heldOut ?? prompts } : splitPrompts(prompts, seed)
}

function spaceFor({ model }: Context, { method, ablation, keepMlps, size }: Request): Space {
  const findsEdges = edgeMethods.some((name) => name === method)
  if (findsEdges && (ablation !== 'resample' || keepMlps)) {
    throw new InputError(
      `${method} finds edges, which are always resampled, and keeps no MLP for free. Drop that setting, or use top-k or greedy.`,
    )
  }
  const space = findsEdges ? edgeSpace(model) : nodeSpace(model, keepMlps)
  if (size === undefined || size <= space.items.length) return space
  throw new InputError(
    `This model has ${space.items.length} ${space.unit} to choose from, not ${size}. Give a smaller size.`,
  )
}

function circuitOf(
  { model }: Context,
  request: Request,
  space: Space,
  ranking: Ranking,
  size: number,
  pairs: Pair[],
): Circuit {
  const { method, metric, ablation, keepMlps, prompts } = request
  const { scores } = ranking
  const items = ranking.order.slice(0, size)
  return {
    name: `${prompts.name} ${method}`,
    keepMlps,
    ...namesOf(space.circuit(items), graphOf(model)),
    ...(scores && { scores: Object.fromEntries(items.map((item) => [space.name(item), scores[item]!])) }),
    source: `Found by ${method} on ${pairs.length} prompts of ${prompts.name}, by ${metric} under ${ablation} ablation`,
    model: model.info.source.split('@')[0]!,
    foundOn: pairs.map(promptHash),
  }
}

const areasOf = (signed: CurvePoint[], absolute: CurvePoint[]): EdgeAreas => ({
  cpr: areaOf(signed, (value) => value),
  cmd: areaOf(absolute, (value) => Math.abs(1 - value)),
})

function meanAreas(areas: EdgeAreas[]): EdgeAreas {
  const mean = (name: keyof EdgeAreas) =>
    (areas[0]?.[name] ?? null) === null ? null : meanOf(areas.map((each) => each[name]!))
  return { cpr: mean('cpr'), cmd: mean('cmd') }
}

function describe({
  method,
  unit,
  total,
  scored,
}: Pick<DiscoverResult, 'method' | 'unit' | 'total' | 'scored'>): string {
  const kept = `${method} keeps ${scored.size} of ${total.toLocaleString('en')} ${unit}`
  if (scored.recovery === null)
    return `${kept}, but the full model has a margin of zero, so there is nothing to recover.`
  return (
    `${kept}, with R = ${scored.recovery.toFixed(2)}${intervalWords(scored.interval)} ` +
    `${scored.inSample ? 'in-sample' : 'on held-out prompts'}; other circuits may do as well, and recovery does not ` +
    'show that this one is minimal or interpretable.'
  )
}

export async function discover(context: Context, request: Request): Promise<DiscoverResult> {
  const { model } = context
  const { method, metric, ablation, seed, curves } = request
  const space = spaceFor(context, request)
  const { unit, items } = space
  const halves = halvesOf(request)
  const finding = openStudy(context, { ...request, prompts: halves.find })
  const study = openStudy(context, { ...request, prompts: halves.score })
  const settings = { space, metric, ablation }

  const ranking = await methods[method](context, space, finding.pairs, request)
  const { order, scores, used } = ranking
  const smallestNear = async () => {
    const found = await measureCurves(
      context,
      finding,
      { ...settings, stage: 'Choosing a size' },
      [order],
      curveSizes(space),
    )
    const near = found.of(0).find(({ normalized: { value } }) => value !== null && Math.abs(1 - value) <= tolerance)
    return near?.size ?? items.length
  }
  const size =
    request.size ?? ranking.size ?? (curves ? await smallestNear() : Math.ceil(shareWithoutCurves[unit] * items.length))
  const circuit = circuitOf(context, request, space, ranking, size, used?.pairs ?? finding.pairs)

  const entrants = entrantsOf([circuit], { ablation, randomCircuits: 0, seed }, model, study.pairs)
  const board = await rankCircuits(context, study, entrants, ablation)
  const rowOf = (role: string) => board.circuits.find((row) => row.role === role)!
  const scored = rowOf('listed')
  const margins = board.full.map(logitDiffOf)
  const metricIn = (row: { logitDiff: number; probDiff: number; kl: number }) =>
    ({ 'logit-diff': row.logitDiff, 'prob-diff': row.probDiff, kl: row.kl })[metric]

  const forEdges = unit === 'edges'
  const draws = range(0, request.randomCircuits)
  const randomOrders = draws.map((draw) => new RandomStream(seed, 'order', draw).sample(items))
  const signedOrder = forEdges ? [items.toSorted((a, b) => scores![b]! - scores![a]!)] : []
  const measuring = { ...settings, stage: 'Measuring the curves' }
  const orders = [...randomOrders, order, ...signedOrder]
  const measured = curves ? await measureCurves(context, study, measuring, orders, curveSizes(space, size)) : null
  const curve = measured?.of(draws.length) ?? []
  const signedCurve = forEdges && measured ? measured.of(draws.length + 1) : null

  const figures = { method, unit, total: items.length, scored }
  const flags = [...circuitFlags([circuit], model.info, study.pairs, ablation), ...(used ? [used.flag] : [])]
  return {
    ...figures,
    metric,
    ablation,
    findCount: circuit.foundOn!.length,
    inSample: scored.inSample,
    circuit,
    fullLogitDiff: meanOf(margins),
    fullMetric: meanOf(board.full.map(metricIn)),
    emptyMetric: metricIn(rowOf('empty')),
    curve,
    randomCurve: measured?.of(...draws) ?? [],
    edgeScores: forEdges ? items.map((edge) => Number(scores![edge]!.toPrecision(7))) : null,
    signedCurve,
    ...meanAreas(signedCurve ? [areasOf(signedCurve, curve)] : []),
    random: meanAreas(signedCurve ? draws.map((draw) => areasOf(measured!.of(draw), measured!.of(draw))) : []),
    ...taskFindings(study, margins, describe(figures), flags),
  }
}
