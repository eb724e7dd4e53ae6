import { ablations, nodePattern, type Ablation, type Circuit } from '@shared/circuits'
import { InputError } from '@shared/failure'
import type { ModelInfo } from '@shared/models'
import type { Work } from '@shared/progress'
import type { Order } from '@shared/project'
import type { Run } from '@shared/runs'
import { lensOrderSchema, type LensOrder } from '@shared/window/lenses'
import type { Bench } from './bench'
import { circuitsIn } from './circuits/holdings'
import { StudySteps, type Step } from './study-steps'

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

/** Queue what is left of the study, the quick results first. A step that fails drops only the steps that need it. */
export function queueExampleStudy(bench: Bench, model: Step<ModelInfo>): void {
  const { engine, project } = bench
  const steps = new StudySteps(bench)
  const run = async (order: Order, work: Work) => (await bench.run(order, work)).id

  const generate = (count: number) =>
    steps.add(`Generate ${count} ioi prompts`, async (work) => {
      const origin = { kind: 'task', task: 'ioi', count, seed: 0 } as const
      const generated = await engine.call('generatePrompts', { model: (await outcome(model)).source, origin }, work)
      return project.store.promptSets.add(generated).id
    })
  // Patching runs the model 144 times for each prompt. Mean ablation wants ten rows in each of ten templates.
  const fewPrompts = generate(20)
  const prompts = generate(100)

  const lens = async (transports: string[], work: Work) => {
    const order = lensOrderSchema.parse({ ...exampleLens, transports })
    const id = await run(order, work)
    project.store.settings.set('lens', order)
    return id
  }
  void steps.add('Logit lens', async (work) => {
    await outcome(model)
    return lens([], work)
  })

  const leaderboard = async (ablation: Ablation, work: Work) => {
    const promptsId = await outcome(prompts)
    const published = circuitsIn(project.store).filter(({ published, name }) => published && name.startsWith('ioi'))
    checkFit(published, project.model())
    const circuits = [...published.map(({ id }) => id), project.store.circuits.add(nameMovers)]
    return run({ kind: 'recover', prompts: promptsId, circuits, ablation, randomCircuits: 1 }, work)
  }
  const resampled = steps.add('Leaderboard, resample ablation', (work) => leaderboard('resample', work))

  void steps.add('Patch every head', async (work) => run({ kind: 'patch', prompts: await outcome(fewPrompts) }, work))

  for (const ablation of ablations.filter((name) => name !== 'resample')) {
    void steps.add(`Leaderboard, ${ablation} ablation`, async (work) => {
      await outcome(resampled)
      return leaderboard(ablation, work)
    })
  }

  const transport = steps.add('Fit a Jacobian on two sequences', async (work) => {
    await outcome(model)
    const fit = (await bench.run({ kind: 'fit', sequences: 2, tokens: 64 }, work)) as Run<'fit'>
    return fit.result.transport.hash
  })

  void steps.add('Three lenses side by side', async (work) => lens([await outcome(transport)], work))

  void steps.add('Compare the lenses', async (work) =>
    run({ kind: 'compare', prompts: await outcome(prompts), transports: [await outcome(transport)] }, work),
  )
  steps.forgetWhenDone()
}

/** An earlier step's result. Without one, the step that asks ends as cancelled: the cause is already on show. */
async function outcome<Result>(step: Step<Result>): Promise<Result> {
  const result = await step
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
