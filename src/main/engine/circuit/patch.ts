// Patching puts one clean activation into the corrupt run:  (Δ_patched − Δ_corrupt) / (Δ_clean − Δ_corrupt).
import type { Metric } from '@shared/circuits'
import type { RequestOf } from '@shared/requests'
import type { Flag, PatchResult } from '@shared/results'
import { trace } from '../model/forward/trace'
import type { Context } from '../model/model'
import { Resampler, type Ratio } from '../stats/resampler'
import { range } from '../tensor/shape'
import type { Tensor } from '../tensor/tensor'
import { margins, outcomes, reference } from './outcome'
import { batchPairs, readPairs, unsolvedFlags, type Pair } from './pairs'
import { baseSites, runVariants, type Variant } from './patcher'
import { sweeps, type Sweep } from './sweeps'

interface Score {
  logitDiff: number
  metric: number
}

async function scorer(context: Context, metric: Metric, pairs: Pair[], cleanFinal: Tensor) {
  const clean = metric === 'logit-diff' ? null : await reference(context, cleanFinal)
  return async (final: Tensor, prompts: number[]): Promise<Score[]> => {
    if (!clean) {
      const found = await margins(
        context,
        final,
        prompts.map((prompt) => pairs[prompt]!),
      )
      return found.map(({ logitDiff }) => ({ logitDiff, metric: logitDiff }))
    }
    const found = await outcomes(context, final, prompts, pairs, clean)
    return found.map(({ logitDiff, kl, probDiff }) => ({ logitDiff, metric: metric === 'kl' ? kl : probDiff }))
  }
}

async function patchBatch(
  context: Context,
  { sweep, columns, metric }: { sweep: Sweep; columns: number; metric: Metric },
  pairs: Pair[],
  advance: (fraction: number) => void,
) {
  const { layers } = context.model.info
  const donor = await trace(
    context,
    pairs.map(({ clean }) => clean),
    [sweep.site],
  )
  const base = await trace(
    context,
    pairs.map(({ corrupt }) => corrupt),
    baseSites,
  )
  const score = await scorer(context, metric, pairs, donor.final)
  const [clean, corrupt] = [await score(donor.final, [...pairs.keys()]), await score(base.final, [...pairs.keys()])]

  const variants = pairs.flatMap((pair, prompt) =>
    range(0, layers * columns).flatMap((cell): (Variant & { cell: number })[] => {
      const [firstLayer, column] = [Math.floor(cell / columns), cell % columns]
      const positions = sweep.positions(pair, column, firstLayer === layers - 1)
      const source: Variant['source'] = (layer, position, part) =>
        layer === firstLayer ? sweep.source(column, position, part) : 'live'
      return positions.length > 0 ? [{ cell, prompt, firstLayer, positions, source }] : []
    }),
  )
  const patched = await runVariants(context, { base, donor }, variants, score, advance)
  const effects = variants.map(({ cell, prompt }, index) => ({
    cell,
    pair: pairs[prompt]!,
    effect: patched[index]!.metric - corrupt[prompt]!.metric,
  }))
  return { clean, corrupt, effects }
}

function describe(sweep: Sweep, columns: string[], cells: Ratio[]): string {
  if (cells[0]!.value === null)
    return 'The clean and corrupt runs score the same, so there is no difference to recover.'
  const share = (cell: number) => `${Math.round(100 * cells[cell]!.value!)}%`
  const name = (cell: number) => sweep.name(Math.floor(cell / columns.length), cell % columns.length)
  const order = [...cells.keys()].sort((a, b) => cells[b]!.value! - cells[a]!.value!)
  const [best, worst] = [order[0]!, order.at(-1)!]
  const against = cells[worst]!.value! <= -0.005 ? `, and ${name(worst)} works most against it (${share(worst)})` : ''
  return (
    `Patched alone, ${name(best)} restores the most of the difference between the clean and corrupt runs ` +
    `(${share(best)})${against}; this shows what carries that difference on these prompts, not all that the task needs.`
  )
}

export async function patch(context: Context, request: RequestOf<'patch'>): Promise<PatchResult> {
  const { model, runner } = context
  const { sites, metric } = request
  const { pairs, notes } = readPairs(context, request.prompts, request.bos)
  const sweep = sweeps[sites]
  const columns = sweep.columns(model, pairs)

  const clean: Score[] = []
  const corrupt: Score[] = []
  // A cell with nothing to patch keeps its effect of exactly zero.
  const effects = range(0, model.info.layers * columns.length).map(() => new Float64Array(pairs.length))
  let done = 0
  for (const batch of batchPairs(context, pairs)) {
    const advance = (fraction: number) =>
      context.report({ stage: 'Patching', done: done + fraction * batch.length, total: pairs.length, unit: 'prompts' })
    advance(0)
    const found = await runner.scoped(() =>
      patchBatch(context, { sweep, columns: columns.length, metric }, batch, advance),
    )
    batch.forEach(({ index }, prompt) => {
      clean[index] = found.clean[prompt]!
      corrupt[index] = found.corrupt[prompt]!
    })
    for (const { cell, pair, effect } of found.effects) effects[cell]![pair.index] = effect
    done += batch.length
  }

  const resampler = new Resampler(
    pairs.map(({ template }) => template),
    request.seed,
  )
  const mean = (scores: Score[], field: keyof Score) => resampler.mean(scores.map((score) => score[field]))
  const differences = clean.map((score, index) => score.metric - corrupt[index]!.metric)
  const cells = effects.map((effect) => resampler.ratio(effect, differences))
  const grid = range(0, model.info.layers).map((layer) =>
    cells.slice(layer * columns.length, (layer + 1) * columns.length),
  )
  const unstable: Flag = {
    code: 'unstable',
    message:
      'The clean and corrupt runs do not clearly differ, so every ratio here is unstable. Use a stronger corruption.',
  }
  return {
    sites,
    metric,
    promptCount: pairs.length,
    cleanLogitDiff: mean(clean, 'logitDiff').value,
    corruptLogitDiff: mean(corrupt, 'logitDiff').value,
    cleanMetric: mean(clean, 'metric').value,
    corruptMetric: mean(corrupt, 'metric').value,
    columns,
    recovery: grid.map((row) => row.map(({ value }) => value)),
    intervals: grid.map((row) => row.map(({ interval }) => interval)),
    resampling: resampler.resampling,
    sentence: describe(sweep, columns, cells),
    flags: [...unsolvedFlags(mean(clean, 'logitDiff')), ...(cells[0]!.unstable ? [unstable] : [])],
    notes,
  }
}
