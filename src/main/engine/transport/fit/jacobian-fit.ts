import { rm } from 'node:fs/promises'
import type { RequestOf } from '@shared/requests'
import type { FitPartial, FitResult } from '@shared/results'
import { settledSequences } from '@shared/transports'
import { requireFinite } from '../../model/forward/vocabulary'
import type { Context } from '../../model/model'
import { sequenceJacobians } from '../jacobian'
import type { About } from '../metadata'
import { readStored, writeMaps, writeTransport } from '../stored'
import { checkpointPath, savingEvery } from './checkpoint'
import { earlierFits } from './earlier-fits'
import { findingsOf } from './findings'
import { JacobianMean } from './jacobian-mean'
import { hashOf, readSequences, settingsOf } from './sequences'

export async function fitJacobian(context: Context, request: RequestOf<'fit'>): Promise<FitResult> {
  const { model, runner } = context
  const { layers, width, fingerprint } = model.info
  const { corpus, shard, stopAt, out } = request
  const isOwn = (_: unknown, place: number) => !shard || place % shard.count === shard.index - 1
  const [texts, sequences] = [corpus.texts.filter(isOwn), readSequences(model, request).filter(isOwn)]
  const settings = settingsOf(model, request)
  const matrixBytes = 4 * width ** 2 * (layers - 1)
  runner.require(2 * matrixBytes, 'Fitting a Jacobian', 'Use a smaller model, or a machine with more memory.')

  const mean = new JacobianMean(layers - 1, width)
  const earlier = await earlierFits(out, request.extend, { model: model.info, settings, texts })
  if (earlier[0]) mean.addFit(await readStored(earlier[0].path))
  const resumedFrom = earlier[0]?.done ?? 0
  let done = resumedFrom
  let halves = mean.halves()

  const about = (): About => ({
    model: model.info,
    fit: {
      corpus: { name: corpus.name, hash: hashOf(texts.slice(0, done)) },
      sequences: mean.count,
      skipped: done - mean.count,
      ...settings,
      halves,
      shard: shard && { ...shard, whole: { sequences: corpus.texts.length, hash: hashOf(corpus.texts) } },
    },
  })
  const hasConverged = () =>
    stopAt !== undefined && mean.count >= settledSequences && halves!.every((own) => own.relativeDifference <= stopAt)
  const advance = (part: number) => {
    const partial: FitPartial | undefined = halves ? { fit: { halves } } : undefined
    context.report({
      stage: 'Fitting the Jacobian',
      done: done + part,
      total: texts.length,
      unit: 'sequences',
      partial,
    })
  }
  const receive = (layer: number, firstRow: number, rows: Float32Array) => {
    requireFinite(rows)
    mean.addRows(layer, firstRow, rows)
  }

  // A checkpoint is a fit on the sequences so far, in the same format.
  const checkpoint = checkpointPath(out, ['jacobian', fingerprint, settings, texts])
  const saveIfDue = savingEvery(request.checkpointSeconds, () => writeMaps(checkpoint, mean.maps, about()))
  while (done < texts.length && !hasConverged()) {
    const ids = sequences[done]
    advance(0)
    if (ids) {
      await runner.scoped(() => sequenceJacobians(context, ids, settings.skipFirst, receive, advance))
      mean.count++
      halves = mean.halves()
    }
    if (++done < texts.length) await saveIfDue()
  }

  const findings = findingsOf(await writeTransport(out, mean.maps, about()))
  const spent = [checkpoint, ...earlier.filter(({ isCheckpoint }) => isCheckpoint).map(({ path }) => path)]
  for (const path of spent) await rm(path, { force: true })
  if (done < texts.length) findings.sentence += ` It stopped on convergence, after ${done} of ${texts.length}.`
  else if (stopAt !== undefined && !hasConverged()) {
    const goal = `${settledSequences} or more whose halves differ by at most ${stopAt} at every layer`
    findings.flags.push({
      code: 'not-converged',
      message: `The sequences ran out before there were ${goal}. Extend the fit.`,
    })
  }
  return { ...findings, resumedFrom }
}
