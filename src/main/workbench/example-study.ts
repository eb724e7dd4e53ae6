import { ablations, nodePattern, type Ablation, type Circuit } from '@shared/circuits'
import { InputError } from '@shared/failure'
import type { ModelInfo } from '@shared/models'
import type { Work } from '@shared/progress'
import type { Run } from '@shared/runs'
import { lensOrderSchema, type LensOrder } from '@shared/window/lenses'
import type { Bench } from './bench'
import { circuitsIn } from './circuits/holdings'
import type { Ticket } from './job-queue'

export const exampleModel = 'openai-community/gpt2'

const exampleLens: LensOrder = {
  kind: 'lens',
  prompt: 'When Mary and John went to the store, John gave a drink to',
  track: ['Mary'],
}

const nameMovers: Circuit = {
  name: 'name-movers',
  model: exampleModel,
  keepMlps: true,
  nodes: ['a9.h9@end', 'a9.h6@end', 'a10.h0@end'],
}

/** Queue the whole study, the quick results first. A step that fails drops only the steps that need it. */
export function queueExampleStudy(bench: Bench, model: Ticket<ModelInfo>): void {
  const { engine, project } = bench

  const generate = (count: number) =>
    bench.addJob(`Generate ${count} ioi prompts`, async (work) => {
      const origin = { kind: 'task', task: 'ioi', count, seed: 0 } as const
      const generated = await engine.call('generatePrompts', { model: (await outcome(model)).source, origin }, work)
      return project.store.promptSets.add(generated).id
    })
  // Patching runs the model 144 times for each prompt. Mean ablation wants ten rows in each of ten templates.
  const fewPrompts = generate(20)
  const prompts = generate(100)

  const lens = async (transports: string[], work: Work) => {
    const order = lensOrderSchema.parse({ ...exampleLens, transports })
    await bench.run(order, work)
    project.store.settings.set('lens', order)
  }
  bench.addJob('Logit lens', async (work) => {
    await outcome(model)
    await lens([], work)
  })

  const leaderboard = async (ablation: Ablation, work: Work) => {
    const promptsId = await outcome(prompts)
    const published = circuitsIn(project.store).filter(({ published, name }) => published && name.startsWith('ioi'))
    checkFit(published, project.model())
    const circuits = [...published.map(({ id }) => id), project.store.circuits.add(nameMovers)]
    return bench.run({ kind: 'recover', prompts: promptsId, circuits, ablation, randomCircuits: 1 }, work)
  }
  const resampled = bench.addJob('Leaderboard, resample ablation', (work) => leaderboard('resample', work))

  bench.addJob('Patch every head', async (work) =>
    bench.run({ kind: 'patch', prompts: await outcome(fewPrompts) }, work),
  )

  for (const ablation of ablations.filter((name) => name !== 'resample')) {
    bench.addJob(`Leaderboard, ${ablation} ablation`, async (work) => {
      await outcome(resampled)
      await leaderboard(ablation, work)
    })
  }

  const transport = bench.addJob('Fit a Jacobian on two sequences', async (work) => {
    await outcome(model)
    const fit = (await bench.run({ kind: 'fit', sequences: 2, tokens: 64 }, work)) as Run<'fit'>
    return fit.result.transport.hash
  })

  bench.addJob('Three lenses side by side', async (work) => lens([await outcome(transport)], work))

  bench.addJob('Compare the lenses', async (work) =>
    bench.run({ kind: 'compare', prompts: await outcome(prompts), transports: [await outcome(transport)] }, work),
  )
}

/** An earlier step's result. Without one, the step that asks ends as cancelled: the cause is already on show. */
async function outcome<Result>(step: Ticket<Result>): Promise<Result> {
  const result = await step.result
  if (result === null) throw new DOMException('An earlier step did not finish.', 'AbortError')
  return result
}

function checkFit(circuits: Circuit[], { source, layers, heads }: ModelInfo): void {
  const nodes = circuits.flatMap(({ nodes }) => nodes.map((node) => nodePattern.exec(node)!.groups!))
  if (nodes.every(({ layer, mlp, head = 0 }) => Number(layer ?? mlp) < layers && Number(head) < heads)) return
  throw new InputError(
    `The published IOI circuits were found in ${exampleModel}, and do not fit ${source}, which has ${layers} layers ` +
      `of ${heads} heads. Add a circuit file for this model to rank it. The rest of the study goes on.`,
  )
}
