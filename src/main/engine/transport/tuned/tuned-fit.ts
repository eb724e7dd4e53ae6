import { rm } from 'node:fs/promises'
import type { RequestOf } from '@shared/requests'
import type { FitPartial, FitResult } from '@shared/results'
import type { TransportFit } from '@shared/transports'
import type { Context } from '../../model/model'
import type { Tensor } from '../../tensor/tensor'
import { checkpointPath, savingEvery } from '../fit/checkpoint'
import { findingsOf } from '../fit/findings'
import { hashOf, readSequences, settingsOf } from '../fit/sequences'
import { writeTransport, type Maps } from '../stored'
import { divergences, slopes, statesOf } from './objective'
import { positionsIn, schedule } from './schedule'
import { loadState, saveState } from './training-state'
import { stepped, type Translator } from './translator'

/** The shares of training after which the held-out KL is measured. Each costs as much as a few steps. */
const curveShares = [0, 1 / 4, 1 / 2, 1]

/** Step every layer's translator on these states. What the new ones replace is freed. */
async function takeStep(context: Context, translators: Translator[], states: Tensor[], rate: number) {
  const { runner } = context
  const after = await runner.scoped(async () => {
    const rows = await runner.compute(states)
    const moved: Translator[] = []
    for (const [layer, slope] of (await slopes(context, translators, rows)).entries()) {
      moved.push(await runner.compute(stepped(translators[layer]!, rows[layer]!, slope, rate)))
    }
    return moved
  })
  runner.release(translators.flat())
  return after
}

async function toMaps({ model, runner }: Context, translators: Translator[]): Promise<Maps> {
  const maps: Maps['maps'] = new Map()
  for (const [layer, translator] of translators.entries()) {
    const [matrix, bias] = await runner.read([translator[0], translator[1]])
    maps.set(layer, { matrix, bias })
  }
  return { kind: 'tuned', width: model.info.width, maps }
}

export async function fitTuned(context: Context, request: RequestOf<'fit'>): Promise<FitResult> {
  const { model, runner } = context
  const { layers, width, fingerprint } = model.info
  const { corpus, skipFirst, epochs, learningRate, seed, out } = request
  const usable = readSequences(model, request).filter((ids) => ids !== null)
  const { rounds, heldOut } = schedule(usable, request)
  const rowsInHand = positionsIn([...heldOut, ...rounds[0]!.sequences], skipFirst)
  const remedy = 'Use shorter sequences or a smaller model.'
  runner.require(4 * width * layers * (4 * width + 2 * rowsInHand), 'Training a tuned lens', remedy)

  const settings = settingsOf(model, request)
  const checkpoint = checkpointPath(out, ['tuned', fingerprint, settings, epochs, learningRate, seed, corpus.texts])
  const state = await loadState(checkpoint, layers - 1, width)
  const resumedFrom = state.step
  const total = rounds.reduce((sum, { steps }) => sum + steps.length, 0)
  const heldOutStates = await statesOf(context, heldOut, skipFirst)
  const saveIfDue = savingEvery(request.checkpointSeconds, () => saveState(checkpoint, state, runner))

  const takeStock = async () => {
    const { step, curve, translators } = state
    if (curveShares.some((share) => step === Math.ceil(share * total)))
      curve.push({ step, kl: await divergences(context, translators, heldOutStates) })
    const partial: FitPartial = { fit: { curve } }
    context.report({ stage: 'Training the tuned lens', done: step, total, unit: 'steps', partial })
  }
  if (state.step === 0) await takeStock()

  let roundStart = 0
  for (const { sequences, steps } of rounds) {
    const left = steps.slice(state.step - roundStart)
    roundStart += steps.length
    const states = left.length > 0 ? await statesOf(context, sequences, skipFirst) : []
    for (const rows of left) {
      const batch = states.map((own) => own.gather(-2, rows))
      state.translators = await takeStep(context, state.translators, batch, learningRate * (1 - state.step / total))
      state.step++
      await takeStock()
      if (state.step < total) await saveIfDue()
    }
    runner.release(states)
  }

  const { curve } = state
  const fit: TransportFit = {
    corpus: { name: corpus.name, hash: hashOf(corpus.texts) },
    sequences: usable.length,
    skipped: corpus.texts.length - usable.length,
    ...settings,
    halves: null,
    training: {
      epochs,
      learningRate,
      seed,
      heldOut: { sequences: heldOut.length, positions: positionsIn(heldOut, skipFirst) },
      curve,
      layers: curve[0]!.kl.map((logitKl, layer) => ({ layer, logitKl, tunedKl: curve.at(-1)!.kl[layer]! })),
    },
  }
  const transport = await writeTransport(out, await toMaps(context, state.translators), { model: model.info, fit })
  await rm(checkpoint, { force: true })
  return { ...findingsOf(transport), resumedFrom }
}
