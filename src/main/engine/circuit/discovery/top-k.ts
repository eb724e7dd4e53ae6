import { InputError } from '@shared/failure'
import { columnsOf } from '../columns'
import { ratioOf } from '../figures'
import { graphOf } from '../members'
import { runSweep } from '../run-sweep'
import { byAbsoluteScore, nothingToFind, type Method } from './ranking'

/** Each node's patching score. */
export const topK: Method = async (context, space, pairs, { metric, keepMlps }) => {
  const { model } = context
  const graph = graphOf(model)
  const scores = new Float64Array(graph.sources.length)
  for (const sites of keepMlps ? (['heads'] as const) : (['heads', 'mlps'] as const)) {
    const columns = columnsOf(model, sites, 'all', pairs)
    const sweep = { sites, direction: 'clean-to-corrupt', layers: model.info.layers, columns, receivers: null } as const
    const { effects, differences } = await runSweep(context, sweep, metric, pairs)
    effects.forEach((effect, cell) => {
      const score = ratioOf([...effect], [...differences])
      if (score === null) throw new InputError(nothingToFind)
      scores[graph.source(Math.floor(cell / columns.length), columns[cell % columns.length]!.head ?? 'mlp')] = score
    })
  }
  return byAbsoluteScore(space, scores)
}
