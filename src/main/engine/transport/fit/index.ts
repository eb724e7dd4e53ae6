import { constants, statSync } from 'node:fs'
import { access, mkdir } from 'node:fs/promises'
import { dirname } from 'node:path'
import { InputError } from '@shared/failure'
import type { RequestOf } from '@shared/requests'
import type { FitResult } from '@shared/results'
import type { Context } from '../../model/model'
import { fitTuned } from '../tuned/tuned-fit'
import { fitJacobian } from './jacobian-fit'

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

function requireCompatible({ transport, shard, extend, stopAt }: RequestOf<'fit'>): void {
  if (transport === 'tuned' && (shard ?? extend ?? stopAt) !== undefined) {
    throw new InputError(
      'A tuned lens is trained in one run: it cannot be sharded, extended or stopped on convergence. ' +
        'Leave that option out, or fit a Jacobian.',
    )
  }
  if (shard && shard.index > shard.count)
    throw new InputError(`There is no shard ${shard.index} of ${shard.count}. Count shards from 1 to ${shard.count}.`)
  if (shard && stopAt !== undefined)
    throw new InputError(
      'A shard cannot stop on convergence, since it sees only its own sequences. Leave one option out.',
    )
}

export async function fit(context: Context, request: RequestOf<'fit'>): Promise<FitResult> {
  requireCompatible(request)
  await requireWritable(request.out)
  return (request.transport === 'tuned' ? fitTuned : fitJacobian)(context, request)
}
