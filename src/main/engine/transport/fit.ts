import { constants, statSync } from 'node:fs'
import { access, mkdir } from 'node:fs/promises'
import { dirname } from 'node:path'
import { InputError } from '@shared/failure'
import type { RequestOf } from '@shared/requests'
import type { FitResult } from '@shared/results'
import type { JacobianFit } from '@shared/transports'
import { encodeText } from '../../prompts/encode'
import { requireFinite } from '../model/forward/vocabulary'
import type { Context } from '../model/model'
import { FitState, hashOf } from './fit-state'
import { sequenceJacobians } from './jacobian'
import { transportFlags } from './transport'
import { readTransport, writeJacobian } from './transport-file'

/** Found now, not after an hour of fitting. */
async function requireWritable(path: string): Promise<void> {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError(`${path} is a folder. Name a file to write.`)
  try {
    await mkdir(dirname(path), { recursive: true })
    await access(dirname(path), constants.W_OK)
  } catch (error) {
    throw new InputError(`${path} cannot be written (${(error as Error).message}). Choose another place.`)
  }
}

/** Null for a sequence with no position to fit on. */
function readSequences({ model }: Context, { corpus, tokens, skipFirst, bos }: RequestOf<'fit'>): (number[] | null)[] {
  const { context, layers } = model.info
  if (layers < 2) throw new InputError('This model has one block, so there is no layer to fit. Use the logit lens.')
  if (tokens > context)
    throw new InputError(`This model takes at most ${context} tokens, not ${tokens}. Fit on fewer tokens.`)
  const sequences = corpus.texts
    .map((text) => encodeText(model.tokenizer, text, bos).slice(0, tokens))
    .map((ids) => (ids.length >= skipFirst + 2 ? ids : null))
  if (sequences.some((ids) => ids)) return sequences
  throw new InputError(
    `No sequence of ${corpus.name}, cut to ${tokens} tokens, has the ${skipFirst + 2} that a fit needs when it skips ` +
      `the first ${skipFirst}. Use longer sequences, or skip fewer tokens.`,
  )
}

function describe({ sequences, skipped, halves }: JacobianFit): string {
  const counts = `Fitted on ${sequences === 1 ? 'one sequence' : `${sequences} sequences`}${skipped > 0 ? ` (${skipped} too short to use)` : ''}`
  if (!halves) return `${counts}, so nothing is known of its sampling error.`
  const [least, most] = [Math.min, Math.max].map((end) =>
    Math.round(100 * end(...halves.map((half) => half.relativeDifference))),
  )
  return `${counts}; its two halves differ by ${least}% to ${most}% over the layers, and its own sampling error is about half of that.`
}

export async function fit(context: Context, request: RequestOf<'fit'>): Promise<FitResult> {
  const { model, runner } = context
  const { corpus, tokens, skipFirst, out } = request
  const sequences = readSequences(context, request)
  const matrixBytes = 4 * model.info.width ** 2 * (model.info.layers - 1)
  runner.require(4 * matrixBytes, 'Fitting a Jacobian', 'Use a smaller model, or a machine with more memory.')
  await requireWritable(out)

  const state = new FitState(request, model.info)
  await state.resume()
  const resumedFrom = state.done
  let savedAt = performance.now()
  for (const ids of sequences.slice(resumedFrom)) {
    const startedAt = performance.now()
    const advance = (part: number) =>
      context.report({
        stage: 'Fitting the Jacobian',
        done: state.done + part,
        total: sequences.length,
        unit: 'sequences',
      })
    advance(0)
    if (ids) {
      const receive = (layer: number, firstRow: number, rows: Float32Array) => {
        requireFinite(rows)
        state.add(layer, firstRow, rows)
      }
      await runner.scoped(() => sequenceJacobians(context, ids, skipFirst, receive, advance))
      state.used++
    }
    state.done++
    // Save now if one more sequence like this one would leave it too late.
    const nextChance = 2 * performance.now() - startedAt
    if (state.done < sequences.length && nextChance - savedAt >= 1000 * request.checkpointSeconds) {
      await state.save()
      savedAt = performance.now()
    }
  }

  const found: JacobianFit = {
    corpus: { name: corpus.name, hash: hashOf(corpus.texts) },
    sequences: state.used,
    skipped: state.done - state.used,
    tokens,
    skipFirst,
    bos: request.bos && model.info.bos !== null,
    halves: state.halves(),
  }
  await writeJacobian(out, state.means(), model.info, found)
  await state.discard()
  const { info } = await readTransport(out, model.info)
  const flags = transportFlags('jacobian', info, [])
  return {
    sequences: found.sequences,
    skipped: found.skipped,
    resumedFrom,
    transport: info,
    sentence: describe(found),
    flags,
  }
}
